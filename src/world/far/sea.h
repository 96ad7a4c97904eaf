// The sea at coarse levels. Its surface belongs to the chunk that holds its highest voxels, as it
// does at full detail, so the leaves of any tree cover it once.
#ifndef KARST_WORLD_FAR_SEA_H
#define KARST_WORLD_FAR_SEA_H

#include "mesh/far/mesher.h"
#include "world/far/stack.h"

// In voxels. The map's ceiling cuts a sea off.
static inline int32_t sea_height(const karst_world_desc *desc) {
    return min_i32(desc->generator.sea.height, desc->map.max.y);
}

static inline bool has_sea(const karst_world_desc *desc) {
    return desc->generator.sea.block && sea_height(desc) > desc->map.min.y;
}

static inline bool sea_casts_shadow(const karst_world_desc *desc) {
    return has_sea(desc) && meshes_are_lit(desc) &&
           has_role(desc->blocks, desc->generator.sea.block, BITS_CASTS_SHADOW);
}

static inline bool holds_sea_surface(const karst_world_desc *desc, int32_t level, int32_t chunk_y) {
    return has_sea(desc) && chunk_of((sea_height(desc) - 1) >> level) == chunk_y;
}

// Finds the cells of such a chunk where the terrain lies under the surface. The coarse stack must
// have reached the chunk.
karst_result karst_find_sea(const far_job *far, karst_int3 chunk, far_sea *sea);

#endif
