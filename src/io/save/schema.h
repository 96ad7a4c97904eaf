// What makes an SQLite database a saved world: see docs/save-format.md.
#ifndef KARST_IO_SAVE_SCHEMA_H
#define KARST_IO_SAVE_SCHEMA_H

#include "io/save/database.h"

enum { OWN_TABLES = 4 };

karst_result karst_schema_create(database *db, karst_error *error);

// Sets the format. Call it before any statement, since one may repair or checkpoint the file.
karst_result karst_schema_check_header(database *db, karst_error *error);

// Refuses tables that differ at all, so no expression from the file is ever evaluated.
karst_result karst_schema_check_tables(database *db, karst_error *error);

// Writes the format to the header, in the open transaction.
karst_result karst_schema_stamp(database *db, const char *action, karst_error *error);

// Parameters 1 to 5, where there are any, are a key. Those of a record's content are 6 and 7.
const char *karst_schema_sql(query which);

#endif
