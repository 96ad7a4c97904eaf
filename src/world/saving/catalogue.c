#include "world/saving/catalogue.h"

#include "base/memory.h"
#include "base/places.h"
#include "world/saving/reading.h"

enum { ALL_LAYERS = (1 << LAYERS) - 1 };

packed_layers karst_summarised(uint32_t summary) {
    return (packed_layers){.layers = summary & ALL_LAYERS,
                           .digest_levels = summary >> SUMMARY_LEVELS_SHIFT};
}

static int compare_chunks(const void *a, const void *b) {
    return compare_places(with_z_first(((const karst_stored_chunk *)a)->chunk, BY_X_Z_Y),
                          with_z_first(((const karst_stored_chunk *)b)->chunk, BY_X_Z_Y));
}

static bool is_sorted(const karst_stored_chunk *chunks, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (compare_chunks(&chunks[i - 1], &chunks[i]) > 0) {
            return false;
        }
    }
    return true;
}

karst_result karst_catalogue_read(catalogue *stored, const karst_store *store, karst_box extent,
                                  const karst_allocator *allocator, karst_error *error) {
    byte_list listed;
    TRY(karst_store_list(store, store->list, allocator, &listed, error));
    karst_stored_chunk *chunks = (karst_stored_chunk *)listed.bytes;
    const size_t count = listed.size / sizeof *chunks;
    if (!is_sorted(chunks, count)) {
        qsort(chunks, count, sizeof *chunks, compare_chunks);
    }
    *stored = (catalogue){chunks, 0};
    for (size_t i = 0; i < count; i++) {
        const bool repeats =
            stored->count && !compare_chunks(&chunks[stored->count - 1], chunks + i);
        if (box_holds(extent, chunks[i].chunk) && !repeats) {
            // One that claims no layer is damaged, and reading it will show that.
            chunks[i].summary |= chunks[i].summary & ALL_LAYERS ? 0 : ALL_LAYERS;
            chunks[stored->count++] = chunks[i];
        }
    }
    return KARST_OK;
}

karst_stored_chunk *karst_catalogue_next(const catalogue *stored, karst_box box, size_t *cursor) {
    _Static_assert(offsetof(karst_stored_chunk, chunk) == 0, "each starts with its place");
    const sorted_places list = {stored->chunks, stored->count, sizeof *stored->chunks, BY_X_Z_Y};
    while ((*cursor = karst_next_place_in(list, box, *cursor)) < list.count) {
        karst_stored_chunk *next = &stored->chunks[(*cursor)++];
        if (next->summary) {
            return next;
        }
    }
    return NULL;
}

bool karst_catalogue_enter(catalogue *stored, archive *chunks, karst_box box, int32_t level) {
    size_t cursor = 0;
    for (karst_stored_chunk *next; (next = karst_catalogue_next(stored, box, &cursor));) {
        const packed_layers packed = karst_summarised(next->summary);
        if (!level_needs(level, &packed)) {
            continue;
        }
        edited_chunk *chunk = karst_archive_obtain(chunks, next->chunk);
        if (!chunk) {
            return false;
        }
        chunk->packed = packed;
        chunk->layers = packed.layers;
        chunk->touched = layer_box(LAYER_GROUND, next->chunk);
        next->summary = 0;
    }
    return true;
}
