// Which faces of clear cubes their own kind leaves uncovered, and where liquid meets smooth ground.
#include "base/simd/transpose.h"
#include "mesh/blocks/around.h"

// A slab with the cells around it, as one array so that slabs combine word by word. After the rows
// from -1 to 64 come the cells at X = -1 and 64: a bit for each Z, then the two corners.
enum { FIRST_ROW = 1, LOW_X = ROWS + 2, HIGH_X, LOW_CORNERS, HIGH_CORNERS, BORDERED_WORDS = 72 };

typedef struct bordered {
    _Alignas(64) uint64_t words[BORDERED_WORDS];
} bordered;

static const karst_bits *const no_bits[KARST_NEIGHBOURHOOD];

static bits_around bits_of_kind(const karst_clear_input *clear, cube_kind kind) {
    return kind == KIND_CUT_OUT  ? clear->cut_out
           : kind == KIND_LIQUID ? clear->liquid
                                 : clear->translucent;
}

static uint64_t *plane_at(karst_block_mesher *mesher, cube_kind kind, int side, int y) {
    return mesher->clear->sides[kind - KIND_CUT_OUT][side] + PADDED_ORIGIN + y * PADDED_ROWS;
}

ALWAYS_INLINE uint64_t corners_at(bits_around bits, int dx, int y) {
    return corner_cell(bits, dx, y, -1) | corner_cell(bits, dx, y, 1) << 1;
}

// The cells at a height that are set in either.
static void gather(bordered *slab, bits_around one, bits_around other, int y) {
    uint64_t *words = slab->words;
    const uint64_t *rows[] = {slab_at(one, y, 0), slab_at(other, y, 0)};
    store_u64(words + BORDERED_WORDS - LANES_64, splat_u64(0));
    for (int row = 0; row < ROWS; row += LANES_64) {
        store_u64(words + FIRST_ROW + row, load_u64(rows[0] + row) | load_u64(rows[1] + row));
    }
    for (int high = 0, offset = -1; high < 2; high++, offset += 2) {
        words[high * (ROWS + 1)] = z_border(one, y, offset) | z_border(other, y, offset);
        words[LOW_X + high] = x_border(one, offset, y, 0) | x_border(other, offset, y, 0);
        words[LOW_CORNERS + high] = corners_at(one, offset, y) | corners_at(other, offset, y);
    }
}

// For some rows from `row` on, the cell before each on X.
ALWAYS_INLINE vu64 cells_before(const bordered *slab, int row) {
    return load_u64(slab->words + FIRST_ROW + row) << 1 |
           (splat_u64(slab->words[LOW_X] >> row) >> lane_numbers_u64() & 1);
}

ALWAYS_INLINE vu64 cells_after(const bordered *slab, int row) {
    return load_u64(slab->words + FIRST_ROW + row) >> 1 |
           splat_u64(slab->words[HIGH_X] >> row) >> lane_numbers_u64() << LAST;
}

// Sets each cell, of rows -1 to 64, that is or touches a set one on X.
static void widen_rows(bordered *slab) {
    uint64_t *words = slab->words;
    for (int row = 0; row < ROWS; row += LANES_64) {
        store_u64(words + FIRST_ROW + row, load_u64(words + FIRST_ROW + row) |
                                               cells_before(slab, row) | cells_after(slab, row));
    }
    for (int high = 0; high < 2; high++) {
        uint64_t *row = &words[high * (ROWS + 1)];
        *row |= *row << 1 | *row >> 1 | (words[LOW_CORNERS] >> high & 1) |
                words[HIGH_CORNERS] >> high << LAST;
    }
}

// Smooth ground crosses a liquid's surface between the centres of two voxels, so the surface goes
// on into every voxel of ground that touches an open part of it.
static void reach_into_shore(const karst_block_input *input, int y, uint64_t *tops) {
    const karst_clear_input *clear = input->clear;
    bordered open, covered;
    gather(&open, clear->liquid, no_bits, y);
    gather(&covered, clear->liquid, clear->ground, y + 1);
    for (int word = 0; word < BORDERED_WORDS; word += LANES_64) {
        store_u64(open.words + word, load_u64(open.words + word) & ~load_u64(covered.words + word));
    }
    widen_rows(&open);
    const uint64_t *liquid = slab_at(clear->liquid, y, 0);
    const uint64_t *above = slab_at(clear->liquid, y + 1, 0);
    const uint64_t *ground = slab_at(clear->ground, y, 0);
    const uint64_t *filled = slab_of(input->filled, y);
    for (int row = 0; row < ROWS; row += LANES_64) {
        const uint64_t *near = open.words + FIRST_ROW + row;
        const vu64 touching = load_u64(near - 1) | load_u64(near) | load_u64(near + 1);
        const vu64 bare_ground = load_u64(ground + row) & ~load_u64(filled + row);
        store_u64(tops + row,
                  touching & (load_u64(liquid + row) | bare_ground) & ~load_u64(above + row));
    }
}

