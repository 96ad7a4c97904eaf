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

// Puts the quads of its last mesh in full sun if they lie wholly at or under a height in notches.
void karst_far_light_below(karst_far_mesher *mesher, const karst_far_mesh *mesh, int64_t height);

// The sea's surface over a chunk.
typedef struct far_sea {
    uint64_t rows[KARST_CHUNK_SIZE]; // Bit x of rows[z]: it covers that cell.
    int32_t notch;                   // Its height over the chunk's floor.
    karst_block block;
} far_sea;

// Adds it to the mesher's last mesh, or to an empty one, and clears its rows. False if memory runs
// out.
bool karst_far_add_sea(karst_far_mesher *mesher, far_sea *sea, karst_far_mesh *mesh);

// The sea's face on one side of a map, within a chunk.
typedef struct far_sea_wall {
    int32_t side;
    int32_t depth;                     // Of its plane, in cells from the chunk's lowest corner.
    int32_t top;                       // In notches over the chunk's floor.
    int32_t heights[KARST_CHUNK_SIZE]; // Notches from there down to the bed, for each cell along U.
    karst_block block;
} far_sea_wall;

// Adds it in the same way.
bool karst_far_add_sea_wall(karst_far_mesher *mesher, const far_sea_wall *face,
                            karst_far_mesh *mesh);

// Takes a level of sun from the quads of its last mesh for each voxel that they lie under a height,
// but not from walls that face out of a box's columns. Both are measured from the mesh's origin.
void karst_far_dim_under_sea(karst_far_mesher *mesher, const karst_far_mesh *mesh, int64_t height,
                             karst_box columns);

// Both give false if memory runs out. Their cells have a sky.
DECLARE_KERNEL(bool, mesh_far_body, karst_far_mesher *mesher, const karst_far_cells *cells,
               int32_t level, karst_far_mesh *mesh);
DECLARE_KERNEL(bool, mesh_far_seam, karst_far_mesher *mesher, const karst_far_seam *seam,
               karst_far_mesh *mesh);

DECLARE_KERNEL(void, raise_far_sky, int32_t *sky, const karst_block *blocks, karst_int3 size,
               int32_t bottom);

#endif
