// The karst_store of a save file.
#include "base/memory.h"
#include "io/file_error.h"
#include "io/save/save.h"
#include "io/save/schema.h"
#include "io/save/writer.h"

static karst_result check_key(const karst_record_key *key, karst_error *error) {
    REQUIRE(key && key->kind >= KARST_RECORD_VOXELS && key->kind <= KARST_RECORD_BLOB, error,
            "a record's key is NULL or of no known kind");
    REQUIRE(!is_named(key->kind) || (key->name && strlen(key->name) <= KARST_BLOB_NAME_LIMIT),
            error, "a blob needs a name of at most %d bytes", KARST_BLOB_NAME_LIMIT);
    return KARST_OK;
}

static void name_damaged_record(const karst_record_key *key, karst_error *error) {
    if (is_named(key->kind)) {
        karst_fail(error, error->code, "the %s \"%s\" is damaged: %s",
                   key->kind == RECORD_TERRAIN ? "terrain's part" : "blob", key->name,
                   error->message);
    } else {
        karst_fail(error, error->code, "%schunk %d, %d, %d is damaged: %s",
                   key->kind == KARST_RECORD_DIGEST ? "the distant view of " : "", key->chunk.x,
                   key->chunk.y, key->chunk.z, error->message);
    }
}

karst_result karst_save_read_record(karst_save *save, const karst_record_key *key,
                                    const karst_receiver *bytes, karst_error *error) {
    byte_string frame = {0};
    uint32_t summary = 0;
    pthread_mutex_lock(&save->lock);
    karst_result result =
        karst_rows_fetch(&save->db, key, &save->framing.allocator, &frame, &summary, error);
    pthread_mutex_unlock(&save->lock);
    if (result == KARST_OK) {
        result = karst_frame_read(&save->framing, key, summary, frame, bytes, error);
    }
    memory_release(&save->framing.allocator, frame.bytes);
    if (result == KARST_ERROR_FORMAT && error) {
        name_damaged_record(key, error);
    }
    return result;
}

karst_result karst_save_next_key(karst_save *save, row_cursor *cursor, karst_error *error) {
    pthread_mutex_lock(&save->lock);
    const karst_result result = karst_rows_next(&save->db, cursor, error);
    pthread_mutex_unlock(&save->lock);
    return result;
}

static karst_result list_chunks(void *context, const karst_receiver *chunks, karst_error *error) {
    karst_save *save = context;
    pthread_mutex_lock(&save->lock);
    const karst_result result = karst_rows_list(&save->db, chunks, error);
    pthread_mutex_unlock(&save->lock);
    return about_file(result, save->path, error);
}

static karst_result list_blobs(void *context, const karst_receiver *names, karst_error *error) {
    karst_save *save = context;
    row_cursor cursor = {.key = {.kind = KARST_RECORD_BLOB, .chunk.x = INT32_MIN}};
    karst_result result;
    while ((result = karst_save_next_key(save, &cursor, error)) == KARST_OK &&
           cursor.key.kind == KARST_RECORD_BLOB) {
        TRY(karst_deliver(names, cursor.name, strlen(cursor.name) + 1, error));
    }
    return result < 0 ? about_file(result, save->path, error) : KARST_OK;
}

// Gives KARST_DONE if another writer may have removed a record that was listed.
static karst_result explain_absence(karst_save *save, karst_error *error) {
    int64_t version = 0;
    pthread_mutex_lock(&save->lock);
    const karst_result result = karst_database_number(&save->db, QUERY_VERSION, &version, error);
    pthread_mutex_unlock(&save->lock);
    return result < 0 || version == save->first_version ? result : KARST_DONE;
}

static karst_result read_record(void *context, const karst_record_key *key,
                                const karst_receiver *bytes, karst_error *error) {
    karst_save *save = context;
    TRY(check_key(key, error));
    const karst_result result = karst_save_read_record(save, key, bytes, error);
    return about_file(result == KARST_DONE ? explain_absence(save, error) : result, save->path,
                      error);
}

typedef struct framed_record {
    size_t start, size; // Among the batch's frames.
    replacement old;
} framed_record;

typedef struct batch {
    const karst_record *records;
    size_t count;
    framed_record *framed;
    byte_string frames;
} batch;

// The world may replace a record that it has never read. If that one is damaged it must be kept
// too, and freeing its pages might free those of others.
static karst_result choose_replacement(karst_save *save, const karst_record *record,
                                       replacement *old, karst_error *error) {
    karst_error cause;
    const karst_result result = record->replaces_damaged
                                    ? KARST_ERROR_FORMAT
                                    : karst_save_read_record(save, &record->key, NULL, &cause);
    *old = result >= 0 ? OVERWRITE : SET_ASIDE;
    return result >= 0 || result == KARST_ERROR_FORMAT ? KARST_OK
                                                       : FAIL(error, result, "%s", cause.message);
}