// Most slabs of a sea have no walls.
static void transpose_unless_empty(uint64_t *rows, vu64 any) {
    if (any_bit(any)) {
        transpose_bits(rows, rows);
    }
}

void KERNEL(expose_clear)(karst_block_mesher *mesher, cube_kind kind, int y) {
    const karst_clear_input *clear = mesher->input.clear;
    const bool has_shore = kind == KIND_LIQUID && mesher->has_shore;
    const bits_around alike = bits_of_kind(clear, kind);
    const bits_around ground = has_shore ? clear->ground : no_bits;
    bordered cover;
    gather(&cover, alike, ground, y);
    const uint64_t *own[] = {slab_at(alike, y - 1, 0), slab_at(alike, y, 0),
                             slab_at(alike, y + 1, 0)};
    const uint64_t *solid[] = {slab_at(ground, y - 1, 0), slab_at(ground, y, 0)};
    uint64_t *planes = plane_at(mesher, kind, 0, y);
    vu64 any = {0};
    for (int row = 0; row < ROWS; row += LANES_64) {
        const vu64 cells = load_u64(own[1] + row) & ~load_u64(solid[1] + row);
        const vu64 fronts[KARST_SIDE_COUNT] = {
            cells_before(&cover, row),
            cells_after(&cover, row),
            load_u64(own[0] + row) | load_u64(solid[0] + row),
            load_u64(own[2] + row),
            load_u64(cover.words + FIRST_ROW + row - 1),
            load_u64(cover.words + FIRST_ROW + row + 1),
        };
#pragma GCC unroll 6
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            store_u64(planes + side * PADDED_WORDS + row, cells & ~fronts[side]);
        }
        any |= cells & ~(fronts[KARST_SIDE_NEG_X] & fronts[KARST_SIDE_POS_X]);
    }
    transpose_unless_empty(plane_at(mesher, kind, KARST_SIDE_NEG_X, y), any);
    transpose_unless_empty(plane_at(mesher, kind, KARST_SIDE_POS_X, y), any);
    if (has_shore) {
        reach_into_shore(&mesher->input, y, plane_at(mesher, kind, KARST_SIDE_POS_Y, y));
    }
}

// Ground that is only the blocks which hide faces changes nothing.
static bool has_smooth_ground(const karst_block_input *input) {
    bool differs = false;
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        differs |= input->clear->ground[i] && input->clear->ground[i] != input->hides_faces[i];
    }
    return differs;
}

// The slabs in which ground may touch the liquid of this chunk or one beside it.
static uint64_t shore_slabs(const karst_clear_input *clear) {
    uint64_t wet = 0;
    for (int column = 0; column < 9; column++) {
        wet |= used_slabs(chunk_at(clear->liquid, column % 3 - 1, 0, column / 3 - 1));
    }
    return wet & used_slabs(clear->ground[KARST_NEIGHBOURHOOD_CENTRE]);
}

void KERNEL(plan_clear)(karst_block_mesher *mesher) {
    const karst_clear_input *clear = mesher->input.clear;
    mesher->has_shore = clear && has_smooth_ground(&mesher->input);
    for (cube_kind kind = KIND_CUT_OUT; kind < KINDS; kind++) {
        face_set *set = &mesher->sets[kind];
        set->slabs = 0;
        if (!clear) {
            continue;
        }
        const bits_around alike = bits_of_kind(clear, kind);
        const uint64_t shore = kind == KIND_LIQUID && mesher->has_shore ? shore_slabs(clear) : 0;
        set->slabs = (used_slabs(alike[KARST_NEIGHBOURHOOD_CENTRE]) | shore) & ~buried_slabs(alike);
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            set->filled[side] = plane_at(mesher, kind, side, 0);
        }
    }
}
