// The block mesher's working memory and its stages. quads.simd.c runs them in this order:
//
//     cull    gathers the bits that say which faces are visible, and lists the strips that have any
//     clear   does the same for each kind of clear cube, which then go through the rest in turn
//     match   finds the neighbours with the same block, and match_light the same light, if plain
//     merge   joins faces into rectangles, on planes of bits
//     list    turns those bits into a list of runs, one for each quad
//     shade   gives each plain quad, or each face of a packed one, its record
//     lamps   gives it its lamplight, if the chunk has any
//     plants  adds the quads of plants, which neither merge nor hide
//
// A slab is the voxels at one height, as 64 words called rows. Every side is meshed with its U axis
// along the bits of a row, so X sides see each slab transposed. A strip is as many rows as fill a
// vector. A cell is y << 12 | row << 6 | u, and its position is the number of its bit in a plane.
// Until it is shaded, a quad is a listed run (see runs.h): its first row, whose flag grows into its
// height less one.
#ifndef KARST_MESH_BLOCKS_MESHER_H
#define KARST_MESH_BLOCKS_MESHER_H

#include "base/dispatch.h"
#include "base/simd/runs.h"
#include "karst/block_mesh.h"
#include "mesh/sides.h"

enum {
    ROWS = KARST_CHUNK_SIZE,
    CELL_MASK = KARST_CHUNK_VOLUME - 1,
    WIDTH_SHIFT = 18,
    HEIGHT_SHIFT = 24,
    LIGHT_ROW = KARST_LIGHT_SIZE,
    LIGHT_SLAB = KARST_LIGHT_SIZE * KARST_LIGHT_SIZE,
    SPARE = 16, // Lists have this many items past their end, which vectors may read and write.
};

// Planes have a bit for each cell, with gaps between slabs that keep each on a cache line.
enum { PADDED_ROWS = 72, PLANE_WORDS = 65 * PADDED_ROWS };

// Padded planes also have the slabs and rows at -1 and 64.
enum { PADDED_ORIGIN = PADDED_ROWS + 8, PADDED_WORDS = PADDED_ORIGIN + PLANE_WORDS };

// Where the second and third planes of a view's `hides` start. Their row 1 starts a cache line, so
// that half of the walls find the rows in front of them aligned.
enum { HIDES_BEFORE = PADDED_WORDS + 7, HIDES_AFTER = HIDES_BEFORE + PADDED_WORDS };

// The chunk as the X sides see it, or as the others do.
typedef struct block_view {
    // Three padded planes. Bit u tells whether cell u, u - 1 or u + 1 hides faces.
    _Alignas(64) uint64_t hides[3 * PADDED_WORDS + 8];
    uint64_t opaque[PADDED_WORDS]; // Used where some blocks hide no faces.
} block_view;

// For each cell, whether its block is the same as the one before it on an axis. Of cells without a
// face nothing is known.
typedef struct block_matches {
    _Alignas(64) uint64_t along_x[PLANE_WORDS];
    uint64_t along_y[PLANE_WORDS];
    uint64_t along_z[PLANE_WORDS];
    uint64_t transposed_along_y[PLANE_WORDS];
    uint64_t transposed_along_z[PLANE_WORDS];
} block_matches;

enum { RING_CELLS = 2 * KARST_CHUNK_AREA };

// Where light is baked: which faces of one side have the same record and lamplight as the one
// before them.
typedef struct record_matches {
    _Alignas(64) uint64_t along_u[PLANE_WORDS];
    uint64_t along_v[PLANE_WORDS];
    karst_face records[RING_CELLS]; // Of the last two slabs, by cell.
    karst_face_lamps lamps[RING_CELLS];
} record_matches;

// Blocks are compared in groups of rows, some slabs behind the one being culled.
enum { GROUP_ROWS = 8, MATCH_LAG = 2 };

// The runs of one side. Only strips with faces are kept up to date.
typedef struct side_runs {
    _Alignas(64) uint64_t ends[PLANE_WORDS]; // The last face of each run that opens a rectangle.
    uint64_t joined[PLANE_WORDS];    // The face is of the same run as the one before it along U.
    uint64_t continues[PLANE_WORDS]; // The last face of each run that lengthens one.
} side_runs;

