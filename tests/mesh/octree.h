// Ground whose levels of detail disagree, and random octrees over it.
#ifndef MESH_OCTREE_H
#define MESH_OCTREE_H

#include "ground.h"
#include "twins/closure.h"

enum { TOP_LEVEL = 4 };

// Air, but for a lump of ground that differs from level to level.
typedef struct lump {
    uint64_t seed;
    karst_int3 centre;
    bool is_white_noise; // Otherwise it is a lumpy ball.
} lump;

// Its centre is near a face, an edge or a corner of chunks of any level.
lump random_lump(uint64_t seed, bool is_white_noise);

// The lump's samples in a box, which counts steps of 2^level from `origin`. Free them.
karst_ground *lump_samples(const lump *ground, karst_int3 origin, int32_t level, karst_box box);

// Makes a chunk's mesh, which lasts until the next call.
typedef karst_smooth_triangles body_mesher(void *context, const karst_ground_input *input);

typedef struct octree_meshes {
    closure all;
    // Seams that have triangles, by the levels from their fine side to the chunk across them.
    uint32_t jumps[TOP_LEVEL + 1];
} octree_meshes;

// Splits the chunks around the lump at random, and adds the meshes and seams that a world would
// show. With no `mesh_body`, the processor makes them all.
void mesh_octree(const lump *ground, body_mesher *mesh_body, void *context, octree_meshes *meshes);

#endif
