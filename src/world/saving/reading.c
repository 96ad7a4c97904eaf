#include "world/saving/reading.h"

#include "base/callback.h"
#include "base/memory.h"
#include "world/far/digest.h"
#include "world/saving/saving.h"

typedef struct inbox {
    const karst_allocator *allocator;
    size_t limit;
    byte_list taken;
    karst_result refusal;
} inbox;

static void *extend(void *context, size_t size) {
    inbox *box = context;
    if (size > box->limit - box->taken.size) {
        box->refusal = KARST_ERROR_FORMAT;
    } else if (!MEMORY_RESERVE(box->allocator, box->taken.bytes, box->taken.size + size)) {
        box->refusal = KARST_ERROR_MEMORY;
    }
    if (box->refusal) {
        return NULL;
    }
    box->taken.size += size;
    return box->taken.bytes + box->taken.size - size;
}

static karst_result take_answer(inbox *box, karst_result answer, const karst_error *said,
                                byte_list *bytes, karst_error *error) {
    const karst_result result =
        box->refusal == KARST_ERROR_MEMORY ? out_of_memory(error)
        : box->refusal ? FAIL(error, KARST_ERROR_FORMAT, "a stored record is too large to be sound")
                       : karst_callback_result("the store", NULL, answer, said, error);
    *bytes = box->taken;
    if (result < 0) {
        memory_release(box->allocator, box->taken.bytes);
        *bytes = (byte_list){0};
    }
    return result;
}

karst_result karst_store_list(const karst_store *store, store_lister *list,
                              const karst_allocator *allocator, byte_list *listed,
                              karst_error *error) {
    inbox box = {.allocator = allocator, .limit = PTRDIFF_MAX};
    karst_error said = {0};
    const karst_result answer =
        list ? list(store->context, &(karst_receiver){extend, &box}, &said) : KARST_OK;
    return take_answer(&box, answer, &said, listed, error);
}

karst_result karst_store_read(const karst_store *store, karst_record_key key,
                              const karst_allocator *allocator, byte_list *record,
                              karst_error *error) {
    inbox box = {.allocator = allocator,
                 .limit = key.name ? KARST_BLOB_BYTES_LIMIT : KARST_CHUNK_BYTES_LIMIT};
    karst_error said = {0};
    const karst_result answer =
        store->read ? store->read(store->context, &key, &(karst_receiver){extend, &box}, &said)
                    : KARST_OK;
    TRY(take_answer(&box, answer == KARST_DONE ? KARST_OK : answer, &said, record, error));
    return record->size == 0 ? answer : KARST_OK;
}

karst_result karst_store_check_claim(const karst_store *store, karst_error *error) {
    REQUIRE(!store->claim == !store->release, error, "a store needs both claim and release");
    return KARST_OK;
}

karst_result karst_store_claim(const karst_store *store, const karst_world_desc *world,
                               karst_error *error) {
    if (store->claim) {
        TRY_CALLBACK("the store", NULL, error, store->claim, store->context, world);
    }
    return KARST_OK;
}

void karst_store_release(const karst_store *store) {
    if (store->release) {
        store->release(store->context);
    }
}

// It may have more layers than a job expects, if it was saved again since the job started.
bool karst_is_record_of(byte_list record, karst_int3 chunk, uint32_t layers, record_parts *parts) {
    return karst_record_split(record.bytes, record.size, parts) && !(layers & ~parts->layers) &&
           box_holds(box_of_voxel(chunk), parts->chunk);
}

static bool is_sound(const karst_world_desc *desc, const chunk_source *source,
                     karst_record_kind kind, byte_list record) {
    // Likewise a digest may have been removed since, and so may a chunk that is awake for an undo.
    if (record.size == 0) {
        return kind == KARST_RECORD_DIGEST || source->awake.detail == VOXELS_WHOLE;
    }
    // Where the writer is another, it may have removed a chunk and saved it anew with other layers.
    const uint32_t layers = writes_to_store(desc) ? source->packed.layers : 0;
    return kind == KARST_RECORD_DIGEST
               ? karst_digest_is_framed(record.bytes, record.size, desc->blocks)
               : karst_is_record_of(record, source->chunk, layers, &(record_parts){0});
}

// Short of memory, the damage is reported without it.
static void note_cause(heap *memory, chunk_source *source, const char *cause) {
    if (!source->damage_cause) {
        source->damage_cause = karst_buffer_copy_of(memory, cause, strlen(cause) + 1);
    }
}

static karst_result fetch(const job_context *context, chunk_source *source, karst_record_kind kind,
                          const uint8_t **buffer, karst_error *error) {
    if (*buffer || has_damage(source, kind)) {
        return KARST_OK;
    }
    const karst_allocator *allocator = &context->memory->allocator;
    byte_list record;
    karst_result result =
        karst_store_read(&context->desc->store, (karst_record_key){kind, source->chunk, NULL},
                         allocator, &record, error);
    if (result == KARST_ERROR_FORMAT) {
        note_cause(context->memory, source, error->message);
    }
    if (result == KARST_ERROR_FORMAT ||
        (result == KARST_OK && !is_sound(context->desc, source, kind, record))) {
        note_damage(source, kind);
        result = KARST_OK;
    } else if (record.size > 0) {
        *buffer = karst_buffer_copy_of(context->memory, record.bytes, record.size);
        result = *buffer ? KARST_OK : out_of_memory(error);
    }
    memory_release(allocator, record.bytes);
    return result == KARST_DONE ? KARST_OK : result;
}

karst_result karst_fetch_voxels(const job_context *context, chunk_source *source,
                                record_parts *parts, karst_error *error) {
    packed_layers *packed = &source->packed;
    *parts = (record_parts){0};
    if (packed->layers) {
        TRY(fetch(context, source, KARST_RECORD_VOXELS, &packed->record, error));
    }
    if (!has_damage(source, KARST_RECORD_VOXELS)) {
        karst_record_split(packed->record, karst_buffer_size(packed->record), parts);
    }
    return KARST_OK;
}

karst_result karst_fetch_digest(const job_context *context, chunk_source *source,
                                karst_error *error) {
    return source->packed.digest_levels
               ? fetch(context, source, KARST_RECORD_DIGEST, &source->packed.digest, error)
               : KARST_OK;
}

karst_result karst_load_chunk(const job_context *context, karst_int3 chunk, chunk_source *source,
                              voxels *contents, karst_error *error) {
    if (source) {
        record_parts edited;
        TRY(karst_fetch_voxels(context, source, &edited, error));
        const karst_result result =
            karst_voxels_load(context->memory, context->desc, chunk, &edited, contents, error);
        if (result != RECORD_UNDECODABLE) {
            return result;
        }
        note_damage(source, KARST_RECORD_VOXELS);
    }
    return karst_voxels_load(context->memory, context->desc, chunk, &(record_parts){0}, contents,
                             error);
}
