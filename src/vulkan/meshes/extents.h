// Checks the meshes of an event, so that no shader reads past their ends, and finds their bounds.
#ifndef KARST_VULKAN_EXTENTS_H
#define KARST_VULKAN_EXTENTS_H

#include "karst/far_mesh.h"
#include "karst/smooth_mesh.h"

// In voxels from the mesh's origin.
typedef struct mesh_bounds {
    float low[3], high[3];
} mesh_bounds;

// The passes of block_mesh.h, with plants apart from the cubes that are cut out.
typedef enum quad_group {
    GROUP_OPAQUE,
    GROUP_CUT_OUT,
    GROUP_PLANTS,
    GROUP_TRANSLUCENT,
    GROUP_COUNT
} quad_group;

typedef struct group_extents {
    uint32_t used_sides; // A bit for each.
    mesh_bounds whole;
    karst_range quads[KARST_SIDE_COUNT];
    mesh_bounds sides[KARST_SIDE_COUNT];
} group_extents;

typedef struct quad_extents {
    uint32_t count;
    group_extents groups[GROUP_COUNT];
} quad_extents;

// The tops of a mesh's water.
typedef struct water_extents {
    float height; // Of the highest, or -INFINITY.
    float area;   // Of those that are that high, in square voxels.
} water_extents;

// The meshes must have passed the checks below. `is_water` has an entry for each block.
water_extents karst_packed_water(const karst_quad_mesh *packed, const bool *is_water);
water_extents karst_far_water(const karst_far_mesh *far_mesh);

// `ground` may be NULL.
mesh_bounds karst_whole_bounds(const quad_extents *quads, const mesh_bounds *ground);

// `extents` starts as all zeros.
karst_result karst_packed_extents(const karst_quad_mesh *packed, quad_extents *extents,
                                  karst_error *error);
karst_result karst_far_extents(const karst_far_mesh *far_mesh, quad_extents *extents,
                               karst_error *error);
karst_result karst_smooth_extents(const karst_smooth_triangles *smooth, mesh_bounds *bounds,
                                  karst_error *error);

#endif
