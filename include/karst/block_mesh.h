// Greedy meshes of one chunk of blocks, with no world needed.
//
// A face is drawn unless the block in front of it hides faces, or is clear in the same way as its
// own. Each side has two axes, U and V:
//
//     sides   U  V
//     -X +X   Z  Y
//     -Y +Y   X  Z
//     -Z +Z   X  Y
//
// and a face's corner number is 1 at its high U, plus 2 at its high V.
#ifndef KARST_BLOCK_MESH_H
#define KARST_BLOCK_MESH_H

#include "karst/shading.h"

/// The look of one face. Bits 0-7: its block. Bits 8-15: two bits of occlusion for each corner.
/// Bits 16-31: four bits of sunlight for each corner.
typedef uint32_t karst_face;

static inline karst_block karst_face_block(karst_face face) {
    return (karst_block)(face & 255);
}

/// How many of the three cells that share the corner with the cell in front hide faces, 0 to 3.
/// The two that touch the front cell count as 3, since they wall the third off.
static inline uint32_t karst_face_occlusion(karst_face face, uint32_t corner) {
    return face >> (8 + 2 * corner) & 3;
}

/// The brightest of the cell in front and those three, leaving out one that is walled off.
static inline uint32_t karst_face_sun(karst_face face, uint32_t corner) {
    return face >> (16 + 4 * corner) & 15;
}

/// The lamplight on one face: a karst_glow for each corner, in sixteen bits each.
typedef uint64_t karst_face_lamps;

/// Each colour is the brightest among the same cells as for the sun.
static inline karst_glow karst_face_glow(karst_face_lamps lamps, uint32_t corner) {
    return (karst_glow)(lamps >> 16 * corner);
}

/// One of a plant's two quads, which are listed under sides -X and +Z and are one face each. Its
/// edge at low U lies on that side of the block, and its edge at high U on the opposite side.
#define KARST_QUAD_SLANTED (1u << 30)

/// A rectangle of faces.
typedef struct karst_quad {
    /// Six bits each, from bit 0: X, Z and Y of the block at its lowest corner, which together are
    /// that block's index; then its extent less one along U, and along V. Bit 30 is
    /// KARST_QUAD_SLANTED.
    uint32_t shape;
    /// In a packed mesh, the index of its first face: the one at (u, v) is v * width + u further.
    /// In a plain mesh, the karst_face that all of its faces share.
    uint32_t face;
} karst_quad;

static inline karst_int3 karst_quad_block(karst_quad quad) {
    const karst_int3 block = {(int32_t)(quad.shape & 63), (int32_t)(quad.shape >> 12 & 63),
                              (int32_t)(quad.shape >> 6 & 63)};
    return block;
}

static inline uint32_t karst_quad_width(karst_quad quad) {
    return (quad.shape >> 18 & 63) + 1;
}

static inline uint32_t karst_quad_height(karst_quad quad) {
    return (quad.shape >> 24 & 63) + 1;
}

/// How geometry is drawn. Draw the passes in this order.
enum {
    KARST_PASS_OPAQUE,      ///< From the front only.
    KARST_PASS_CUT_OUT,     ///< Leaves and plants: from both sides, where alpha is a half or more.
    KARST_PASS_TRANSLUCENT, ///< Glass and liquids: from both sides, blended, writing no depth.
    KARST_PASS_COUNT,
};

/// A list of quads or indices ends with this many that are cut out, then this many that are
/// translucent. Those before them are opaque.
typedef struct karst_clear_counts {
    uint32_t cut_out;
    uint32_t translucent;
} karst_clear_counts;

typedef struct karst_range {
    uint32_t first;
    uint32_t count;
} karst_range;

/// The items of one pass, in a list that runs from `first` up to `end`. Like the functions that use
/// it, it gives none for an unknown pass or side, or for NULL.
static inline karst_range karst_pass_range(uint32_t first, uint32_t end, karst_clear_counts clear,
                                           int32_t pass) {
    const uint32_t translucent = end - clear.translucent;
    const uint32_t cut_out = translucent - clear.cut_out;
    const karst_range ranges[KARST_PASS_COUNT + 1] = {{first, cut_out - first},
                                                      {cut_out, clear.cut_out},
                                                      {translucent, clear.translucent},
                                                      {0, 0}};
    return ranges[pass >= 0 && pass < KARST_PASS_COUNT ? pass : KARST_PASS_COUNT];
}

/// Quads sorted by side: those of side s are quads[side_starts[s]] up to quads[side_starts[s + 1]].
typedef struct karst_quad_mesh {
    const karst_quad *quads;
    const karst_face *faces; ///< NULL in a plain mesh, and perhaps in an empty one.
    /// One for each face of a packed mesh, or each quad of a plain one. NULL if all would be 0.
    const karst_face_lamps *lamps;
    uint32_t quad_count;
    uint32_t face_count;
    uint32_t side_starts[KARST_SIDE_COUNT + 1];
    karst_clear_counts clear[KARST_SIDE_COUNT]; ///< Of each side's quads.
} karst_quad_mesh;

