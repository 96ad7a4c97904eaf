#include "io/save/database.h"

#include "base/coordinates.h"
#include "base/memory.h"
#include "io/file_error.h"
#include "io/save/frames.h"
#include "io/save/schema.h"
#include "io/system/system.h"

#include <errno.h>

enum { ROW_OVERHEAD = 64, LONGEST_SQL = 100000 };
enum { OLDEST_SQLITE = 3033000 }; // The first to have sqlite_schema, and to check one table.

// Some builds of SQLite sleep only in whole seconds.
int karst_database_nap(void) {
    return max_i32(sqlite3_sleep(1), 1);
}

// SQLite's own handler backs off to long sleeps, and so misses the gaps between a writer's commits.
static int wait_for_lock(void *context, int attempts) {
    database *db = context;
    db->waited = attempts ? db->waited : 0;
    if (db->waited >= db->patience) {
        return false;
    }
    db->waited += karst_database_nap();
    return true;
}

// The file may be a stranger's.
static void distrust(sqlite3 *connection) {
    sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_FKEY, 0, NULL);
    sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, FRAME_LIMIT + ROW_OVERHEAD);
    sqlite3_limit(connection, SQLITE_LIMIT_SQL_LENGTH, LONGEST_SQL);
}

static karst_result check_library(karst_error *error) {
    if (sqlite3_libversion_number() < OLDEST_SQLITE || !sqlite3_threadsafe()) {
        return FAIL(error, KARST_ERROR_SYSTEM,
                    "saving needs SQLite 3.33 or later, built for threads, and this is %s%s",
                    sqlite3_libversion(), sqlite3_threadsafe() ? "" : " without them");
    }
    return KARST_OK;
}

// A whole path also keeps SQLite from taking ":memory:" or "file:..." for anything but a file.
static karst_result find_whole_path(const char *path, char whole[PATH_BYTES], karst_error *error) {
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    if (!system) {
        return out_of_memory(error);
    }
    const int limit = min_i32(system->mxPathname, PATH_BYTES) - (int)strlen("-journal");
    const int status = system->xFullPathname(system, path, PATH_BYTES, whole);
    if ((status & 0xFF) != SQLITE_OK) {
        return FAIL(error, KARST_ERROR_SYSTEM, "cannot follow its path from the root");
    }
    if (strlen(whole) > (size_t)limit) {
        return FAIL(error, KARST_ERROR_LIMIT, "its whole path is too long: SQLite takes %d bytes",
                    limit);
    }
    return KARST_OK;
}

karst_result karst_database_check_path(const char *path, karst_error *error) {
    char whole[PATH_BYTES];
    return find_whole_path(path, whole, error);
}

static karst_result connect_to(database *db, const char *path, karst_error *error) {
    *db = (database){.patience = LOCK_PATIENCE};
    char whole[PATH_BYTES];
    TRY(check_library(error));
    TRY(find_whole_path(path, whole, error));
    // Where the file is write-protected, this opens it for reading.
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_PRIVATECACHE;
    errno = 0;
    const int status = sqlite3_open_v2(whole, &db->connection, flags, NULL);
    if (status != SQLITE_OK) {
        return karst_database_failure(db, status, "open it", error);
    }
    sqlite3_extended_result_codes(db->connection, true);
    sqlite3_busy_handler(db->connection, wait_for_lock, db);
    distrust(db->connection);
    return KARST_OK;
}

karst_result karst_database_create(database *db, const char *path, karst_error *error) {
    TRY(connect_to(db, path, error));
    TRY(karst_database_run(db, "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF", "write it",
                           error));
    return karst_schema_create(db, error);
}

karst_result karst_database_open(database *db, const char *path, bool writes, karst_error *error) {
    TRY(connect_to(db, path, error));
    TRY(karst_schema_check_header(db, error));
    // A commit is the removal of the journal, which only EXTRA syncs.
    static const char for_writing[] =
        "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA secure_delete = OFF";
    // The file's header may ask for any size of cache, and the temporary folder may be unusable.
    static const char for_all[] = "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0; "
                                  "PRAGMA cache_size = -2000; PRAGMA temp_store = MEMORY";
    TRY(karst_database_run(db, for_all, "read it", error));
    TRY(karst_database_run(db, writes ? for_writing : "PRAGMA query_only = ON", "read it", error));
    return karst_schema_check_tables(db, error);
}

