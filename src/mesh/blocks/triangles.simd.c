// Turns quads into vertices and indices, a quad in each lane.
#include "base/simd/octets.h"
#include "base/simd/pairs.h"
#include "mesh/blocks/mesher.h"

typedef uint32_t words __attribute__((vector_size(16)));
_Static_assert(sizeof(karst_block_vertex) == sizeof(uint32_t[8]), "a vertex is an octet");

typedef struct quad_lanes {
    vu32 shapes, faces;
    pairs_u32 lamps;
} quad_lanes;

ALWAYS_INLINE pairs_u32 load_first_pairs(const void *from, size_t count) {
    if (count >= LANES_32) {
        return load_pairs_u32(from);
    }
    uint64_t padded[LANES_32] = {0};
    return load_pairs_u32(memcpy(padded, from, count * sizeof *padded));
}

ALWAYS_INLINE quad_lanes load_quads(const karst_quad_mesh *plain, size_t first, size_t count) {
    const pairs_u32 pairs = load_first_pairs(plain->quads + first, count);
    quad_lanes quads = {.shapes = pairs.first, .faces = pairs.second};
    if (plain->lamps) {
        quads.lamps = load_first_pairs(plain->lamps + first, count);
    }
    return quads;
}

ALWAYS_INLINE vu32 corner_glows(const quad_lanes *quads, uint32_t corner) {
    return (corner < 2 ? quads->lamps.first : quads->lamps.second) >> corner % 2 * 16 & 0xFFF;
}

// What the block table says of quads, as a vertex has it.
typedef struct table_lanes {
    vu32 colours, glows;
} table_lanes;

ALWAYS_INLINE table_lanes look_up_blocks(const quad_lanes *quads, int side,
                                         const karst_block_table *table) {
    vu32 colours = splat_u32(0);
    vu32 glows = splat_u32(0);
#pragma GCC unroll 16
    for (size_t lane = 0; lane < LANES_32; lane++) {
        const karst_block_type *type = &table->types[quads->faces[lane] & 255];
        uint32_t colour;
        memcpy(&colour, &type->colours[side], sizeof colour);
        colours[lane] = colour;
        glows[lane] = type->glow;
    }
    return (table_lanes){colours, (vu32)(glows != 0) & 1 << 24};
}

ALWAYS_INLINE vu32 as_floats(vu32 numbers) {
    return (vu32) __builtin_convertvector((vi32)numbers, vf32);
}

// All ones in the lanes of plants, which only two sides have.
ALWAYS_INLINE vu32 slanted_lanes(const quad_lanes *quads, int side) {
    const bool may_slant = side == KARST_SIDE_NEG_X || side == KARST_SIDE_POS_Z;
    return may_slant ? (vu32)((quads->shapes & KARST_QUAD_SLANTED) != 0) : splat_u32(0);
}

// Writes the vertices of all lanes.
ALWAYS_INLINE void write_vertices(const quad_lanes *quads, table_lanes types, int side,
                                  karst_block_vertex *vertices) {
    const side_frame frame = side_frames[side];
    const vu32 block[3] = {quads->shapes & 63, quads->shapes >> 12 & 63, quads->shapes >> 6 & 63};
    const vu32 width = (quads->shapes >> WIDTH_SHIFT & 63) + 1;
    const vu32 height = (quads->shapes >> HEIGHT_SHIFT & 63) + 1;
    const vu32 slanted = slanted_lanes(quads, side);
    // Each of its two parts is 127 over the root of 2, to the nearest whole number.
    const uint32_t diagonal_normal = side == KARST_SIDE_NEG_X ? 0x5A00A6 : 0x5A005A;
#pragma GCC unroll 4
    for (uint32_t corner = 0; corner < 4; corner++) {
        vu32 fields[8];
        fields[side / 2] =
            as_floats(block[side / 2] + ((uint32_t)side % 2 ^ (slanted & corner & 1)));
        fields[frame.u] = as_floats(block[frame.u] + (width & -(corner & 1)));
        fields[frame.v] = as_floats(block[frame.v] + (height & -(corner >> 1)));
        const uint32_t from_origin = corner ^ frame.mirror;
        const vu32 glows = corner_glows(quads, corner);
        fields[3] = (frame.normal & ~slanted) | (diagonal_normal & slanted);
        fields[4] = (width & -(from_origin & 1)) | (height << 16 & -(from_origin >> 1));
        fields[5] = types.colours;
        fields[6] = (quads->faces & 255) | (uint32_t)side << 8 |
                    (quads->faces << (8 - 2 * corner) & 0x30000) |
                    (quads->faces >> (16 + 4 * corner) & 15) << 24;
        fields[7] = ((glows | glows << 8) & 0x0F000F) | (glows << 4 & 0x000F00) | types.glows;
        store_octets_u32(vertices + corner, 4 * sizeof *vertices, fields);
    }
}

