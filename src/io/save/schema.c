#include "io/save/schema.h"

#include "base/result.h"
#include "karst/save_file.h"

#include <stdio.h>
#include <string.h>

enum { APPLICATION_ID = 0x4B525354 }; // "KRST"

// Places in SQLite's header.
enum {
    WRITE_VERSION_AT = 18,
    READ_VERSION_AT = 19,
    TEXT_ENCODING_AT = 56,
    USER_VERSION_AT = 60,
    APPLICATION_ID_AT = 68,
    HEADER_BYTES = 100,
};
enum { WRITE_AHEAD_LOG = 2 };

#define KEY "kind, x, z, y, name"
#define AT_KEY " WHERE (" KEY ") = (?1, ?2, ?3, ?4, ?5)"

// Keys are apart from contents, so listing reads few pages, and a record can be set aside without
// touching pages that may be damaged. The terrain, which all else needs, shares no page with a
// chunk's bytes. The tables are in the order of their names.
#define TABLES                                                                                     \
    "CREATE TABLE contents(id INTEGER PRIMARY KEY, frame);"                                        \
    "CREATE TABLE damaged(" KEY ", summary, content);"                                             \
    "CREATE TABLE entries(" KEY ", summary, content, PRIMARY KEY(" KEY ")) WITHOUT ROWID;"         \
    "CREATE TABLE terrain(id INTEGER PRIMARY KEY, frame)"

#define FETCH_FROM(table)                                                                          \
    "SELECT summary, frame FROM entries LEFT JOIN " table " ON id = content" AT_KEY

const char *karst_schema_sql(query which) {
    static const char *const texts[QUERY_COUNT] = {
        [QUERY_PIN] = "PRAGMA schema_version",
        [QUERY_VERSION] = "PRAGMA data_version",
        [QUERY_FREE_PAGES] = "PRAGMA freelist_count",
        [QUERY_ALL_PAGES] = "PRAGMA page_count",
        [QUERY_LIST] = "SELECT list_chunk(x, y, z, summary) FROM entries WHERE kind = 0",
        [QUERY_FIND] = "SELECT content FROM entries" AT_KEY,
        [QUERY_FETCH] = FETCH_FROM("contents"),
        [QUERY_FETCH_TERRAIN] = FETCH_FROM("terrain"),
        [QUERY_NEXT] = "SELECT " KEY " FROM entries WHERE (" KEY ") > (?1, ?2, ?3, ?4, ?5) "
                       "ORDER BY " KEY " LIMIT 1",
        [QUERY_PUT_CONTENT] = "REPLACE INTO contents VALUES (?6, ?7)",
        [QUERY_PUT_CONTENT_FIRST] =
            "INSERT INTO contents VALUES ((SELECT min(id) - 1 FROM contents), ?7)",
        [QUERY_PUT_TERRAIN] = "REPLACE INTO terrain VALUES (?6, ?7)",
        [QUERY_PUT_ENTRY] = "REPLACE INTO entries VALUES (?1, ?2, ?3, ?4, ?5, ?7, ?6)",
        [QUERY_DROP_CONTENT] = "DELETE FROM contents WHERE id = ?6",
        [QUERY_DROP_ENTRY] = "DELETE FROM entries" AT_KEY,
        [QUERY_SET_ASIDE] = "INSERT INTO damaged SELECT * FROM entries" AT_KEY,
        [QUERY_COUNT_SET_ASIDE] = "SELECT count(*) FROM damaged",
        [QUERY_COUNT_SCHEMA] = "SELECT count(*) FROM sqlite_schema",
        [QUERY_INTEGRITY] = "PRAGMA integrity_check(1)",
        [QUERY_OWN_INTEGRITY] =
            ("SELECT coalesce(min(nullif(integrity_check, 'ok')), 'ok') FROM (VALUES ('contents'), "
             "('damaged'), ('entries'), ('terrain')), pragma_integrity_check(column1)"),
    };
    return texts[which];
}

