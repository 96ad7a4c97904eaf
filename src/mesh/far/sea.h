// Adding the surface and the walls of the sea to a far mesh.
#ifndef KARST_MESH_FAR_SEA_H
#define KARST_MESH_FAR_SEA_H

#include "karst/far_mesh.h"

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

#endif
