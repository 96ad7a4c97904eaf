// The chunks that were in the store when the world was created. Each enters the archive only when
// something near it is first wanted, so that opening a large world costs little.
#ifndef KARST_WORLD_SAVING_CATALOGUE_H
#define KARST_WORLD_SAVING_CATALOGUE_H

#include "world/edits/archive.h"

typedef struct catalogue {
    karst_stored_chunk *chunks; // By X, then Z, then Y. The summary is 0 once it has entered.
    size_t count;
} catalogue;

// A summary has a record's layers in its low byte, and above that the levels of its digest.
enum { SUMMARY_LEVELS_SHIFT = 8 };

static inline uint32_t summary_of(const packed_layers *packed) {
    return packed->layers | packed->digest_levels << SUMMARY_LEVELS_SHIFT;
}

// What a summary says of a chunk that is only in the store.
packed_layers karst_summarised(uint32_t summary);

// Lists the store's chunks that lie in `extent`.
karst_result karst_catalogue_read(catalogue *stored, const karst_store *store, karst_box extent,
                                  const karst_allocator *allocator, karst_error *error);

// The next of the chunks in a box that have yet to enter, or NULL. `*cursor` starts at 0.
karst_stored_chunk *karst_catalogue_next(const catalogue *stored, karst_box box, size_t *cursor);

// Enters the chunks of a box that a job of a detail level needs. False if memory runs out.
bool karst_catalogue_enter(catalogue *stored, archive *chunks, karst_box box, int32_t level);

#endif
