// The block mesher's working memory and its stages. quads.simd.c runs them in this order:
//
//     cull    gathers the bits that say which faces are visible
//     match   finds the neighbouring faces that look the same, for a plain mesh
//     merge   joins faces into rectangles, on planes of bits
//     list    turns those bits into quads
//     shade   gives each plain quad, or each face of a packed one, its record
//
// A slab is the voxels at one height, as 64 words called rows. Every side is meshed with its U axis
// along the bits of a row, so X sides see each slab transposed. A cell is y << 12 | row << 6 | u.
// Until it is shaded, a quad is a listed run (see runs.h): its first row, with a height added.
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
    LIGHT_ROW = KARST_LIGHT_SIZE,
    LIGHT_SLAB = KARST_LIGHT_SIZE * KARST_LIGHT_SIZE,
    SPARE = 16, // Lists have this many items past their end, which vectors may read and write.
};

// Padded arrays have slabs and rows from -1 to 64. Row 0 of each slab starts a cache line.
enum { PADDED_ROWS = 72, PADDED_ORIGIN = PADDED_ROWS + 8, PADDED_WORDS = 66 * PADDED_ROWS + 8 };

enum { HIDES_BEFORE = PADDED_WORDS, HIDES_AFTER = 2 * PADDED_WORDS };

// The chunk as the X sides see it, or as the others do.
typedef struct block_view {
    // Three padded arrays. Bit u tells whether cell u, u - 1 or u + 1 hides faces.
    _Alignas(64) uint64_t hides[3 * PADDED_WORDS];
    const uint64_t *filled;  // Slab 0 of the cells that are not air.
    ptrdiff_t filled_stride; // In words, from slab to slab.
} block_view;

// For each cell, whether its face would look like the one before it on an axis. Of cells without a
// face nothing is known.
typedef struct face_matches {
    _Alignas(64) uint64_t along_x[KARST_CHUNK_AREA];
    uint64_t along_y[KARST_CHUNK_AREA];
    uint64_t along_z[KARST_CHUNK_AREA];
    uint64_t transposed_along_y[KARST_CHUNK_AREA];
    uint64_t transposed_along_z[KARST_CHUNK_AREA];
} face_matches;

enum { BAND_SLABS = 8, BAND_ROWS = BAND_SLABS * ROWS };

// A ring of the last few slabs' runs, small enough to stay in the first cache until it is listed.
typedef struct run_band {
    _Alignas(64) uint64_t ends[BAND_ROWS];
    uint64_t breaks[BAND_ROWS];
    uint64_t rows[BAND_ROWS + SPARE]; // The first cell of each row that waits to be listed.
    size_t row_count;
} run_band;

// What keeps faces apart.
typedef enum merge_policy {
    MERGE_GEOMETRY,  // Nothing.
    MERGE_BLOCKS,    // Their blocks.
    MERGE_OCCLUSION, // Their blocks and occlusion.
    MERGE_RECORDS,   // Anything in their records, light included.
} merge_policy;

struct karst_block_mesher {
    block_view straight, transposed;
    face_matches matches;
    run_band band;
    // At the last face of a run: it lengthens the rectangle of the row before. One slab is spare.
    _Alignas(64) uint64_t continues[KARST_CHUNK_AREA + ROWS];
    uint64_t transposed_filled[KARST_CHUNK_AREA]; // Used where some blocks hide no faces.
    // For MERGE_RECORDS: one slab's faces, and the records of two slabs by cell.
    karst_quad slab_faces[KARST_CHUNK_AREA + SPARE];
    karst_face records[2 * KARST_CHUNK_AREA];

    // The mesh being made.
    karst_block_input input;
    karst_light light;
    merge_policy policy;
    uint32_t shading;                // KARST_SHADE_* bits; light only where it varies.
    uint64_t slabs;                  // Bit y: there may be faces at that height.
    uint64_t rows[KARST_CHUNK_SIZE]; // Bit z of rows[y]: there may be faces in that row.
    size_t quad_count;

