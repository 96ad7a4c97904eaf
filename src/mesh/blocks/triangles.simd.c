// Turns quads into vertices and indices. A vertex is a vector of four lanes on any processor, and
// two words.
#include "base/simd/byte_rows.h"
#include "base/simd/pairs.h"
#include "mesh/blocks/mesher.h"

typedef float floats __attribute__((vector_size(16)));
typedef int32_t ints __attribute__((vector_size(16)));
typedef uint32_t words __attribute__((vector_size(16)));
_Static_assert(sizeof(karst_block_vertex) == 2 * sizeof(words), "a vertex has no padding");

typedef struct side_frame {
    floats u, v;     // The axes.
    floats plane;    // From a block's lowest corner to its face.
    uint32_t normal; // As a vertex has it.
    uint32_t mirror; // Which corner has the texture's origin.
    bool clockwise;  // Seen from outside, corners 0, 1 and 3 turn that way.
} side_frame;

static const side_frame frames[KARST_SIDE_COUNT] = {
    [KARST_SIDE_NEG_X] = {{0, 0, 1}, {0, 1, 0}, {0, 0, 0}, 0x000081, 2, false},
    [KARST_SIDE_POS_X] = {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}, 0x00007F, 3, true},
    [KARST_SIDE_NEG_Y] = {{1, 0, 0}, {0, 0, 1}, {0, 0, 0}, 0x008100, 2, false},
    [KARST_SIDE_POS_Y] = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}, 0x007F00, 0, true},
    [KARST_SIDE_NEG_Z] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 0}, 0x810000, 3, true},
    [KARST_SIDE_POS_Z] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 0x7F0000, 2, false},
};

// Each lane gets the six bits of `shape` that are worth `units`. Dividing stands in for a shift by
// lane, which SSE2 lacks, and is exact.
ALWAYS_INLINE floats shape_fields(uint32_t shape, ints units) {
    return __builtin_convertvector((int32_t)shape & units * 63, floats) *
           (1 / __builtin_convertvector(units, floats));
}

// A byte for each colour.
ALWAYS_INLINE uint32_t lamp_levels(uint32_t glow) {
    return ((glow | glow << 8) & 0x0F000F) | (glow << 4 & 0x000F00);
}

ALWAYS_INLINE void write_vertices(karst_quad quad, karst_face_lamps lamps, int side,
                                  const karst_block_table *table, karst_block_vertex *vertices) {
    const side_frame *frame = &frames[side];
    const floats block =
        shape_fields(quad.shape, (ints){1, 1 << 12, 1 << 6, 1}) * (floats){1, 1, 1, 0};
    const floats size =
        shape_fields(quad.shape, (ints){1 << WIDTH_SHIFT, 1 << HEIGHT_SHIFT, 1, 1}) + 1;
    const floats origin = block + frame->plane;
    const floats right = origin + frame->u * size[0];
    const floats up = frame->v * size[1];
    const floats positions[4] = {origin, right, origin + up, right + up};
    const karst_block_type *type = &table->types[karst_face_block(quad.face)];
    uint32_t colour;
    memcpy(&colour, &type->colours[side], sizeof colour);
    const uint64_t surface =
        karst_quad_width(quad) | karst_quad_height(quad) << 16 | (uint64_t)colour << 32;
    const uint64_t look =
        karst_face_block(quad.face) | (uint32_t)side << 8 | (uint64_t)(type->glow != 0) << 56;
#pragma GCC unroll 4
    for (uint32_t corner = 0; corner < 4; corner++) {
        const uint32_t from_origin = corner ^ frame->mirror;
        const words position = (words)positions[corner] | (words){0, 0, 0, frame->normal};
        const uint64_t at_zero =
            (from_origin & 1 ? 0 : 0xFFFF) | (from_origin & 2 ? 0 : 0xFFFF0000);
        const uint64_t mapped = surface & ~at_zero;
        const uint64_t shaded = look | karst_face_occlusion(quad.face, corner) << 16 |
                                karst_face_sun(quad.face, corner) << 24 |
                                (uint64_t)lamp_levels(karst_face_glow(lamps, corner)) << 32;
        uint8_t *vertex = (uint8_t *)(vertices + corner);
        memcpy(vertex, &position, sizeof position);
        memcpy(vertex + offsetof(karst_block_vertex, uv), &mapped, sizeof mapped);
        memcpy(vertex + offsetof(karst_block_vertex, block), &shaded, sizeof shaded);
    }
}