// The strips in which a side has faces, in order, each as its first word in a plane.
typedef struct strip_list {
    uint16_t words[KARST_CHUNK_AREA / 2]; // The narrowest strips have two rows.
    size_t count;
} strip_list;

// Faces of different kinds never merge. A side's quads come in this order.
typedef enum cube_kind {
    KIND_OPAQUE,
    KIND_CUT_OUT,
    KIND_TRANSLUCENT,
    KIND_LIQUID,
    KINDS
} cube_kind;

// The faces of one kind of cube.
typedef struct face_set {
    // Planes of the cells that have a face unless the block in front hides it.
    const uint64_t *filled[KARST_SIDE_COUNT];
    strip_list strips[KARST_SIDE_COUNT];
    uint64_t slabs; // Bit y: there may be faces at that height. If 0, the rest is not set.
} face_set;

// Padded planes for the sets of clear cubes.
typedef struct clear_planes {
    _Alignas(64) uint64_t sides[KINDS - KIND_CUT_OUT][KARST_SIDE_COUNT][PADDED_WORDS];
} clear_planes;

// What keeps faces apart, besides any light that a plain mesh bakes.
typedef enum merge_policy {
    MERGE_GEOMETRY,  // Nothing.
    MERGE_BLOCKS,    // Their blocks.
    MERGE_OCCLUSION, // Their blocks and occlusion.
} merge_policy;

struct karst_block_mesher {
    block_view straight, transposed;
    block_matches matches;
    side_runs runs;
    record_matches lit;
    face_set sets[KINDS];

    // The mesh being made.
    karst_block_input input;
    karst_light light;
    const face_set *set; // The one being merged.
    bool has_shore;      // Liquid may meet smooth ground.
    merge_policy policy;
    uint16_t shading;                  // KARST_SHADE_* bits; light only where it varies.
    bool has_lamplight;                // On any face shaded so far.
    uint64_t slabs;                    // Bit y: there may be faces of any kind at that height.
    uint64_t groups[KARST_CHUNK_SIZE]; // Bit z of groups[y]: a group with faces starts there.
    size_t run_count;                  // Listed, and not yet made into quads.
    size_t quad_count;
    size_t asked;       // The index up to which blocks and sun have been prefetched.
    size_t lamps_asked; // The same for lamps, in bytes.

    // These grow on demand.
    clear_planes *clear;
    run_list listed;
    uint32_t *unfinished;
    karst_quad *quads;
    karst_face *faces;
    karst_face_lamps *lamps;
    karst_block_vertex *vertices;
    uint32_t *indices;

    karst_allocator allocator;
    karst_simd simd;
};

// The first cell of the lowest slab that may have faces.
static inline size_t lowest_cell(const karst_block_mesher *mesher) {
    return (size_t)__builtin_ctzll(mesher->slabs) * KARST_CHUNK_AREA;
}

static inline const block_view *view_of(const karst_block_mesher *mesher, int side) {
    return is_x_side(side) ? &mesher->transposed : &mesher->straight;
}

// In a plane, the word that holds a cell.
#define PADDED_ROW(cell) (((cell) >> 6) + ((cell) >> 12) * (PADDED_ROWS - ROWS))

// In a padded plane, the row in front of the faces of the first row.
static inline ptrdiff_t first_front(int side) {
    return PADDED_ORIGIN + (side & 1 ? 1 : -1) * (is_wall(side) ? 1 : PADDED_ROWS);
}

// In a plane, the words from a row to the next along V.
static inline ptrdiff_t padded_v_step(bool wall) {
    return wall ? PADDED_ROWS : 1;
}

// The planes that say which faces of a side look like the one before them.
typedef struct side_matches {
    const uint64_t *along_u, *along_v;
} side_matches;

static inline side_matches same_blocks(const karst_block_mesher *mesher, int side) {
    const block_matches *same = &mesher->matches;
    return is_x_side(side)
               ? (side_matches){same->transposed_along_z, same->transposed_along_y}
               : (side_matches){same->along_x, is_wall(side) ? same->along_y : same->along_z};
}

// The plane of a side's blocks, and that of the cells in front of them.
typedef struct side_faces {
    const uint64_t *filled, *front;
} side_faces;

static inline side_faces faces_in(const karst_block_mesher *mesher, const face_set *set, int side) {
    return (side_faces){set->filled[side], view_of(mesher, side)->hides + first_front(side)};
}