    // These grow on demand.
    uint64_t *tall_quads;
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

static inline const block_view *view_of(const karst_block_mesher *mesher, int side) {
    return is_x_side(side) ? &mesher->transposed : &mesher->straight;
}

// In a padded array, the words from the first cell's row to this cell's.
#define PADDED_ROW(cell) (((cell) >> 6) + ((cell) >> 12) * (PADDED_ROWS - ROWS))

// In a padded array, the row in front of the faces of the first row.
static inline ptrdiff_t first_front(int side) {
    return PADDED_ORIGIN + (side & 1 ? 1 : -1) * (is_wall(side) ? 1 : PADDED_ROWS);
}

// In a padded array, the words from a row to the next along V.
static inline ptrdiff_t padded_v_step(bool wall) {
    return wall ? PADDED_ROWS : 1;
}

static inline uint64_t *matches_along_u(face_matches *matches, int side) {
    return is_x_side(side) ? matches->transposed_along_z : matches->along_x;
}

static inline uint64_t *matches_along_v(face_matches *matches, int side) {
    return is_x_side(side) ? matches->transposed_along_y
           : is_wall(side) ? matches->along_y
                           : matches->along_z;
}

// The rows of a slab's blocks, and the rows in front of them.
typedef struct slab_faces {
    const uint64_t *filled, *front;
} slab_faces;

static inline slab_faces faces_of(const block_view *view, int side, ptrdiff_t y) {
    return (slab_faces){view->filled + y * view->filled_stride,
                        view->hides + first_front(side) + y * PADDED_ROWS};
}

ALWAYS_INLINE vu64 visible_faces(slab_faces slab, ptrdiff_t row) {
    return load_u64(slab.filled + row) & ~load_u64(slab.front + row);
}

// Turns cells into block indices or back, keeping their higher bits.
ALWAYS_INLINE vu32 transposed_for(int side, vu32 cells) {
    const vu32 difference = (cells ^ cells >> 6) & (is_x_side(side) ? 63 : 0);
    return cells ^ difference ^ difference << 6;
}

// Moves the cells of listed runs from their ends to their starts.
ALWAYS_INLINE vu32 from_run_starts(vu32 shapes) {
    return shapes - (shapes >> WIDTH_SHIFT & 63);
}

// A kernel that returns bool returns false when memory runs out.

// Fills `slabs` and both views, and `rows` if blocks will be compared.
DECLARE_KERNEL(void, cull_blocks, karst_block_mesher *mesher);

// Fills `matches` for all sides by comparing blocks, or for one by comparing records.
DECLARE_KERNEL(void, match_blocks, karst_block_mesher *mesher);
DECLARE_KERNEL(void, match_records, karst_block_mesher *mesher, int side);

// Appends a side's quads.
DECLARE_KERNEL(bool, merge_side, karst_block_mesher *mesher, int side);

// Notes which rows of a slab in the band have runs to list.
DECLARE_KERNEL(void, queue_slab, run_band *band, size_t y);
// Lists the runs of the rows that wait in the band, and returns how many.
DECLARE_KERNEL(size_t, list_band, karst_block_mesher *mesher, int side, karst_quad *list);
// Gives the quads from `first` on their heights.
DECLARE_KERNEL(bool, measure_heights, karst_block_mesher *mesher, int side, size_t first);

// Turns listed runs into plain quads.
DECLARE_KERNEL(void, shade_quads, const karst_block_mesher *mesher, int side, karst_quad *quads,
               size_t count);
// Replaces each cell, whose higher bits are ignored, with the record of its face.
DECLARE_KERNEL(void, shade_faces, const karst_block_mesher *mesher, int side, karst_face *faces,
               size_t count);

DECLARE_KERNEL(bool, make_quads, karst_block_mesher *mesher, karst_quad_mesh *mesh);
DECLARE_KERNEL(void, make_triangles, const karst_quad_mesh *plain, const karst_block_table *table,
               karst_block_vertex *vertices, uint32_t *indices);

#endif