void karst_database_close(database *db) {
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        sqlite3_finalize(db->queries[i]);
    }
    sqlite3_close(db->connection);
    *db = (database){0};
}

static const char *cause_of(int status) {
    switch (status) {
    case SQLITE_BUSY: return "another program keeps it locked";
    case SQLITE_FULL: return "the disk is full";
    case SQLITE_READONLY: return "it is read-only";
    case SQLITE_READONLY_DIRECTORY: return "its folder is read-only";
    case SQLITE_READONLY_DBMOVED: return "it has been moved or deleted";
    case SQLITE_READONLY_ROLLBACK:
        return "a write to it was cut short, and undoing that needs permission to write";
    default: return NULL;
    }
}

karst_result karst_database_failure(const database *db, int status, const char *action,
                                    karst_error *error) {
    const int primary = status & 0xFF;
    if (primary == SQLITE_NOMEM || status == SQLITE_IOERR_NOMEM) {
        return out_of_memory(error);
    }
    if (primary == SQLITE_CORRUPT || primary == SQLITE_NOTADB) {
        return FAIL(error, KARST_ERROR_FORMAT, "pages of the file are damaged or missing");
    }
    if (primary == SQLITE_TOOBIG || primary == SQLITE_ERROR || primary == SQLITE_CONSTRAINT ||
        primary == SQLITE_MISMATCH) {
        return FAIL(error, KARST_ERROR_FORMAT, "the file is damaged: %s",
                    sqlite3_errmsg(db->connection));
    }
#ifndef _WIN32 // There the number is not an errno.
    // SQLite keeps no errno from a commit that fails, so there the last call's has to serve.
    if (errno != EFBIG && errno != EDQUOT && errno != ENOSPC && errno != EIO) {
        errno = sqlite3_system_errno(db->connection);
    }
    if (errno && (primary == SQLITE_IOERR || primary == SQLITE_CANTOPEN)) {
        return system_failure(error, action);
    }
#endif
    const char *cause = cause_of(status);
    return FAIL(error, KARST_ERROR_SYSTEM, "cannot %s: %s", action,
                cause ? cause : sqlite3_errstr(status));
}

karst_result karst_database_run(database *db, const char *sql, const char *action,
                                karst_error *error) {
    errno = 0;
    const int status = sqlite3_exec(db->connection, sql, NULL, NULL, NULL);
    return status == SQLITE_OK ? KARST_OK : karst_database_failure(db, status, action, error);
}

karst_result karst_database_query(database *db, query which, sqlite3_stmt **statement,
                                  karst_error *error) {
    int status = SQLITE_OK;
    if (!db->queries[which]) {
        status = sqlite3_prepare_v3(db->connection, karst_schema_sql(which), -1,
                                    SQLITE_PREPARE_PERSISTENT, &db->queries[which], NULL);
    }
    *statement = db->queries[which];
    return status == SQLITE_OK ? KARST_OK : karst_database_failure(db, status, "read it", error);
}

karst_result karst_database_step(database *db, sqlite3_stmt *statement, karst_error *error) {
    errno = 0;
    const int status = sqlite3_step(statement);
    if (status == SQLITE_ROW) {
        return KARST_OK;
    }
    const char *action = sqlite3_stmt_readonly(statement) ? "read it" : "write it";
    const karst_result result =
        status == SQLITE_DONE ? KARST_DONE : karst_database_failure(db, status, action, error);
    karst_database_reset(statement);
    return result;
}

// What is bound without a copy must otherwise outlive the statement.
void karst_database_reset(sqlite3_stmt *statement) {
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
}

karst_result karst_database_number(database *db, query which, int64_t *number, karst_error *error) {
    sqlite3_stmt *statement;
    TRY(karst_database_query(db, which, &statement, error));
    TRY(karst_database_step(db, statement, error));
    *number = sqlite3_column_int64(statement, 0);
    sqlite3_reset(statement);
    return KARST_OK;
}
