#include "io/save/rows.h"

#include "base/memory.h"

// The parameters of queries, from 1, and the columns of a key, from 0.
enum { KIND = 1, X, Z, Y, NAME, CONTENT, VALUE };

enum { LIST_BATCH = 256 };

// A build of SQLite may have a lower limit than Karst's, and would then store NULL.
static karst_result check_binding(database *db, int status, karst_error *error) {
    if (status == SQLITE_TOOBIG) {
        return FAIL(error, KARST_ERROR_LIMIT, "a record is too large for this build of SQLite");
    }
    return status == SQLITE_OK ? KARST_OK : karst_database_failure(db, status, "write it", error);
}

static karst_result query_at(database *db, query which, const karst_record_key *key,
                             sqlite3_stmt **statement, karst_error *error) {
    TRY(karst_database_query(db, which, statement, error));
    sqlite3_bind_int(*statement, KIND, key->kind);
    sqlite3_bind_int(*statement, X, key->chunk.x);
    sqlite3_bind_int(*statement, Z, key->chunk.z);
    sqlite3_bind_int(*statement, Y, key->chunk.y);
    const char *name = is_named(key->kind) ? key->name : "";
    return check_binding(db, sqlite3_bind_text(*statement, NAME, name, -1, SQLITE_STATIC), error);
}

static karst_result run_at(database *db, query which, const karst_record_key *key,
                           sqlite3_stmt **statement, karst_error *error) {
    TRY(query_at(db, which, key, statement, error));
    return karst_database_step(db, *statement, error);
}

typedef struct listing {
    const karst_receiver *receiver;
    size_t count;
    karst_stored_chunk batch[LIST_BATCH];
} listing;

static bool hand_over(listing *list) {
    const size_t size = list->count * sizeof *list->batch;
    list->count = 0;
    return size == 0 || karst_deliver(list->receiver, list->batch, size, NULL) == KARST_OK;
}

// An SQL aggregate, which takes rows in half the time that stepping through them does.
static void list_chunk(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    listing *list = ((database *)sqlite3_user_data(context))->listing;
    list->batch[list->count++] = (karst_stored_chunk){
        {sqlite3_value_int(values[0]), sqlite3_value_int(values[1]), sqlite3_value_int(values[2])},
        (uint32_t)sqlite3_value_int64(values[3])};
    if (list->count == LIST_BATCH && !hand_over(list)) {
        sqlite3_result_error_nomem(context);
    }
}

static void end_list(sqlite3_context *context) {
    sqlite3_result_null(context);
}

karst_result karst_rows_list(database *db, const karst_receiver *chunks, karst_error *error) {
    listing list = {.receiver = chunks};
    // Only once: a writer always has a statement running, and then SQLite replaces no function.
    const int status = db->queries[QUERY_LIST]
                           ? SQLITE_OK
                           : sqlite3_create_function(db->connection, "list_chunk", 4,
                                                     SQLITE_UTF8 | SQLITE_DIRECTONLY, db, NULL,
                                                     list_chunk, end_list);
    if (status != SQLITE_OK) {
        return karst_database_failure(db, status, "read it", error);
    }
    int64_t nothing;
    db->listing = &list;
    const karst_result result = karst_database_number(db, QUERY_LIST, &nothing, error);
    db->listing = NULL;
    TRY(result);
    return hand_over(&list) ? KARST_OK : out_of_memory(error);
}

static karst_result copy_frame(sqlite3_stmt *row, size_t limit, const karst_allocator *allocator,
                               byte_string *frame, karst_error *error) {
    const bool is_blob = sqlite3_column_type(row, 1) == SQLITE_BLOB;
    const size_t size = is_blob ? (size_t)sqlite3_column_bytes(row, 1) : 0;
    if (size == 0 || size > ZSTD_compressBound(LABEL_LIMIT + limit)) {
        return FAIL(error, KARST_ERROR_FORMAT, "its bytes are %s", size ? "too many" : "missing");
    }
    const void *bytes = sqlite3_column_blob(row, 1);
    *frame = (byte_string){memory_allocate(allocator, size), size};
    if (!bytes || !frame->bytes) {
        return out_of_memory(error);
    }
    memcpy(frame->bytes, bytes, size);
    return KARST_OK;
}

karst_result karst_rows_fetch(database *db, const karst_record_key *key,
                              const karst_allocator *allocator, byte_string *frame,
                              uint32_t *summary, karst_error *error) {
    sqlite3_stmt *row;
    const query which = key->kind == RECORD_TERRAIN ? QUERY_FETCH_TERRAIN : QUERY_FETCH;
    karst_result result = run_at(db, which, key, &row, error);
    if (result == KARST_OK) {
        *summary = (uint32_t)sqlite3_column_int64(row, 0);
        result = copy_frame(row, karst_record_limit(key->kind), allocator, frame, error);
        karst_database_reset(row);
    }
    return result;
}