static karst_result frame_batch(karst_save *save, batch *work, karst_error *error) {
    const karst_allocator *allocator = &save->framing.allocator;
    work->framed = memory_allocate(allocator, work->count * sizeof *work->framed);
    work->frames.bytes = memory_allocate(allocator, 0); // Even empty frames point somewhere.
    if (!work->framed || !work->frames.bytes) {
        return out_of_memory(error);
    }
    for (size_t i = 0; i < work->count; i++) {
        const karst_record *record = &work->records[i];
        TRY(check_key(&record->key, error));
        REQUIRE(record->bytes || !record->size, error, "a record's bytes are NULL");
        if (record->size > karst_record_limit(record->key.kind)) {
            return FAIL(error, KARST_ERROR_LIMIT, "a record of %zu bytes is too large",
                        record->size);
        }
        framed_record *framed = &work->framed[i];
        TRY(choose_replacement(save, record, &framed->old, error));
        framed->start = work->frames.size;
        if (record->size) {
            TRY(karst_frame_write(&save->framing, record, &work->frames, error));
        }
        framed->size = work->frames.size - framed->start;
    }
    return KARST_OK;
}

static karst_result put_batch(database *db, const batch *work, replacement least,
                              karst_error *error) {
    TRY(karst_writer_begin(db, error));
    if (db->format < KARST_SAVE_FORMAT) { // An older Karst would take the new records for damage.
        TRY(karst_schema_stamp(db, "write it", error));
    }
    for (size_t i = 0; i < work->count; i++) {
        const framed_record *framed = &work->framed[i];
        const byte_string frame = {work->frames.bytes + framed->start, framed->size};
        TRY(karst_rows_put(db, &work->records[i], frame, framed->old > least ? framed->old : least,
                           error));
    }
    return least == OVERWRITE ? karst_writer_trim(db, error) : KARST_OK;
}

// A write that meets a damaged page is tried again in ways that touch fewer of the old ones.
static karst_result commit_batch(karst_save *save, const batch *work, karst_error *error) {
    karst_error cause;
    karst_result result = KARST_ERROR_FORMAT;
    pthread_mutex_lock(&save->lock);
    for (replacement least = OVERWRITE;
         result == KARST_ERROR_FORMAT && least <= SET_ASIDE_AND_PREPEND; least++) {
        result = karst_writer_finish(&save->db, put_batch(&save->db, work, least, &cause), &cause);
    }
    pthread_mutex_unlock(&save->lock);
    return result < 0 ? FAIL(error, result, "%s", cause.message) : KARST_OK;
}

karst_result karst_save_write_records(void *context, const karst_record *records, size_t count,
                                      karst_error *error) {
    karst_save *save = context;
    REQUIRE(records || !count, error, "the records are NULL");
    batch work = {.records = records, .count = count};
    karst_result result = frame_batch(save, &work, error);
    if (result == KARST_OK) {
        result = commit_batch(save, &work, error);
    }
    memory_release(&save->framing.allocator, work.framed);
    memory_release(&save->framing.allocator, work.frames.bytes);
    return result;
}

static karst_result write_records(void *context, const karst_record *records, size_t count,
                                  karst_error *error) {
    karst_save *save = context;
    return about_file(karst_save_write_records(save, records, count, error), save->path, error);
}

static karst_result claim(void *context, const karst_world_desc *world, karst_error *error) {
    karst_save *save = context;
    TRY(about_file(karst_saved_terrain_match(save->terrain, world, error), save->path, error));
    REQUIRE(!atomic_exchange(&save->is_claimed, true), error,
            "%s: another world writes to it, and a save takes one at a time", save->path);
    return KARST_OK;
}

static void release(void *context) {
    ((karst_save *)context)->is_claimed = false;
}

karst_store karst_save_store(karst_save *save, bool writes) {
    // The file holds a built-in generator whole, but of any other only a name and a few hashes.
    const bool is_fixed = karst_saved_terrain_info(save->terrain).kind != KARST_TERRAIN_CUSTOM;
    return (karst_store){.list = list_chunks,
                         .read = read_record,
                         .write = writes ? write_records : NULL,
                         .list_blobs = list_blobs,
                         .claim = claim,
                         .release = release,
                         .context = save,
                         .has_fixed_terrain = is_fixed};
}