// What a vector's worth of quads look like.
typedef struct quad_looks {
    vu32 faces;
    pairs_u32 lamps;
} quad_looks;

ALWAYS_INLINE pairs_u32 load_first_pairs(const void *from, size_t count) {
    uint64_t padded[LANES_32] = {0};
    return load_pairs_u32(count < LANES_32 ? memcpy(padded, from, count * sizeof *padded) : from);
}

// Occlusion counts most, then sun, then lamps.
ALWAYS_INLINE vi32 darkness(quad_looks looks, int corner) {
    const vu32 glows = (corner < 2 ? looks.lamps.first : looks.lamps.second) >> corner % 2 * 16;
    return (vi32)((looks.faces << (8 - 2 * corner) & 0x30000) |
                  (~looks.faces >> (4 + 4 * corner) & 0xF000) | (~glows & 0xFFF));
}

// Whether the diagonal through corners 1 and 2 is the brighter, by the sum of its ends or else by
// its darker end. Two tie only if their ends are shaded alike, and then give the same picture.
ALWAYS_INLINE vi32 is_brighter_across(quad_looks looks) {
    const vi32 ends[4] = {darkness(looks, 0), darkness(looks, 1), darkness(looks, 2),
                          darkness(looks, 3)};
    const vi32 across = ends[1] + ends[2];
    const vi32 along = ends[0] + ends[3];
    // With equal sums, its ends are nearer alike exactly when one lies between the other two.
    const vi32 is_between =
        ((ends[1] > ends[0]) & (ends[1] < ends[3])) | ((ends[1] < ends[0]) & (ends[1] > ends[3]));
    return (across < along) | ((across == along) & is_between);
}

// Cuts along the brighter diagonal, so a scene shades the same whichever way it is turned.
ALWAYS_INLINE void write_indices(quad_looks looks, size_t count, int side, uint32_t first,
                                 uint32_t *indices) {
    static const words orders[2][2][2] = {
        {{{0, 1, 3, 0}, {3, 2}}, {{0, 1, 2, 1}, {3, 2}}},
        {{{0, 3, 1, 0}, {2, 3}}, {{0, 2, 1, 1}, {2, 3}}},
    };
    const vi32 through_1_and_2 = -is_brighter_across(looks);
    words vertex = first + (words){0};
    for (size_t i = 0; i < count; i++, vertex += 4, indices += 6) {
        const words *order = orders[frames[side].clockwise][through_1_and_2[i]];
        const words head = vertex + order[0];
        const words tail = vertex + order[1];
        memcpy(indices, &head, sizeof head);
        memcpy(indices + 4, &tail, 2 * sizeof *indices);
    }
}

ALWAYS_INLINE void write_quads(const karst_quad_mesh *plain, bool has_lamps,
                               const karst_block_table *table, karst_block_vertex *vertices,
                               uint32_t *indices) {
    const karst_quad *quads = plain->quads;
    const karst_face_lamps *lamps = plain->lamps;
#pragma GCC unroll 6
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const size_t end = plain->side_starts[side + 1];
        for (size_t first = plain->side_starts[side]; first < end; first += LANES_32) {
            const size_t count = end - first < LANES_32 ? end - first : LANES_32;
            for (size_t i = first; i < first + count; i++) {
                write_vertices(quads[i], has_lamps ? lamps[i] : 0, side, table, vertices + 4 * i);
            }
            quad_looks looks = {.faces = load_first_pairs(quads + first, count).second};
            if (has_lamps) {
                looks.lamps = load_first_pairs(lamps + first, count);
            }
            write_indices(looks, count, side, (uint32_t)(4 * first), indices + 6 * first);
        }
    }
}

void KERNEL(make_triangles)(const karst_quad_mesh *plain, const karst_block_table *table,
                            karst_block_vertex *vertices, uint32_t *indices) {
    if (plain->lamps) {
        write_quads(plain, true, table, vertices, indices);
    } else {
        write_quads(plain, false, table, vertices, indices);
    }
}
