// The sea at coarse levels. Its surface belongs to the chunk that holds its highest voxels, as it
// does at full detail, so the leaves of any tree cover it once.
#ifndef KARST_WORLD_FAR_SEA_H
#define KARST_WORLD_FAR_SEA_H

#include "mesh/far/sea.h"
#include "world/far/stack.h"

// In voxels, and within the map, whose ceiling cuts a sea off.
static inline int32_t sea_height(const karst_world_desc *desc) {
    return clamp_i32(desc->generator.sea.height, desc->map.min.y, desc->map.max.y);
}

static inline bool has_sea(const karst_world_desc *desc) {
    return desc->generator.sea.block && sea_height(desc) > desc->map.min.y;
}

static inline bool sea_casts_shadow(const karst_world_desc *desc) {
    return has_sea(desc) && meshes_are_lit(desc) &&
           has_role(desc->blocks, desc->generator.sea.block, BITS_CASTS_SHADOW);
}

// Whether a chunk may hold some of the sea's surface or walls.
bool karst_may_show_sea(const karst_world_desc *desc, int32_t level, karst_int3 chunk);

// Adds those to the last mesh of the job's mesher, or to an empty one. The coarse stack must have
// reached the chunk.
karst_result karst_mesh_sea(const far_job *far, karst_int3 chunk, karst_far_mesh *mesh);

// Whether a chunk touches that side of the map under sea level.
bool karst_may_have_sea_wall(const karst_world_desc *desc, int32_t level, karst_int3 chunk,
                             int32_t side);

// Finds the sea's wall on such a side.
karst_result karst_find_sea_wall(const far_job *far, karst_int3 chunk, int32_t side,
                                 far_sea_wall *found);

#endif
