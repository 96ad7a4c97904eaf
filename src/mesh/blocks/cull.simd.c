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

uint64_t KERNEL(exposed_slabs)(const karst_block_input *input) {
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

uint64_t KERNEL(exposed_rows)(const karst_block_input *input, int y) {
    const uint64_t *below = slab_at(input, y - 1, 0);
    const uint64_t *hides = slab_at(input, y, 0);
    const uint64_t *above = slab_at(input, y + 1, 0);
    uint64_t used = 0;
    uint64_t holed = 0;
    uint64_t uncovered = 0;
#pragma GCC unroll 8
    for (int z = 0; z < ROWS; z += LANES_64) {
        const vu64 filled = load_u64(input->filled->rows[y] + z);
        const vu64 covered = load_u64(below + z) & load_u64(above + z);
        used |= (uint64_t)nonzero_words(filled) << z;
        holed |= (uint64_t)nonzero_words(~load_u64(hides + z)) << z;
        uncovered |= (uint64_t)nonzero_words(~covered) << z;
    }
    const uint64_t holed_before = holed << 1 | (z_border(input, y, -1) != UINT64_MAX);
    const uint64_t holed_after = holed >> 1 | (uint64_t)(z_border(input, y, 1) != UINT64_MAX)
                                                  << LAST;
    const uint64_t capped = x_border(input, -1, y, 0) & x_border(input, 1, y, 0);
    return used & (holed | holed_before | holed_after | uncovered | ~capped);
}

// The border that the view has as its row -1 or 64, by the sign of `end`.
ALWAYS_INLINE uint64_t border_row(const karst_block_input *input, bool transposed, int y, int end) {
    return transposed ? x_border(input, end, y, 0) : z_border(input, y, end);
}

// Fills a slab of hides_before or hides_after, by the sign of `step`.
ALWAYS_INLINE void shift_slab(uint64_t *to, const uint64_t *hides, const karst_block_input *input,
                              bool transposed, int y, int step) {
    const vu64 border = splat_u64(border_row(input, !transposed, y, step)) >> lane_numbers_u64();
#pragma GCC unroll 8
    for (int row = 0; row < ROWS; row += LANES_64) {
        const vu64 cells = load_u64(hides + row);
        const vu64 beyond = border >> row;
        store_u64(to + row, step < 0 ? cells << 1 | (beyond & 1) : cells >> 1 | beyond << LAST);
    }
#pragma GCC unroll 2
    for (int end = -1; end <= 1; end += 2) {
        const int row = end < 0 ? -1 : ROWS;
        const uint64_t beyond =
            transposed ? corner_cell(input, end, y, step) : corner_cell(input, step, y, end);
        to[row] = step < 0 ? hides[row] << 1 | beyond : hides[row] >> 1 | beyond << LAST;
    }
}

ALWAYS_INLINE void view_slab(karst_block_mesher *mesher, bool transposed, int y) {
    const karst_block_input *input = &mesher->input;
    block_view *view = &mesher->view;
    uint64_t *hides = view->hides + padded_slab(y);
    const uint64_t *rows = slab_at(input, y, 0);
    if (transposed) {
        transpose_bits(hides, rows);
    } else {
#pragma GCC unroll 16
        for (int row = 0; row < ROWS; row += LANES_64) {
            store_u64(hides + row, load_u64(rows + row));
        }
    }
    hides[-1] = border_row(input, transposed, y, -1);
    hides[ROWS] = border_row(input, transposed, y, 1);
    if (mesher->shading) {
        shift_slab(view->hides_before + padded_slab(y), hides, input, transposed, y, -1);
        shift_slab(view->hides_after + padded_slab(y), hides, input, transposed, y, 1);
    }
}

static void view_filled(karst_block_mesher *mesher, bool transposed) {
    block_view *view = &mesher->view;
    const karst_bits *filled = mesher->input.filled;
    if (filled == mesher->input.hides_faces[KARST_NEIGHBOURHOOD_CENTRE]) {
        view->filled = view->hides + padded_slab(0);
        view->filled_stride = PADDED_ROWS;
        return;
    }
    view->filled = transposed ? view->transposed_filled : (const uint64_t *)filled->rows;
    view->filled_stride = ROWS;
    FOR_EACH_BIT(y, transposed ? mesher->slabs : 0) {
        transpose_bits(view->transposed_filled + y * ROWS, filled->rows[y]);
    }
}

void KERNEL(view_blocks)(karst_block_mesher *mesher, bool transposed) {
    const uint64_t slabs = mesher->slabs;
    const uint64_t near = slabs | slabs << 1 | slabs >> 1;
    for (int y = -1; y <= KARST_CHUNK_SIZE; y++) {
        if (y < 0 ? slabs & 1 : y > LAST ? slabs >> LAST : near >> y & 1) {
            view_slab(mesher, transposed, y);
        }
    }
    view_filled(mesher, transposed);
}
