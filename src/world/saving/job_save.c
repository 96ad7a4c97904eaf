// The job that hands chunks and blobs to a store, in one write.
#include "base/callback.h"
#include "base/memory.h"
#include "world/saving/reading.h"
#include "world/saving/saving.h"

job *karst_save_job_create(heap *memory, const karst_store *to, size_t sources, size_t blobs) {
    job *work = karst_job_create(memory, JOB_SAVE, sources);
    if (!work || !MEMORY_RESERVE(&memory->allocator, work->blobs, blobs)) {
        memory_release(&memory->allocator, work);
        return NULL;
    }
    work->store = to;
    return work;
}

// A generator that fails must not keep edits from being saved: they then show only from near.
static karst_result add_digest(const job_context *context, job_scratch *scratch,
                               const chunk_source *from, packed_layers *packed,
                               karst_error *error) {
    const karst_result result = karst_make_digest(context, scratch, from, packed, error);
    return result == KARST_ERROR_MEMORY ? result : KARST_OK;
}

// For a world that makes no digests as it goes.
static karst_result add_late_digest(const job_context *context, job_scratch *scratch,
                                    chunk_source *source, karst_error *error) {
    chunk_source loaded = {
        .chunk = source->chunk, .layers = source->layers, .touched = source->touched};
    TRY(karst_load_chunk(context, source->chunk, source, &loaded.awake, error));
    const karst_result result = add_digest(context, scratch, &loaded, &source->packed, error);
    karst_voxels_release(context->memory, &loaded.awake);
    return result;
}

// Gives a source both of its records, in memory. After a failure it may be called again.
static karst_result complete(const job_context *context, job_scratch *scratch, chunk_source *source,
                             karst_error *error) {
    packed_layers *packed = &source->packed;
    if (source->awake.detail == VOXELS_WHOLE) {
        if (!packed->record) {
            TRY(karst_pack_voxels(context, scratch, source, packed, error));
        }
        return packed->digest ? KARST_OK : add_digest(context, scratch, source, packed, error);
    }
    if (!makes_digests(context->desc)) {
        return add_late_digest(context, scratch, source, error);
    }
    record_parts parts;
    TRY(karst_fetch_voxels(context, source, &parts, error));
    packed->layers = parts.layers; // Another writer may have changed them since they were listed.
    return karst_fetch_digest(context, source, error);
}

static karst_record record_of(const chunk_source *source, karst_record_kind kind,
                              const uint8_t *buffer) {
    return (karst_record){{kind, source->chunk, NULL},
                          buffer,
                          source->packed.is_as_generated ? 0 : karst_buffer_size(buffer),
                          kind == KARST_RECORD_VOXELS ? summary_of(&source->packed) : 0,
                          source->replaces_damage >> kind & 1};
}

static size_t list_records(const job *work, karst_record *records) {
    size_t count = 0;
    for (size_t i = 0; i < work->source_count; i++) {
        const chunk_source *source = &work->sources[i];
        if (source->packed.record) {
            records[count++] = record_of(source, KARST_RECORD_VOXELS, source->packed.record);
            records[count++] = record_of(source, KARST_RECORD_DIGEST, source->packed.digest);
        }
    }
    for (size_t i = 0; i < work->blob_count; i++) {
        const char *version = work->blobs[i];
        records[count++] = (karst_record){.key = {.kind = KARST_RECORD_BLOB, .name = version},
                                          .bytes = blob_bytes(version),
                                          .size = blob_size(version)};
    }
    return count;
}

static karst_result write_records(job *work, karst_record *records) {
    TRY_CALLBACK("the store", NULL, &work->error, work->store->write, work->store->context, records,
                 list_records(work, records));
    return KARST_OK;
}

karst_result karst_job_save(const job_context *context, job *work, job_scratch *scratch) {
    for (size_t i = 0; i < work->source_count; i++) {
        TRY(complete(context, scratch, &work->sources[i], &work->error));
    }
    const karst_allocator *allocator = &context->memory->allocator;
    karst_record *records =
        memory_allocate(allocator, (2 * work->source_count + work->blob_count) * sizeof *records);
    const karst_result result =
        records ? write_records(work, records) : out_of_memory(&work->error);
    memory_release(allocator, records);
    return result;
}