// Gives the id of the content that is free to overwrite, or KARST_DONE if there is none.
static karst_result make_way(database *db, const karst_record_key *key, replacement old,
                             int64_t *content, karst_error *error) {
    sqlite3_stmt *statement;
    const karst_result found =
        run_at(db, old == OVERWRITE ? QUERY_FIND : QUERY_SET_ASIDE, key, &statement, error);
    if (found == KARST_OK) {
        *content = sqlite3_column_int64(statement, 0);
        karst_database_reset(statement);
    }
    return found;
}

static karst_result remove_record(database *db, const karst_record_key *key, const int64_t *content,
                                  karst_error *error) {
    sqlite3_stmt *statement;
    if (content) {
        TRY(karst_database_query(db, QUERY_DROP_CONTENT, &statement, error));
        sqlite3_bind_int64(statement, CONTENT, *content);
        TRY(karst_database_step(db, statement, error));
    }
    TRY(run_at(db, QUERY_DROP_ENTRY, key, &statement, error));
    return KARST_OK;
}

static karst_result put_content(database *db, query which, const int64_t *content,
                                byte_string frame, karst_error *error) {
    sqlite3_stmt *statement;
    TRY(karst_database_query(db, which, &statement, error));
    const int status =
        sqlite3_bind_blob(statement, VALUE, frame.bytes, (int)frame.size, SQLITE_STATIC);
    TRY(check_binding(db, status, error));
    if (content) {
        sqlite3_bind_int64(statement, CONTENT, *content);
    }
    return karst_database_step(db, statement, error);
}

karst_result karst_rows_put(database *db, const karst_record *record, byte_string frame,
                            replacement old, karst_error *error) {
    int64_t id = 0;
    const karst_result found = make_way(db, &record->key, old, &id, error);
    TRY(found);
    const int64_t *content = found == KARST_OK ? &id : NULL;
    if (frame.size == 0) {
        return remove_record(db, &record->key, content, error);
    }
    const query which = record->key.kind == RECORD_TERRAIN ? QUERY_PUT_TERRAIN
                        : old == SET_ASIDE_AND_PREPEND     ? QUERY_PUT_CONTENT_FIRST
                                                           : QUERY_PUT_CONTENT;
    TRY(put_content(db, which, content, frame, error));
    sqlite3_stmt *entry;
    TRY(query_at(db, QUERY_PUT_ENTRY, &record->key, &entry, error));
    sqlite3_bind_int64(entry, CONTENT, sqlite3_last_insert_rowid(db->connection));
    sqlite3_bind_int64(entry, VALUE, record->summary);
    TRY(karst_database_step(db, entry, error));
    return KARST_OK;
}

static bool read_key_number(sqlite3_stmt *row, int parameter, int32_t *number) {
    const bool is_integer = sqlite3_column_type(row, parameter - 1) == SQLITE_INTEGER;
    *number = sqlite3_column_int(row, parameter - 1);
    return is_integer && *number == sqlite3_column_int64(row, parameter - 1);
}

static bool read_key(sqlite3_stmt *row, row_cursor *cursor) {
    karst_record_key *key = &cursor->key;
    if (!read_key_number(row, KIND, &key->kind) || !read_key_number(row, X, &key->chunk.x) ||
        !read_key_number(row, Y, &key->chunk.y) || !read_key_number(row, Z, &key->chunk.z) ||
        key->kind > RECORD_TERRAIN || sqlite3_column_type(row, NAME - 1) != SQLITE_TEXT) {
        return false;
    }
    const char *name = (const char *)sqlite3_column_text(row, NAME - 1);
    const size_t length = (size_t)sqlite3_column_bytes(row, NAME - 1);
    if (!name || strlen(name) != length || length > KARST_BLOB_NAME_LIMIT ||
        (length && !is_named(key->kind))) {
        return false;
    }
    key->name = memcpy(cursor->name, name, length + 1);
    return true;
}

static bool comes_after(const row_cursor *later, const row_cursor *earlier) {
    const karst_record_key *a = &later->key, *b = &earlier->key;
    const int32_t pairs[][2] = {{a->kind, b->kind},
                                {a->chunk.x, b->chunk.x},
                                {a->chunk.z, b->chunk.z},
                                {a->chunk.y, b->chunk.y}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][0] != pairs[i][1]) {
            return pairs[i][0] > pairs[i][1];
        }
    }
    return strcmp(later->name, earlier->name) > 0;
}

karst_result karst_rows_next(database *db, row_cursor *cursor, karst_error *error) {
    const row_cursor before = *cursor;
    sqlite3_stmt *row;
    karst_result result = run_at(db, QUERY_NEXT, &cursor->key, &row, error);
    if (result == KARST_OK) {
        // Keys that are out of order could lead round in a circle.
        if (!read_key(row, cursor) || !comes_after(cursor, &before)) {
            result = FAIL(error, KARST_ERROR_FORMAT, "the list of its records is damaged");
        }
        karst_database_reset(row);
    }
    return result;
}