static inline side_faces faces_of(const karst_block_mesher *mesher, int side) {
    return faces_in(mesher, mesher->set, side);
}

ALWAYS_INLINE vu64 visible_faces(side_faces faces, size_t strip) {
    return load_u64(faces.filled + strip) & ~load_u64(faces.front + strip);
}

// Turns cells into block indices or back, keeping their higher bits. Flipping in both of two fields
// the bits in which they differ swaps them.
ALWAYS_INLINE vu32 transposed_for(int side, vu32 cells) {
    const vu32 difference = (cells ^ cells >> 6) & (is_x_side(side) ? 63 : 0);
    return cells ^ difference ^ difference << 6;
}

// The cells at the ends of listed runs. The number of a word fits 16 bits, in which vectors divide
// by a constant with one product.
ALWAYS_INLINE vu32 last_cells(vu32 runs) {
    const vu32 positions = runs >> RUN_POSITION_SHIFT;
    const vu32 y = (vu32)((vu16)(positions >> 6) / PADDED_ROWS);
    return positions - y * (PADDED_ROWS - ROWS) * 64;
}

// The shapes of the quads that listed runs open, given the blocks at their ends.
ALWAYS_INLINE vu32 shapes_of(int side, vu32 runs, vu32 last_blocks) {
    const vu32 lengths = runs & RUN_LENGTH_MASK;
    return (last_blocks - (is_x_side(side) ? lengths << 6 : lengths)) | lengths << WIDTH_SHIFT |
           (runs >> RUN_FLAG_SHIFT & 63) << HEIGHT_SHIFT;
}

// A kernel that returns bool returns false when memory runs out.

// Fills `slabs`, `sets`, both views, `groups`, and `matches` if blocks are compared.
DECLARE_KERNEL(void, cull_blocks, karst_block_mesher *mesher);

// Gives the sets of clear cubes their `slabs` and `filled`, and sets `has_shore`.
DECLARE_KERNEL(void, plan_clear, karst_block_mesher *mesher);
// Fills a slab of a clear set's planes.
DECLARE_KERNEL(void, expose_clear, karst_block_mesher *mesher, cube_kind kind, int y);

// Appends the quads that plants have on a side, with only their shapes.
DECLARE_KERNEL(bool, list_plants, karst_block_mesher *mesher, int side);
// Gives them their records and lamplight, once all cubes have theirs.
DECLARE_KERNEL(bool, shade_plants, karst_block_mesher *mesher, karst_range plants,
               karst_quad_mesh *mesh);

// Fills a slab of `matches`.
DECLARE_KERNEL(void, match_blocks, karst_block_mesher *mesher, size_t y);
// Fills `lit`.
DECLARE_KERNEL(bool, match_records, karst_block_mesher *mesher, int side);

// Lists a run for each of a side's quads.
DECLARE_KERNEL(bool, merge_side, karst_block_mesher *mesher, int side, side_matches same);

// Appends to `listed` the runs of at most LISTED_VECTORS strips.
DECLARE_KERNEL(bool, list_strips, karst_block_mesher *mesher, int side, const uint16_t *strips,
               size_t count);
// Gives the listed runs their heights, and whole lengths and windows. Makes room for their quads,
// and leaves a vector of zeros after them.
DECLARE_KERNEL(bool, finish_runs, karst_block_mesher *mesher, int side);

// Appends the listed runs as plain quads.
DECLARE_KERNEL(bool, shade_quads, karst_block_mesher *mesher, int side);
// Replaces each cell in `faces`, whose higher bits are ignored, with the record of its face.
DECLARE_KERNEL(bool, shade_faces, karst_block_mesher *mesher, const uint32_t *side_starts);
// Fills `lamps` from `first` on, for a batch of faces with these blocks and this occlusion.
DECLARE_KERNEL(void, shade_lamps, karst_block_mesher *mesher, int side, const uint32_t *indices,
               const karst_face *records, size_t first, size_t count);

DECLARE_KERNEL(bool, make_quads, karst_block_mesher *mesher, karst_quad_mesh *mesh);
DECLARE_KERNEL(void, make_triangles, const karst_quad_mesh *plain, const karst_block_table *table,
               karst_block_vertex *vertices, uint32_t *indices);

#endif
