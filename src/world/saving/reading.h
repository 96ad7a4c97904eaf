// Asking a store for bytes. All of this is safe on any thread.
#ifndef KARST_WORLD_SAVING_READING_H
#define KARST_WORLD_SAVING_READING_H

#include "world/edits/history.h"
#include "world/job.h"
#include "world/record.h"

typedef karst_result store_lister(void *context, const karst_receiver *to, karst_error *error);

// Each gives bytes for the caller to release, or none if it fails or the store lacks the callback.
// A read gives KARST_DONE for a record that another writer has removed.
karst_result karst_store_list(const karst_store *store, store_lister *list,
                              const karst_allocator *allocator, byte_list *listed,
                              karst_error *error);
karst_result karst_store_read(const karst_store *store, karst_record_key key,
                              const karst_allocator *allocator, byte_list *record,
                              karst_error *error);

// Refuses a store that has only one of claim and release.
karst_result karst_store_check_claim(const karst_store *store, karst_error *error);

// For a world that is about to write to a store. Release it only if claiming succeeded.
karst_result karst_store_claim(const karst_store *store, const karst_world_desc *world,
                               karst_error *error);
void karst_store_release(const karst_store *store);

// Whether some bytes are framed as a chunk's record, with at least some layers.
bool karst_is_record_of(byte_list record, karst_int3 chunk, uint32_t layers, record_parts *parts);

// Each brings into a source what is only in the store. Damage is no failure: it is noted in the
// source, which is then left without that record. `error` is required.
karst_result karst_fetch_voxels(const job_context *context, chunk_source *source,
                                record_parts *parts, karst_error *error);
karst_result karst_fetch_digest(const job_context *context, chunk_source *source,
                                karst_error *error);

// Fills a chunk from its source, which may be NULL, and from the generator.
karst_result karst_load_chunk(const job_context *context, karst_int3 chunk, chunk_source *source,
                              voxels *contents, karst_error *error);

static inline void note_damage(chunk_source *source, karst_record_kind kind) {
    source->damage |= 1U << kind;
}

static inline bool has_damage(const chunk_source *source, karst_record_kind kind) {
    return source->damage >> kind & 1;
}

#endif
