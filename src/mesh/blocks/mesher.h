// The block mesher's working memory and its stages. quads.simd.c runs them in this order:
//
//     cull    which faces are visible, as planes of bits
//     match   which neighbouring faces look the same, for a plain mesh
//     merge   rectangles of faces
//     shade   the record of each face that the mesh needs
//
// A slab is the voxels at one height, as 64 words called rows. Every side is meshed with its U axis
// along the bits of a row, so X sides see each slab transposed. A cell is y << 12 | row << 6 | u.
#ifndef KARST_MESH_BLOCKS_MESHER_H
#define KARST_MESH_BLOCKS_MESHER_H

#include "base/dispatch.h"
#include "base/simd/runs.h"
#include "karst/block_mesh.h"

enum {
    ROWS = KARST_CHUNK_SIZE,
    CELL_MASK = KARST_CHUNK_VOLUME - 1,
    WIDTH_SHIFT = RUN_LENGTH_SHIFT,
    HEIGHT_SHIFT = 24,
    SPARE = 16, // Lists have this many items past their end, which vectors may read and write.
};

// Slabs and rows from -1 to 64. Row 0 of each slab starts a cache line.
enum { PADDED_ROWS = 72, PADDED_ORIGIN = PADDED_ROWS + 8, PADDED_WORDS = 66 * PADDED_ROWS + 8 };

static inline int padded_slab(int y) {
    return PADDED_ORIGIN + y * PADDED_ROWS;
}

// The chunk as the X sides see it, or as the others do.
typedef struct block_view {
    // Bit u tells whether cell u, u - 1 or u + 1 hides faces. Only shading needs the last two.
    _Alignas(64) uint64_t hides[PADDED_WORDS];
    uint64_t hides_before[PADDED_WORDS];
    uint64_t hides_after[PADDED_WORDS];
    uint64_t transposed_filled[KARST_CHUNK_AREA];
    const uint64_t *filled; // Slab 0, in one of these arrays or in the input.
    int filled_stride;      // In words, from slab to slab.
} block_view;

// For each cell, whether its face would look like the one before it along U, and along V. Of cells
// without a face nothing is known.
typedef struct face_matches {
    _Alignas(64) uint64_t along_x[KARST_CHUNK_AREA];
    uint64_t along_y[KARST_CHUNK_AREA];
    uint64_t along_z[KARST_CHUNK_AREA];
    uint64_t transposed_along_y[KARST_CHUNK_AREA];
    uint64_t transposed_along_z[KARST_CHUNK_AREA];
} face_matches;

// What keeps faces apart.
typedef enum merge_policy {
    MERGE_GEOMETRY,  // Nothing.
    MERGE_BLOCKS,    // Their blocks.
    MERGE_OCCLUSION, // Their blocks and occlusion.
    MERGE_RECORDS,   // Anything in their records, light included.
} merge_policy;

struct karst_block_mesher {
    block_view view;
    face_matches matches;
    run_list runs;
    // At the last face of a run: it lengthens the rectangle of the row before. One slab is spare.
    _Alignas(64) uint64_t continues[KARST_CHUNK_AREA + ROWS];
    // For MERGE_RECORDS: a slab's faces, and its records by cell after those of the slab below.
    uint32_t slab_cells[KARST_CHUNK_AREA + SPARE];
    karst_face slab_faces[KARST_CHUNK_AREA + SPARE];
    karst_face records[2 * KARST_CHUNK_AREA];

    // The mesh being made.
    karst_block_input input;
    karst_light light;
    merge_policy policy;
    uint32_t shading; // KARST_SHADE_* bits; light only where it varies.
    uint64_t slabs;   // Bit y: there may be faces at that height.

    // These grow on demand.
    uint32_t *shapes; // Of one side's quads, with cells in place of block indices.
    uint32_t *scratch;
    karst_quad *quads;
    karst_face *faces;
    karst_block_vertex *vertices;
    uint32_t *indices;

    karst_allocator allocator;
    karst_simd simd;
};

static inline bool is_x_side(int side) {
    return side <= KARST_SIDE_POS_X;
}

static inline bool is_wall(int side) {
    return side != KARST_SIDE_NEG_Y && side != KARST_SIDE_POS_Y;
}

// In a padded array, the words from a face's row to the row in front of it.
static inline int front_step(int side) {
    return (side & 1 ? 1 : -1) * (is_wall(side) ? 1 : PADDED_ROWS);
}

// In a padded array, the words from a face's row to the next along V.
static inline int v_step(int side) {
    return is_wall(side) ? PADDED_ROWS : 1;
}

static inline uint64_t *matches_along_u(face_matches *matches, int side) {
    return is_x_side(side) ? matches->transposed_along_z : matches->along_x;
}

static inline uint64_t *matches_along_v(face_matches *matches, int side) {
    return is_x_side(side) ? matches->transposed_along_y
           : is_wall(side) ? matches->along_y
                           : matches->along_z;
}

// The faces of a vector of rows.
ALWAYS_INLINE vu64 visible_faces(const block_view *view, int side, int y, int row) {
    return load_u64(view->filled + y * view->filled_stride + row) &
           ~load_u64(view->hides + padded_slab(y) + front_step(side) + row);
}

// Turns cells into block indices, keeping their higher bits.
ALWAYS_INLINE vu32 block_indices(vu32 cells, int side) {
    const vu32 difference = (cells ^ cells >> 6) & (is_x_side(side) ? 63 : 0);
    return cells ^ difference ^ difference << 6;
}

// Runs a statement for each set bit of a word, lowest first.
#define FOR_EACH_BIT(bit, word)                                                                    \
    for (uint64_t bit##_rest = (word), (bit) = 0;                                                  \
         bit##_rest && ((bit) = (uint64_t)__builtin_ctzll(bit##_rest), true);                      \
         bit##_rest &= bit##_rest - 1)

// The slabs that are neither empty nor buried.
DECLARE_KERNEL(uint64_t, exposed_slabs, const karst_block_input *input);
// Bit z: row z of the slab may have faces.
DECLARE_KERNEL(uint64_t, exposed_rows, const karst_block_input *input, int y);
DECLARE_KERNEL(void, view_blocks, karst_block_mesher *mesher, bool transposed);
DECLARE_KERNEL(void, match_blocks, karst_block_mesher *mesher);
DECLARE_KERNEL(void, match_records, karst_block_mesher *mesher, int side);
// Fills `shapes`. False if memory runs out.
DECLARE_KERNEL(bool, merge_side, karst_block_mesher *mesher, int side, size_t *count);
// Writes the record of the face at each cell, whose higher bits are ignored. May work in place.
DECLARE_KERNEL(void, shade_faces, const karst_block_mesher *mesher, int side, const uint32_t *cells,
               size_t count, karst_face *faces);
// False if memory runs out.
DECLARE_KERNEL(bool, make_quads, karst_block_mesher *mesher, karst_quad_mesh *mesh);
DECLARE_KERNEL(void, make_triangles, const karst_quad_mesh *plain, const karst_block_table *table,
               karst_block_vertex *vertices, uint32_t *indices);

#endif
