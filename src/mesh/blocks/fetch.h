// Where the blocks and the light of faces lie, and asking for them before they are needed.
#ifndef KARST_MESH_BLOCKS_FETCH_H
#define KARST_MESH_BLOCKS_FETCH_H

#include "base/simd/byte_rows.h"
#include "mesh/blocks/mesher.h"

enum { BATCH = 256 };

// The cell of light in front of a side of block 0.
static inline ptrdiff_t first_light_in_front(int side) {
    const int outward = is_x_side(side) ? 1 : is_wall(side) ? LIGHT_ROW : LIGHT_SLAB;
    return karst_light_index(0, 0, 0) + (side & 1 ? outward : -outward);
}

// From that cell to those in front of other blocks.
ALWAYS_INLINE void find_light_offsets(uint32_t *offsets, const uint32_t *indices, size_t count) {
    for (size_t i = 0; i < count; i += LANES_32) {
        const vu32 index = load_u32(indices + i);
        store_u32(offsets + i, index + (index >> 6) * (LIGHT_ROW - 64) +
                                   (index >> 12) * (LIGHT_SLAB - 64 * LIGHT_ROW));
    }
}

// A packed mesh is shaded after all sides are merged. Its blocks and sun are asked for in order, a
// few lines at each step of that work, since processors drop requests that come too fast.
typedef struct prefetcher {
    const uint8_t *blocks, *sun;
    size_t next, limit; // Indices of blocks.
} prefetcher;

// Goes on from `asked`, until it is some slabs above the cell that shading has reached.
static inline prefetcher prefetcher_at(const karst_block_mesher *mesher, size_t cell) {
    enum { AHEAD = 18 * KARST_CHUNK_AREA };
    const uint8_t *blocks = mesher->input.blocks;
    return (prefetcher){blocks, mesher->light.sun ? mesher->light.sun : blocks, mesher->asked,
                        cell + AHEAD < KARST_CHUNK_VOLUME ? cell + AHEAD : KARST_CHUNK_VOLUME};
}

// Slabs of light are a sixteenth larger than those of blocks.
ALWAYS_INLINE void prefetch_step(prefetcher *ahead) {
    enum { STEP = VECTOR_BYTES < CACHE_LINE ? CACHE_LINE : 2 * CACHE_LINE };
    if (ahead->next < ahead->limit) {
        for (size_t line = 0; line < STEP; line += CACHE_LINE) {
            prefetch_beyond(ahead->blocks, ahead->next + line);
            prefetch_beyond(ahead->sun, ahead->next + ahead->next / 16 + line);
        }
        ahead->next += STEP;
    }
}

#endif
