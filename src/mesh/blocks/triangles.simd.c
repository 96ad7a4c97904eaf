// Turns quads into vertices and indices.
#include "mesh/blocks/mesher.h"

// Half a vertex.
typedef float floats __attribute__((vector_size(16)));
typedef int32_t ints __attribute__((vector_size(16)));
typedef uint32_t words __attribute__((vector_size(16)));
_Static_assert(sizeof(karst_block_vertex) == 2 * sizeof(words), "a vertex is two vectors");

typedef struct side_frame {
    ints u, v;       // The axes.
    ints plane;      // From a block's lowest corner to its face.
    uint32_t normal; // As a vertex has it.
    ints texture;    // The texture's direction along U and along V.
    bool clockwise;  // Seen from outside, corners 0, 1, 3 turn that way.
} side_frame;

static const side_frame frames[KARST_SIDE_COUNT] = {
    [KARST_SIDE_NEG_X] = {{0, 0, 1}, {0, 1, 0}, {0, 0, 0}, 0x000081, {1, -1}, false},
    [KARST_SIDE_POS_X] = {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}, 0x00007F, {-1, -1}, true},
    [KARST_SIDE_NEG_Y] = {{1, 0, 0}, {0, 0, 1}, {0, 0, 0}, 0x008100, {1, -1}, false},
    [KARST_SIDE_POS_Y] = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}, 0x007F00, {1, 1}, true},
    [KARST_SIDE_NEG_Z] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 0}, 0x810000, {-1, -1}, true},
    [KARST_SIDE_POS_Z] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 0x7F0000, {1, -1}, false},
};

ALWAYS_INLINE words as_floats(ints values) {
    return (words) __builtin_convertvector(values, floats);
}

ALWAYS_INLINE void write_vertices(karst_quad quad, int side, const karst_block_table *table,
                                  karst_block_vertex *vertices) {
    const side_frame *frame = &frames[side];
    const karst_int3 block = karst_quad_block(quad);
    const int32_t width = (int32_t)karst_quad_width(quad);
    const int32_t height = (int32_t)karst_quad_height(quad);
    const ints origin = (ints){block.x, block.y, block.z} + frame->plane;
    uint32_t colour;
    memcpy(&colour, &table->types[karst_face_block(quad.face)].colours[side], sizeof colour);
#pragma GCC unroll 4
    for (uint32_t corner = 0; corner < 4; corner++) {
        const int32_t u = corner & 1 ? width : 0;
        const int32_t v = corner & 2 ? height : 0;
        const uint32_t look = karst_face_block(quad.face) | (uint32_t)side << 8 |
                              karst_face_occlusion(quad.face, corner) << 16 |
                              karst_face_sun(quad.face, corner) << 24;
        const ints uv = {frame->texture[0] > 0 ? u : width - u,
                         frame->texture[1] > 0 ? v : height - v};
        const words halves[2] = {
            as_floats(origin + (-frame->u & u) + (-frame->v & v)) | (words){0, 0, 0, frame->normal},
            as_floats(uv) | (words){0, 0, colour, look},
        };
        memcpy(vertices + corner, halves, sizeof halves);
    }
}

ALWAYS_INLINE uint32_t darkness(karst_face face, uint32_t corner) {
    return karst_face_occlusion(face, corner) << 4 |
           (KARST_FULL_SUN - karst_face_sun(face, corner));
}

// Two diagonals tie only if their ends are shaded alike, and then either gives the same picture.
ALWAYS_INLINE uint32_t diagonal_darkness(karst_face face, uint32_t corner) {
    const uint32_t a = darkness(face, corner);
    const uint32_t b = darkness(face, 3 - corner);
    return (a + b) << 6 | (a > b ? a : b);
}

// Cuts along the brighter diagonal, so a scene shades the same whichever way it is turned.
ALWAYS_INLINE void write_indices(karst_face face, int side, uint32_t first, uint32_t *indices) {
    static const uint32_t orders[2][2][6] = {
        {{0, 1, 3, 0, 3, 2}, {0, 1, 2, 1, 3, 2}},
        {{0, 3, 1, 0, 2, 3}, {0, 2, 1, 1, 2, 3}},
    };
    const bool through_1_and_2 = diagonal_darkness(face, 1) < diagonal_darkness(face, 0);
    for (int i = 0; i < 6; i++) {
        indices[i] = first + orders[frames[side].clockwise][through_1_and_2][i];
    }
}

void KERNEL(make_triangles)(const karst_quad_mesh *plain, const karst_block_table *table,
                            karst_block_vertex *vertices, uint32_t *indices) {
#pragma GCC unroll 6
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const size_t end = plain->side_starts[side + 1];
        for (size_t i = plain->side_starts[side]; i < end; i++) {
            const karst_quad quad = plain->quads[i];
            write_vertices(quad, side, table, vertices + 4 * i);
            write_indices(quad.face, side, (uint32_t)(4 * i), indices + 6 * i);
        }
    }
}
