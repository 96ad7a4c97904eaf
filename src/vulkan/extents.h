// Checks the meshes of an event, so that no shader reads past their ends, and finds their bounds.
#ifndef KARST_VULKAN_EXTENTS_H
#define KARST_VULKAN_EXTENTS_H

#include "karst/far_mesh.h"
#include "karst/smooth_mesh.h"

// In voxels from the mesh's origin.
typedef struct mesh_bounds {
    float low[3], high[3];
} mesh_bounds;

// Quads sorted by side, as packed and far meshes have them.
typedef struct quad_extents {
    uint32_t side_starts[KARST_SIDE_COUNT + 1];
    mesh_bounds sides[KARST_SIDE_COUNT];
    mesh_bounds whole;
} quad_extents;

karst_result karst_packed_extents(const karst_quad_mesh *packed, quad_extents *extents,
                                  karst_error *error);
karst_result karst_far_extents(const karst_far_mesh *far_mesh, quad_extents *extents,
                               karst_error *error);
karst_result karst_smooth_extents(const karst_smooth_triangles *smooth, mesh_bounds *bounds,
                                  karst_error *error);

#endif
