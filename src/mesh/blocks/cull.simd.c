// Gathers the bits that decide which faces are visible, from the chunk and its neighbours.
#include "base/simd/transpose.h"
#include "mesh/blocks/mesher.h"

enum { LAST = KARST_CHUNK_SIZE - 1 };

static const uint64_t empty_slab[ROWS];

// The chunk that holds height y, from -1 to 64, in the column at (dx, dz).
ALWAYS_INLINE const karst_bits *chunk_at(const karst_block_input *input, int dx, int y, int dz) {
    return input->hides_faces[karst_neighbour_index(dx, y >> 6, dz)];
}

ALWAYS_INLINE const uint64_t *slab_at(const karst_block_input *input, int y, int dz) {
    const karst_bits *bits = chunk_at(input, 0, y, dz);
    return bits ? bits->rows[y & LAST] : empty_slab;
}

// The cells of the column at (dx, dz) that are nearest on X, a bit for each z.
ALWAYS_INLINE uint64_t x_border(const karst_block_input *input, int dx, int y, int dz) {
    const karst_bits *bits = chunk_at(input, dx, y, dz);
    return !bits ? 0 : dx < 0 ? bits->high_x[y & LAST] : bits->low_x[y & LAST];
}

// The cells of the column at (0, dz) that are nearest on Z, a bit for each x.
ALWAYS_INLINE uint64_t z_border(const karst_block_input *input, int y, int dz) {
    return slab_at(input, y, dz)[dz < 0 ? LAST : 0];
}

ALWAYS_INLINE uint64_t corner_cell(const karst_block_input *input, int dx, int y, int dz) {
    return x_border(input, dx, y, dz) >> (dz < 0 ? LAST : 0) & 1;
}

static uint64_t full_slabs(const karst_block_input *input, int dx, int dy, int dz) {
    const karst_bits *bits = input->hides_faces[karst_neighbour_index(dx, dy, dz)];
    return bits ? bits->full_slabs : 0;
}

// The slabs that are neither empty nor buried.
static uint64_t exposed_slabs(const karst_block_input *input) {
    const uint64_t full = full_slabs(input, 0, 0, 0);
    const uint64_t below = full << 1 | full_slabs(input, 0, -1, 0) >> LAST;
    const uint64_t above = full >> 1 | full_slabs(input, 0, 1, 0) << LAST;
    uint64_t buried = full & below & above;
    FOR_EACH_BIT(bit, buried) {
        const int y = (int)bit;
        const uint64_t around = x_border(input, -1, y, 0) & x_border(input, 1, y, 0) &
                                z_border(input, y, -1) & z_border(input, y, 1);
        buried ^= (uint64_t)(around != UINT64_MAX) << y;
    }
    return input->filled ? input->filled->used_slabs & ~buried : 0;
}

// Bit z: row z has blocks, and a cell that hides no faces lies in it or against it.
static uint64_t exposed_rows(const karst_block_mesher *mesher, ptrdiff_t y) {
    const block_view *view = &mesher->straight;
    const uint64_t *hides = view->hides + PADDED_ORIGIN + y * PADDED_ROWS;
    const uint64_t *columns = mesher->transposed.hides + PADDED_ORIGIN + y * PADDED_ROWS;
    uint64_t used = 0;
    uint64_t open = ~(columns[-1] & columns[ROWS]);
#pragma GCC unroll 16
    for (int z = 0; z < ROWS; z += LANES_64) {
        const uint64_t *row = hides + z;
        const vu64 hidden = load_u64(row) & load_u64(row - 1) & load_u64(row + 1) &
                            load_u64(row - PADDED_ROWS) & load_u64(row + PADDED_ROWS);
        used |= (uint64_t)nonzero_words(load_u64(view->filled + y * view->filled_stride + z)) << z;
        open |= (uint64_t)nonzero_words(~hidden) << z;
    }
    return used & open;
}

// The cells beyond the two ends of a slab's rows, or of its columns: a bit for each.
typedef struct borders {
    uint64_t low, high;
} borders;

