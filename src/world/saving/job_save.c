// The job that hands chunks and blobs to a store, in one write.
#include "base/callback.h"
#include "base/memory.h"
#include "world/far/digest.h"
#include "world/pack.h"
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
static karst_result despite_generator(karst_result result) {
    return result == KARST_ERROR_MEMORY ? result : KARST_OK;
}

// For a world that makes no digests as it goes, and so has no store to read.
static karst_result add_late_digest(const job_context *context, job_scratch *scratch,
                                    chunk_source *source, karst_error *error) {
    chunk_source loaded = {
        .chunk = source->chunk, .layers = source->layers, .touched = source->touched};
    TRY(karst_load_chunk(context, source->chunk, source, &loaded.awake, error));
    packer pack = {.context = context, .scratch = scratch, .source = &loaded};
    const karst_result result = karst_make_digest(&pack, &source->packed, error);
    karst_voxels_release(context->memory, &loaded.awake);
    return result;
}

// Another writer may have changed the chunk since it was listed, so its summary is made anew.
static karst_result fetch_stored(const job_context *context, chunk_source *source,
                                 karst_error *error) {
    packed_layers *packed = &source->packed;
    if (packed->layers && !packed->record && !writes_to_store(context->desc)) {
        packed->digest_levels = UINT32_MAX;
    }
    record_parts parts;
    TRY(karst_fetch_voxels(context, source, &parts, error));
    packed->layers = parts.layers;
    TRY(karst_fetch_digest(context, source, error));
    packed->digest_levels = packed->digest ? levels_shown(header_of(packed->digest)) : 0;
    return KARST_OK;
}

// Gives a source both of its records, in memory. After a failure it may be called again.
static karst_result complete(const job_context *context, job_scratch *scratch, chunk_source *source,
                             const karst_store *to, karst_error *error) {
    packed_layers *packed = &source->packed;
    if (source->awake.detail == VOXELS_WHOLE) {
        packer pack = {.context = context, .scratch = scratch, .source = source};
        if (!packed->digest) {
            TRY(despite_generator(karst_make_digest(&pack, packed, error)));
        }
        return packed->record ? KARST_OK : karst_make_record(&pack, to, packed, error);
    }
    if (!makes_digests(context->desc)) {
        return despite_generator(add_late_digest(context, scratch, source, error));
    }
    return fetch_stored(context, source, error);
}

// For a store that may be opened with other terrain. A damaged record is passed on as it is.
static karst_result make_whole(const job_context *context, job_scratch *scratch,
                               packed_layers *packed, karst_error *error) {
    heap *memory = context->memory;
    record_parts parts;
    if (!karst_record_split(packed->record, karst_buffer_size(packed->record), &parts) ||
        !has_differences(&parts)) {
        return KARST_OK;
    }
    if (!MEMORY_RESERVE(&memory->allocator, scratch->bytes, KARST_CHUNK_BYTES_LIMIT)) {
        return out_of_memory(error);
    }
    size_t size = 0;
    TRY(karst_record_expand(&parts, memory, context->desc, scratch->bytes, &size, error));
    if (size == 0) {
        return KARST_OK;
    }
    const uint8_t *whole = karst_buffer_copy_of(memory, scratch->bytes, size);
    if (!whole) {
        return out_of_memory(error);
    }
    karst_buffer_release(memory, packed->record);
    packed->record = whole;
    return KARST_OK;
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
        chunk_source *source = &work->sources[i];
        TRY(complete(context, scratch, source, work->store, &work->error));
        if (!takes_differences(work->store)) {
            TRY(make_whole(context, scratch, &source->packed, &work->error));
        }
    }
    const karst_allocator *allocator = &context->memory->allocator;
    karst_record *records =
        memory_allocate(allocator, (2 * work->source_count + work->blob_count) * sizeof *records);
    const karst_result result =
        records ? write_records(work, records) : out_of_memory(&work->error);
    memory_release(allocator, records);
    return result;
}
