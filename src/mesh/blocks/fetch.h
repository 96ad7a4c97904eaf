// A packed mesh is shaded after all sides are merged. Its blocks and light are asked for in order,
// a few lines at each step of that work, since processors drop requests that come too fast.
#ifndef KARST_MESH_BLOCKS_FETCH_H
#define KARST_MESH_BLOCKS_FETCH_H

#include "base/simd/byte_rows.h"
#include "mesh/blocks/mesher.h"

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
    enum { LINE = 64, STEP = VECTOR_BYTES < LINE ? LINE : 2 * LINE };
    if (ahead->next < ahead->limit) {
        for (size_t line = 0; line < STEP; line += LINE) {
            prefetch_beyond(ahead->blocks, ahead->next + line);
            prefetch_beyond(ahead->sun, ahead->next + ahead->next / 16 + line);
        }
        ahead->next += STEP;
    }
}

#endif