// Fills a slab of HIDES_BEFORE and HIDES_AFTER. `first` and `last` are for its rows -1 and 64.
ALWAYS_INLINE void shift_slab(uint64_t *hides, borders ends, borders first, borders last) {
    const vu64 low_ends = splat_u64(ends.low) >> lane_numbers_u64();
    const vu64 high_ends = splat_u64(ends.high) >> lane_numbers_u64();
#pragma GCC unroll 16
    for (int row = 0; row < ROWS; row += LANES_64) {
        const vu64 cells = load_u64(hides + row);
        store_u64(hides + HIDES_BEFORE + row, cells << 1 | (low_ends >> row & 1));
        store_u64(hides + HIDES_AFTER + row, cells >> 1 | high_ends >> row << LAST);
    }
    hides[HIDES_BEFORE - 1] = hides[-1] << 1 | first.low;
    hides[HIDES_AFTER - 1] = hides[-1] >> 1 | first.high << LAST;
    hides[HIDES_BEFORE + ROWS] = hides[ROWS] << 1 | last.low;
    hides[HIDES_AFTER + ROWS] = hides[ROWS] >> 1 | last.high << LAST;
}

static void view_slab(karst_block_mesher *mesher, int y) {
    const karst_block_input *input = &mesher->input;
    uint64_t *straight = mesher->straight.hides + PADDED_ORIGIN + y * PADDED_ROWS;
    uint64_t *transposed = mesher->transposed.hides + PADDED_ORIGIN + y * PADDED_ROWS;
    const uint64_t *rows = slab_at(input, y, 0);
    const borders on_x = {x_border(input, -1, y, 0), x_border(input, 1, y, 0)};
    const borders on_z = {z_border(input, y, -1), z_border(input, y, 1)};
#pragma GCC unroll 16
    for (int row = 0; row < ROWS; row += LANES_64) {
        store_u64(straight + row, load_u64(rows + row));
    }
    straight[-1] = on_z.low;
    straight[ROWS] = on_z.high;
    transpose_bits(transposed, rows);
    transposed[-1] = on_x.low;
    transposed[ROWS] = on_x.high;
    if (mesher->shading) {
        const borders low_z = {corner_cell(input, -1, y, -1), corner_cell(input, 1, y, -1)};
        const borders high_z = {corner_cell(input, -1, y, 1), corner_cell(input, 1, y, 1)};
        shift_slab(straight, on_x, low_z, high_z);
        shift_slab(transposed, on_z, (borders){low_z.low, high_z.low},
                   (borders){low_z.high, high_z.high});
    }
}

static void view_filled(karst_block_mesher *mesher) {
    const karst_bits *filled = mesher->input.filled;
    const bool all_hide = filled == mesher->input.hides_faces[KARST_NEIGHBOURHOOD_CENTRE];
    block_view *straight = &mesher->straight;
    block_view *transposed = &mesher->transposed;
    straight->filled = all_hide ? straight->hides + PADDED_ORIGIN : (const uint64_t *)filled;
    transposed->filled = all_hide ? transposed->hides + PADDED_ORIGIN : mesher->transposed_filled;
    straight->filled_stride = transposed->filled_stride = all_hide ? PADDED_ROWS : ROWS;
    FOR_EACH_BIT(y, all_hide ? 0 : mesher->slabs) {
        transpose_bits(mesher->transposed_filled + y * ROWS, filled->rows[y]);
    }
}

void KERNEL(cull_blocks)(karst_block_mesher *mesher) {
    const uint64_t slabs = mesher->slabs = exposed_slabs(&mesher->input);
    const uint64_t near = slabs | slabs << 1 | slabs >> 1;
    for (int y = -1; y <= KARST_CHUNK_SIZE; y++) {
        if (y < 0 ? slabs & 1 : y > LAST ? slabs >> LAST : near >> y & 1) {
            view_slab(mesher, y);
        }
    }
    view_filled(mesher);
    const bool compares_blocks =
        mesher->policy == MERGE_BLOCKS || mesher->policy == MERGE_OCCLUSION;
    FOR_EACH_BIT(y, compares_blocks ? slabs : 0) {
        mesher->rows[y] = exposed_rows(mesher, (ptrdiff_t)y);
    }
}
