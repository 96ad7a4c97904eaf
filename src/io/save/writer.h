// Being the one writer of a file, with SQLite's own locks, which end with their process.
//
// The writer keeps a shared lock for as long as it lives, and becoming the writer takes an
// exclusive one for a moment, so there cannot be two. Between commits it also keeps an empty
// transaction open. That lets readers in, and turns a second writer away without any waiting.
// One that comes in the instant between two transactions makes way, and is then turned away.
#ifndef KARST_IO_SAVE_WRITER_H
#define KARST_IO_SAVE_WRITER_H

#include "io/save/database.h"

// Becomes the writer, in a transaction. Fails now if a write would be refused later.
karst_result karst_writer_claim(database *db, karst_error *error);

// Starts a transaction afresh.
karst_result karst_writer_begin(database *db, karst_error *error);

// Commits if `result`, that of the transaction's work, is no failure, and rolls back otherwise.
karst_result karst_writer_finish(database *db, karst_result result, karst_error *error);

// Returns free pages to the file system if there are many, as part of the transaction.
karst_result karst_writer_trim(database *db, karst_error *error);

#endif
