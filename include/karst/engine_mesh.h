// A chunk's blocks and ground as one mesh, in the form that game engines' stock shaders take.
#ifndef KARST_ENGINE_MESH_H
#define KARST_ENGINE_MESH_H

#include "karst/block_mesh.h"
#include "karst/smooth_mesh.h"

/// How an engine's conventions differ from Karst's. Unity needs all three, and Stride the second.
enum {
    /// Z is negated, so that the terrain looks the same there. Negate the Z of the mesh's origin
    /// too, and of every position that you give to or take from the world.
    KARST_ENGINE_LEFT_HANDED = 1 << 0,
    KARST_ENGINE_CLOCKWISE = 1 << 1, ///< Front faces run clockwise on the screen.
    KARST_ENGINE_V_UP = 1 << 2,      ///< V is negated, for textures whose first row is the lowest.
};

/// 40 bytes. Each attribute is a multiple of 4 bytes, and they come in the order that Unity fixes.
typedef struct karst_engine_vertex {
    float position[3];  ///< From the mesh's origin, in voxels.
    int8_t normal[4];   ///< Signed normalised; the fourth is 0.
    uint16_t colour[4]; ///< Unsigned normalised and linear, with alpha.
    float uv[2];        ///< One repeat for each voxel. Ground has its X and Z.
    uint8_t light[4];   ///< Unsigned normalised: red, green and blue lamplight, then the sun.
    /// A block's type, side and occlusion, and 1 if it glows. Ground has its dominant and secondary
    /// materials, their blend, and 255.
    uint8_t surface[4];
} karst_engine_vertex;

/// Indexed triangles: the opaque ones, ground among them, and then the clear ones.
typedef struct karst_engine_mesh {
    const karst_engine_vertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
    karst_clear_counts clear; ///< Of its indices, for karst_pass_range.
    float min[3], max[3];     ///< The bounds of its positions; zeros if it has none.
} karst_engine_mesh;

typedef struct karst_engine_desc {
    uint32_t conventions; ///< KARST_ENGINE_* bits; none by default.
    /// If not 0, the default, colours are shaded by karst_shade in full daylight.
    uint32_t bake_light;
    float occlusion_strength;     ///< For baking: 0 to 1, and 1 by default.
    const karst_palette *palette; ///< Colours ground. Copied; NULL is the default one.
    karst_allocator allocator;
    karst_simd simd;
} karst_engine_desc;

KARST_API karst_engine_desc karst_engine_defaults(void);

/// Working memory. One thread at a time may use it. The mesh it gives points into it, and lasts
/// until its next use.
typedef struct karst_engine_mesher karst_engine_mesher;

/// `desc` may be NULL for the defaults. Fails with KARST_ERROR_ARGUMENT or KARST_ERROR_MEMORY, and
/// then sets `*mesher` to NULL.
KARST_API karst_result karst_engine_mesher_create(const karst_engine_desc *desc,
                                                  karst_engine_mesher **mesher, karst_error *error);

/// Accepts NULL.
KARST_API void karst_engine_mesher_destroy(karst_engine_mesher *mesher);

/// Joins triangles with one origin, such as an event's. Either kind may be NULL. Fails with
/// KARST_ERROR_LIMIT past INT32_MAX vertices or indices. A failure leaves `*mesh` empty and the
/// mesher usable.
KARST_API karst_result karst_mesh_for_engine(karst_engine_mesher *mesher,
                                             const karst_block_triangles *blocks,
                                             const karst_smooth_triangles *ground,
                                             karst_engine_mesh *mesh, karst_error *error);

#endif