// Occlusion counts most, then sun, then lamps.
ALWAYS_INLINE vi32 darkness(const quad_lanes *quads, uint32_t corner) {
    return (vi32)((quads->faces << (8 - 2 * corner) & 0x30000) |
                  (~quads->faces >> (4 + 4 * corner) & 0xF000) |
                  (corner_glows(quads, corner) ^ 0xFFF));
}

// Whether the diagonal through corners 1 and 2 is the brighter, by the sum of its ends or else by
// its darker end. Two tie only if their ends are shaded alike, and then give the same picture.
ALWAYS_INLINE vi32 is_brighter_across(const quad_lanes *quads) {
    const vi32 ends[4] = {darkness(quads, 0), darkness(quads, 1), darkness(quads, 2),
                          darkness(quads, 3)};
    const vi32 across = ends[1] + ends[2];
    const vi32 along = ends[0] + ends[3];
    // With equal sums, its ends are nearer alike exactly when one lies between the other two.
    const vi32 is_between =
        ((ends[1] > ends[0]) & (ends[1] < ends[3])) | ((ends[1] < ends[0]) & (ends[1] > ends[3]));
    return (across < along) | ((across == along) & is_between);
}

// Cuts along the brighter diagonal, so a scene shades the same whichever way it is turned.
ALWAYS_INLINE void write_indices(const quad_lanes *quads, int side, uint32_t first,
                                 uint32_t *indices) {
    static const words orders[2][2][2] = {
        {{{0, 1, 3, 0}, {3, 2}}, {{0, 1, 2, 1}, {3, 2}}},
        {{{0, 3, 1, 0}, {2, 3}}, {{0, 2, 1, 1}, {2, 3}}},
    };
    const vi32 through_1_and_2 = -is_brighter_across(quads);
    words vertex = first + (words){0};
    for (size_t i = 0; i < LANES_32; i++, vertex += 4, indices += 6) {
        const words *order = orders[side_frames[side].clockwise][through_1_and_2[i]];
        const words head = vertex + order[0];
        const words tail = vertex + order[1];
        memcpy(indices, &head, sizeof head);
        memcpy(indices + 4, &tail, 2 * sizeof *indices);
    }
}

// Each side's last vector writes past its end, and the next side over that.
void KERNEL(make_triangles)(const karst_quad_mesh *plain, const karst_block_table *table,
                            karst_block_vertex *vertices, uint32_t *indices) {
    size_t made = 0;
    for (int32_t pass = 0; pass < KARST_PASS_COUNT; pass++) {
#pragma GCC unroll 6
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            const karst_range range = karst_quad_range(plain, side, pass);
            for (size_t i = 0, at = made; i < range.count; i += LANES_32, at += LANES_32) {
                const quad_lanes quads = load_quads(plain, range.first + i, range.count - i);
                write_vertices(&quads, look_up_blocks(&quads, side, table), side,
                               vertices + 4 * at);
                write_indices(&quads, side, (uint32_t)(4 * at), indices + 6 * at);
            }
            made += range.count;
        }
    }
}
