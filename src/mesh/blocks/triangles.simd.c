// Turns quads into vertices and indices. A vertex is two vectors of four lanes on any processor.
#include "base/simd/byte_rows.h"
#include "base/simd/pairs.h"
#include "mesh/blocks/mesher.h"

typedef float floats __attribute__((vector_size(16)));
typedef int32_t ints __attribute__((vector_size(16)));
typedef uint32_t words __attribute__((vector_size(16)));
_Static_assert(sizeof(karst_block_vertex) == 2 * sizeof(words), "a vertex is two vectors");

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
    return (glow & 0xF) | (glow & 0xF0) << 4 | (glow & 0xF00) << 8;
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
    const uint32_t extents = karst_quad_width(quad) | karst_quad_height(quad) << 16;
    const uint32_t glows = (uint32_t)(type->glow != 0) << 24;
    uint32_t colour;
    memcpy(&colour, &type->colours[side], sizeof colour);
    const uint32_t look = karst_face_block(quad.face) | (uint32_t)side << 8;
#pragma GCC unroll 4
    for (uint32_t corner = 0; corner < 4; corner++) {
        const uint32_t from_origin = corner ^ frame->mirror;
        const words position = (words)positions[corner] | (words){0, 0, 0, frame->normal};
        const uint32_t uv =
            extents & ((from_origin & 1) * 0xFFFF | (from_origin >> 1) * 0xFFFF0000);
        const uint32_t shaded = look | karst_face_occlusion(quad.face, corner) << 16 |
                                karst_face_sun(quad.face, corner) << 24;
        const words rest = {uv, colour, shaded,
                            lamp_levels(karst_face_glow(lamps, corner)) | glows};
        uint8_t *vertex = (uint8_t *)(vertices + corner);
        memcpy(vertex, &position, sizeof position);
        memcpy(vertex + offsetof(karst_block_vertex, uv), &rest, sizeof rest);
    }
}

ALWAYS_INLINE vi32 darkness(vi32 faces, int corner) {
    return (faces >> (4 + 2 * corner) & 0x30) | (~faces >> (16 + 4 * corner) & 15);
}

// Two diagonals tie only if their ends are shaded alike, and then either gives the same picture.
ALWAYS_INLINE vi32 diagonal_darkness(vi32 faces, int corner) {
    const vi32 a = darkness(faces, corner);
    const vi32 b = darkness(faces, 3 - corner);
    return (a + b) << 6 | (vi32)max_u8((vu8)a, (vu8)b);
}

// Cuts along the brighter diagonal, so a scene shades the same whichever way it is turned.
ALWAYS_INLINE void write_indices(const karst_quad *quads, size_t count, int side, uint32_t first,
                                 uint32_t *indices) {
    static const words orders[2][2][2] = {
        {{{0, 1, 3, 0}, {3, 2}}, {{0, 1, 2, 1}, {3, 2}}},
        {{{0, 3, 1, 0}, {2, 3}}, {{0, 2, 1, 1}, {2, 3}}},
    };
    karst_quad padded[LANES_32] = {0};
    const vi32 faces = (vi32)load_pairs_u32(
                           count < LANES_32 ? memcpy(padded, quads, count * sizeof *quads) : quads)
                           .second;
    const vi32 through_1_and_2 = -(diagonal_darkness(faces, 1) < diagonal_darkness(faces, 0));
    words vertex = first + (words){0};
    for (size_t i = 0; i < count; i++, vertex += 4, indices += 6) {
        const words *order = orders[frames[side].clockwise][through_1_and_2[i]];
        const words head = vertex + order[0];
        const words tail = vertex + order[1];
        memcpy(indices, &head, sizeof head);
        memcpy(indices + 4, &tail, 2 * sizeof *indices);
    }
}

void KERNEL(make_triangles)(const karst_quad_mesh *plain, const karst_block_table *table,
                            karst_block_vertex *vertices, uint32_t *indices) {
    const karst_quad *quads = plain->quads;
#pragma GCC unroll 6
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const size_t end = plain->side_starts[side + 1];
        for (size_t first = plain->side_starts[side]; first < end; first += LANES_32) {
            const size_t count = end - first < LANES_32 ? end - first : LANES_32;
            for (size_t i = first; i < first + count; i++) {
                write_vertices(quads[i], plain->lamps ? plain->lamps[i] : 0, side, table,
                               vertices + 4 * i);
            }
            write_indices(quads + first, count, side, (uint32_t)(4 * first), indices + 6 * first);
        }
    }
}
