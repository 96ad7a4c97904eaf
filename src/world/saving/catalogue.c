#include "world/saving/catalogue.h"

#include "base/memory.h"
#include "world/saving/reading.h"

enum { ALL_LAYERS = (1 << LAYERS) - 1 };

packed_layers karst_summarised(uint32_t summary) {
    return (packed_layers){.layers = summary & ALL_LAYERS,
                           .digest_levels = summary >> SUMMARY_LEVELS_SHIFT};
}

static int compare_places(karst_int3 a, karst_int3 b) {
    const int x = (a.x > b.x) - (a.x < b.x), z = (a.z > b.z) - (a.z < b.z);
    return x ? x : z ? z : (a.y > b.y) - (a.y < b.y);
}

static int compare_chunks(const void *a, const void *b) {
    return compare_places(((const karst_stored_chunk *)a)->chunk,
                          ((const karst_stored_chunk *)b)->chunk);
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

// The first chunk from `low` on that does not come before a place.
static size_t first_from(const catalogue *stored, size_t low, karst_int3 place) {
    for (size_t high = stored->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (compare_places(stored->chunks[middle].chunk, place) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

karst_stored_chunk *karst_catalogue_next(const catalogue *stored, karst_box box, size_t *cursor) {
    while (*cursor < stored->count && stored->chunks[*cursor].chunk.x < box.max.x) {
        karst_stored_chunk *next = &stored->chunks[(*cursor)++];
        const karst_int3 at = next->chunk;
        if (at.x < box.min.x || at.z < box.min.z || at.z >= box.max.z) {
            const int32_t x = max_i32(box.min.x, at.x + (at.z >= box.min.z));
            *cursor = first_from(stored, *cursor, (karst_int3){x, box.min.y, box.min.z});
        } else if (next->summary && box_holds(box, at)) {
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