karst_result karst_schema_stamp(database *db, const char *action, karst_error *error) {
    char sql[96];
    (void)snprintf(sql, sizeof sql, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                   APPLICATION_ID, KARST_SAVE_FORMAT);
    return karst_database_run(db, sql, action, error);
}

karst_result karst_schema_create(database *db, karst_error *error) {
    // Small pages waste little beside each record, and a damaged one takes few records with it.
    TRY(karst_database_run(
        db, "PRAGMA page_size = 1024; PRAGMA auto_vacuum = INCREMENTAL; BEGIN;" TABLES, "write it",
        error));
    return karst_schema_stamp(db, "write it", error);
}

static uint32_t big_endian_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// Through SQLite's own descriptor, since closing another would drop the process's locks.
static karst_result read_header(database *db, uint8_t *header, karst_error *error) {
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    int status = sqlite3_file_control(db->connection, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (status == SQLITE_OK) {
        status = file->pMethods->xFileSize(file, &size);
    }
    if (status == SQLITE_OK && size >= HEADER_BYTES) {
        status = file->pMethods->xRead(file, header, HEADER_BYTES, 0);
    }
    if (status != SQLITE_OK) {
        return karst_database_failure(db, status, "read it", error);
    }
    return size > 0 ? KARST_OK : FAIL(error, KARST_ERROR_FORMAT, "not a Karst world: it is empty");
}

karst_result karst_schema_check_header(database *db, karst_error *error) {
    static const char magic[] = "SQLite format 3";
    uint8_t header[HEADER_BYTES] = {0};
    TRY(read_header(db, header, error));
    if (memcmp(header, magic, sizeof magic) != 0) {
        return FAIL(error, KARST_ERROR_FORMAT, "not a Karst world: it is not an SQLite database");
    }
    db->format = big_endian_at(header + USER_VERSION_AT);
    if (big_endian_at(header + APPLICATION_ID_AT) != APPLICATION_ID || db->format == 0) {
        return FAIL(error, KARST_ERROR_FORMAT,
                    "not a Karst world: it is another program's SQLite database");
    }
    if (db->format > KARST_SAVE_FORMAT) {
        return FAIL(error, KARST_ERROR_FORMAT,
                    "it is from a newer Karst: its format version is %u, and this one reads %d",
                    db->format, KARST_SAVE_FORMAT);
    }
    if (header[WRITE_VERSION_AT] == WRITE_AHEAD_LOG || header[READ_VERSION_AT] == WRITE_AHEAD_LOG) {
        return FAIL(error, KARST_ERROR_FORMAT,
                    "another program has given it a write-ahead log: undo that with "
                    "\"PRAGMA journal_mode = DELETE\"");
    }
    if (big_endian_at(header + TEXT_ENCODING_AT) != SQLITE_UTF8) { // Names would sort otherwise.
        return FAIL(error, KARST_ERROR_FORMAT, "it is damaged or altered: its text is not UTF-8");
    }
    return KARST_OK;
}

karst_result karst_schema_check_tables(database *db, karst_error *error) {
    static const char sql[] =
        "SELECT group_concat(sql, ';') = '" TABLES "' FROM (SELECT sql FROM sqlite_schema "
        "WHERE lower(tbl_name) IN ('contents', 'damaged', 'entries', 'terrain') ORDER BY name)";
    sqlite3_stmt *statement;
    const int status = sqlite3_prepare_v2(db->connection, sql, -1, &statement, NULL);
    if (status != SQLITE_OK) {
        return karst_database_failure(db, status, "read it", error);
    }
    karst_result result = karst_database_step(db, statement, error);
    if (result == KARST_OK && !sqlite3_column_int(statement, 0)) {
        result = FAIL(error, KARST_ERROR_FORMAT, "it is damaged: its tables have been altered");
    }
    sqlite3_finalize(statement);
    return result;
}
