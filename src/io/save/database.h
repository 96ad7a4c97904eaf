// A connection to a save file. One thread at a time may use it. Messages have no path in front.
#ifndef KARST_IO_SAVE_DATABASE_H
#define KARST_IO_SAVE_DATABASE_H

#include "karst/base.h"

#include <sqlite3.h>

typedef enum query {
    QUERY_PIN,     // While it is part-way through, the connection keeps a shared lock.
    QUERY_VERSION, // It changes with each commit of any other connection.
    QUERY_FREE_PAGES,
    QUERY_ALL_PAGES,
    QUERY_LIST,
    QUERY_FIND,
    QUERY_FETCH,
    QUERY_FETCH_TERRAIN,
    QUERY_NEXT,
    QUERY_PUT_CONTENT,
    QUERY_PUT_CONTENT_FIRST,
    QUERY_PUT_TERRAIN,
    QUERY_PUT_ENTRY,
    QUERY_DROP_CONTENT,
    QUERY_DROP_ENTRY,
    QUERY_SET_ASIDE,
    QUERY_COUNT_SET_ASIDE,
    QUERY_COUNT_SCHEMA,
    QUERY_INTEGRITY,
    QUERY_OWN_INTEGRITY,
    QUERY_COUNT,
} query;

enum { LOCK_PATIENCE = 10000 }; // Milliseconds.

typedef struct database {
    sqlite3 *connection;
    sqlite3_stmt *queries[QUERY_COUNT];
    int patience, waited; // Milliseconds, for another program's lock.
    uint32_t format;
    struct listing *listing; // While QUERY_LIST runs.
} database;

// Refuses a path that SQLite could not open, whether or not there is a file yet.
karst_result karst_database_check_path(const char *path, karst_error *error);

// Whether or not they fail, follow these with karst_database_close. A new one, at the path of an
// empty file that nobody else knows, starts in a transaction and leaves syncing to the caller.
karst_result karst_database_create(database *db, const char *path, karst_error *error);
karst_result karst_database_open(database *db, const char *path, bool writes, karst_error *error);

// Drops what is not committed.
void karst_database_close(database *db);

// Describes an SQLite status. Damage is KARST_ERROR_FORMAT.
karst_result karst_database_failure(const database *db, int status, const char *action,
                                    karst_error *error);

karst_result karst_database_run(database *db, const char *sql, const char *action,
                                karst_error *error);

// Prepares a query on its first use. Reset it when done.
karst_result karst_database_query(database *db, query which, sqlite3_stmt **statement,
                                  karst_error *error);

// Gives KARST_OK for a row, and KARST_DONE after the last. Otherwise it resets the statement.
karst_result karst_database_step(database *db, sqlite3_stmt *statement, karst_error *error);

void karst_database_reset(sqlite3_stmt *statement);

// Sleeps as briefly as it can, and gives the milliseconds.
int karst_database_nap(void);

// Runs a query whose answer is one number.
karst_result karst_database_number(database *db, query which, int64_t *number, karst_error *error);

#endif
