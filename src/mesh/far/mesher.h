// The far mesher's working memory. Chunks and seams alike list pieces, each the face of one cell or
// a part of it, stack them along V as they come, and widen the stacks along U at the end.
#ifndef KARST_MESH_FAR_MESHER_H
#define KARST_MESH_FAR_MESHER_H

#include "base/dispatch.h"
#include "karst/far_mesh.h"

enum {
    SEAM_SIZE = 2 * KARST_CHUNK_SIZE,
    SEAM_VOLUME = 2 * SEAM_SIZE * (SEAM_SIZE + 1),
    SPARE_BYTES = 64, // For vectors that run past the end of an array.
    // No two places on the ground plan of a chunk, or of a seam's wall, share a slot.
    STACK_PITCH = KARST_CHUNK_SIZE + 1,
    STACK_SLOTS = (SEAM_SIZE + 1) * (STACK_PITCH + 1),
};

// The quads of one side, merged along V.
typedef struct stacks {
    karst_far_quad *quads;
    uint32_t count;
    uint32_t latest[STACK_SLOTS]; // The quad that a piece in each slot may extend; perhaps stale.
} stacks;

struct karst_far_mesher {
    karst_allocator allocator;
    karst_simd simd;
    stacks sides[KARST_SIDE_COUNT];
    karst_far_quad *quads;
    karst_block_vertex *vertices;
    uint32_t *indices;

    uint32_t latest_run[KARST_CELL_NOTCHES][SEAM_SIZE + 1]; // Like `latest`, along U.
    karst_far_quad pieces[2 * KARST_CHUNK_AREA];
    // How many notches cells fill: a ring of a chunk's slices, or a seam's two slabs.
    uint8_t notches[3][SEAM_VOLUME + SPARE_BYTES];
    int32_t skies[2][SEAM_SIZE * SEAM_SIZE]; // For cells that come without one.
};

// Both give false if memory runs out. Their cells have a sky.
DECLARE_KERNEL(bool, mesh_far_body, karst_far_mesher *mesher, const karst_far_cells *cells,
               int32_t level, karst_far_mesh *mesh);
DECLARE_KERNEL(bool, mesh_far_seam, karst_far_mesher *mesher, const karst_far_seam *seam,
               karst_far_mesh *mesh);

DECLARE_KERNEL(void, raise_far_sky, int32_t *sky, const karst_block *blocks, karst_int3 size,
               int32_t bottom);

// Raises the size.x * size.z heights of `sky` over a box of cells whose lowest are at `bottom`.
// Start them at INT32_MIN, and add boxes in any order.
void karst_far_sky_add(int32_t *sky, const karst_block *blocks, karst_int3 size, int32_t bottom,
                       karst_simd simd);

#endif
