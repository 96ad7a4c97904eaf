#include "io/save/writer.h"

#include "base/result.h"
#include "io/save/schema.h"

enum { CLAIM_WAIT = 8, CLAIM_PAUSE = 4 }; // Milliseconds. A pause outlasts a true writer's nap.
enum { SPARE_PAGES = 64, SPARE_SHARE = 8 };

static int run(database *db, const char *sql) {
    return sqlite3_exec(db->connection, sql, NULL, NULL, NULL);
}

static void roll_back(database *db) {
    if (!sqlite3_get_autocommit(db->connection)) {
        (void)run(db, "ROLLBACK");
    }
}

static karst_result pin(database *db, karst_error *error) {
    sqlite3_stmt *statement;
    TRY(karst_database_query(db, QUERY_PIN, &statement, error));
    return sqlite3_stmt_busy(statement) ? KARST_OK : karst_database_step(db, statement, error);
}

static void unpin(database *db) {
    sqlite3_reset(db->queries[QUERY_PIN]);
}

// Keeps all others out for a moment, in which readers may leave. Gives KARST_DONE if one stays.
static karst_result try_to_be_alone(database *db, karst_error *error) {
    TRY(pin(db, error));
    db->patience = CLAIM_WAIT;
    db->waited = 0;
    const int status = run(db, "BEGIN EXCLUSIVE");
    db->patience = LOCK_PATIENCE;
    if (status != SQLITE_BUSY) {
        return status == SQLITE_OK ? KARST_OK
                                   : karst_database_failure(db, status, "write it", error);
    }
    // Under a shared lock SQLite waits for readers, but not for a writer.
    if (db->waited == 0) {
        return FAIL(error, KARST_ERROR_SYSTEM,
                    "it is in use: another writer has it open, and a world takes one at a time");
    }
    unpin(db);
    return KARST_DONE;
}

// The reader that stays may be the true writer, between two transactions. So each try is brief,
// and a pause lets that one back in.
static karst_result wait_to_be_alone(database *db, karst_error *error) {
    for (int waited = 0; waited < LOCK_PATIENCE;
         waited += db->waited + sqlite3_sleep(CLAIM_PAUSE)) {
        const karst_result result = try_to_be_alone(db, error);
        if (result != KARST_DONE) {
            return result;
        }
    }
    return karst_database_failure(db, SQLITE_BUSY, "write it", error);
}

karst_result karst_writer_claim(database *db, karst_error *error) {
    TRY(wait_to_be_alone(db, error));
    // This reaches only the journal, which shows whether the folder takes one.
    TRY(karst_schema_stamp(db, "write it", error));
    return karst_writer_begin(db, error);
}

// Gives an SQLite status.
static int reserve(database *db) {
    roll_back(db);
    (void)pin(db, NULL); // Whatever fails here fails below too.
    const int status = run(db, "BEGIN IMMEDIATE");
    if (status == SQLITE_OK || status == SQLITE_BUSY) {
        return status;
    }
    // After a failure of the disk, SQLite recovers only once it has let go of the file.
    unpin(db);
    (void)pin(db, NULL);
    return run(db, "BEGIN IMMEDIATE");
}

karst_result karst_writer_begin(database *db, karst_error *error) {
    int status = reserve(db);
    // A second writer has come between two transactions, and is about to make way.
    for (int waited = 0; status == SQLITE_BUSY && waited < LOCK_PATIENCE;) {
        waited += karst_database_nap();
        status = run(db, "BEGIN IMMEDIATE");
    }
    return status == SQLITE_OK ? KARST_OK : karst_database_failure(db, status, "write it", error);
}

karst_result karst_writer_finish(database *db, karst_result result, karst_error *error) {
    if (result >= 0) {
        result = karst_database_run(db, "COMMIT", "write it", error);
    }
    (void)karst_writer_begin(db, NULL); // The next transaction tries again, and reports it.
    return result;
}

karst_result karst_writer_trim(database *db, karst_error *error) {
    int64_t spare, all;
    TRY(karst_database_number(db, QUERY_FREE_PAGES, &spare, error));
    TRY(karst_database_number(db, QUERY_ALL_PAGES, &all, error));
    if (spare <= SPARE_PAGES || spare <= all / SPARE_SHARE) {
        return KARST_OK;
    }
    return karst_database_run(db, "PRAGMA incremental_vacuum", "write it", error);
}