static inline karst_range karst_quad_range(const karst_quad_mesh *mesh, int32_t side,
                                           int32_t pass) {
    const karst_range none = {0, 0};
    return mesh && side >= 0 && side < KARST_SIDE_COUNT
               ? karst_pass_range(mesh->side_starts[side], mesh->side_starts[side + 1],
                                  mesh->clear[side], pass)
               : none;
}

/// 32 bytes of attributes that any engine takes.
typedef struct karst_block_vertex {
    float position[3]; ///< From the chunk's lowest corner, in voxels.
    int8_t normal[4];  ///< Signed normalised; the fourth is 0.
    uint16_t uv[2];    ///< Whole repeats, one per voxel; unmirrored, and V runs down on walls.
    karst_rgba colour; ///< The side's colour in the block table.
    uint8_t block;
    uint8_t side;
    uint8_t occlusion;                 ///< 0 (open) to 3.
    uint8_t sun;                       ///< 0 to 15.
    uint8_t lamps[KARST_COLOUR_COUNT]; ///< 0 to 15 each.
    uint8_t glows; ///< 1 if the block is a lamp, to be drawn at full brightness; else 0.
} karst_block_vertex;

/// Indexed triangles, counter-clockwise from outside: four vertices and six indices for each quad.
typedef struct karst_block_triangles {
    const karst_block_vertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
    karst_clear_counts clear; ///< Of its indices.
} karst_block_triangles;

/// The indices of one pass.
static inline karst_range karst_index_range(const karst_block_triangles *triangles, int32_t pass) {
    const karst_range none = {0, 0};
    return triangles ? karst_pass_range(0, triangles->index_count, triangles->clear, pass) : none;
}

/// What a plain mesh bakes. What it leaves out reads as no occlusion and full sun, and merges more.
enum {
    KARST_SHADE_OCCLUSION = 1 << 0,
    KARST_SHADE_LIGHT = 1 << 1,
};

/// The clear blocks in and around a chunk: the bits of each KARST_BLOCK_CLEAR flag, by
/// karst_neighbour_index.
typedef struct karst_clear_input {
    const karst_bits *cut_out[KARST_NEIGHBOURHOOD];
    const karst_bits *translucent[KARST_NEIGHBOURHOOD];
    const karst_bits *liquid[KARST_NEIGHBOURHOOD];
    const karst_bits *plants; ///< The chunk's own.
    /// Solid smooth ground, with or without the blocks that stop light. A liquid has no wall or
    /// floor in it or towards it, and its open surface reaches one voxel further into it.
    const karst_bits *ground[KARST_NEIGHBOURHOOD];
    karst_block shore; ///< The block of that surface, where the voxel has none.
} karst_clear_input;

/// All that a chunk's mesh depends on.
typedef struct karst_block_input {
    const karst_block *blocks;                          ///< KARST_CHUNK_VOLUME of them.
    const karst_bits *filled;                           ///< Those that are not air.
    const karst_bits *hides_faces[KARST_NEIGHBOURHOOD]; ///< By karst_neighbour_index.
    const karst_light *light;                           ///< NULL is full sun.
    const karst_clear_input *clear; ///< NULL meshes every block as an opaque cube.
} karst_block_input;

/// Working memory for meshing. One thread at a time may use it. The meshes it gives point into it:
/// quads last until it next makes quads, and triangles until it next makes triangles. A call that
/// fails gives an empty mesh and leaves the mesher usable.
typedef struct karst_block_mesher karst_block_mesher;

/// `allocator` is copied, and may be NULL.
KARST_API karst_result karst_block_mesher_create(const karst_allocator *allocator, karst_simd simd,
                                                 karst_block_mesher **mesher, karst_error *error);

/// Accepts NULL.
KARST_API void karst_block_mesher_destroy(karst_block_mesher *mesher);

/// Makes a packed mesh: quads merged on geometry alone, and a record for each face under them.
KARST_API karst_result karst_mesh_packed(karst_block_mesher *mesher, const karst_block_input *input,
                                         karst_quad_mesh *mesh, karst_error *error);

/// Makes a plain mesh: quads merged only where faces look the same. `shading` is KARST_SHADE_*
/// bits.
KARST_API karst_result karst_mesh_plain(karst_block_mesher *mesher, const karst_block_input *input,
                                        uint32_t shading, karst_quad_mesh *mesh,
                                        karst_error *error);

/// Turns a plain mesh into triangles. `table` may be NULL for the default one.
KARST_API karst_result karst_mesh_triangles(karst_block_mesher *mesher,
                                            const karst_quad_mesh *plain,
                                            const karst_block_table *table,
                                            karst_block_triangles *triangles, karst_error *error);

#endif
