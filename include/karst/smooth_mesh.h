// Marching cubes on the processor, with no world needed.
//
// A cell lies between eight samples. Each edge from a solid sample to an open one has one vertex,
// placed by linear interpolation, whose normal follows the gradient of the density; where that
// would point into the ground, as in a thin sheet, it is turned towards the edge's open end.
// The solid samples among the 3x3x3 around the nearer end give the vertex its materials.
#ifndef KARST_SMOOTH_MESH_H
#define KARST_SMOOTH_MESH_H

#include "karst/grid.h"
#include "karst/light.h"

/// 24 bytes of attributes that any engine takes. To colour it, mix its two materials' colours at
/// each vertex, and interpolate the result across the triangle.
typedef struct karst_smooth_vertex {
    float position[3]; ///< In voxels, from the lowest corner of the chunk or the grid's origin.
    int16_t normal[3]; ///< Signed normalised and of unit length.
    karst_glow lamps;  ///< The lamplight at the open end of its edge.
    uint8_t dominant;  ///< The commonest material around it; of equals, the highest.
    uint8_t secondary; ///< The next; the dominant one again if there is no other.
    uint8_t blend;     ///< The secondary material's share of the two, of 255: 128 at most.
    uint8_t sun;       ///< 0 to 15: the light at the open end of its edge; 15 outside the map.
} karst_smooth_vertex;

/// Indexed triangles, counter-clockwise from the open side.
typedef struct karst_smooth_triangles {
    const karst_smooth_vertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
} karst_smooth_triangles;

/// All that a chunk's smooth mesh depends on. The chunk has the cells between samples 0 and 64, and
/// sample i stands at i * 2^level + 0.5.
///
/// A vertex lies a multiple of 2^-13 of a step along its edge, which a float holds exactly. So once
/// origins are added in double, meshes from any device weld with no tolerance.
typedef struct karst_ground_input {
    const karst_ground *samples; ///< KARST_GROUND_VOLUME of them.
    karst_light light;           ///< A cell of it for each sample, at any level.
    float iso;
    int32_t level; ///< Of detail, from 0 to KARST_LEVEL_LIMIT.
} karst_ground_input;

/// Working memory for meshing. One thread at a time may use it. The mesh it gives points into it,
/// and lasts until its next use.
typedef struct karst_smooth_mesher karst_smooth_mesher;

/// `allocator` is copied, and may be NULL. Fails with KARST_ERROR_ARGUMENT or KARST_ERROR_MEMORY,
/// and then sets `*mesher` to NULL.
KARST_API karst_result karst_smooth_mesher_create(const karst_allocator *allocator, karst_simd simd,
                                                  karst_smooth_mesher **mesher, karst_error *error);

/// Accepts NULL.
KARST_API void karst_smooth_mesher_destroy(karst_smooth_mesher *mesher);

/// Meshes a chunk's ground. Fails with KARST_ERROR_ARGUMENT or KARST_ERROR_MEMORY, which leaves
/// `*mesh` empty and the mesher usable. The arrays of an empty mesh may be NULL.
KARST_API karst_result karst_mesh_ground(karst_smooth_mesher *mesher,
                                         const karst_ground_input *input,
                                         karst_smooth_triangles *mesh, karst_error *error);

/// The most samples at one height of a grid that is meshed.
#define KARST_GRID_LAYER_LIMIT (1 << 27)

/// Meshes every cell of a grid, in full sun. Sample i along an axis stands at i * step + 0.5.
/// The mesh is open where solid ground reaches a face of the grid; beyond a face, normals and
/// materials take the nearest sample. A grid that is one sample thin has no cells.
/// Fails as karst_mesh_ground does, and with KARST_ERROR_LIMIT if the grid is past either limit
/// or its mesh would have more than UINT32_MAX indices.
KARST_API karst_result karst_mesh_grid(karst_smooth_mesher *mesher, const karst_grid *grid,
                                       float iso, karst_smooth_triangles *mesh, karst_error *error);

#endif
