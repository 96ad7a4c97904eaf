// Gathers the bits that decide which faces are visible, from the chunk and its neighbours.
#include "base/simd/transpose.h"
#include "mesh/blocks/mesher.h"

enum { LAST = KARST_CHUNK_SIZE - 1, VIEWS_AHEAD = 4 };

static const uint64_t empty_slab[ROWS];

// The chunk that holds height y, from -64 to 127, in the column at (dx, dz).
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

// Adds a slab's strips to the lists of the sides that have faces in them. Returns the groups of
// rows that have any.
static uint64_t list_exposed_strips(karst_block_mesher *mesher, size_t y) {
    vu64 across = {0};
    vu64 exposed[ROWS / LANES_64] = {0};
#pragma GCC unroll 6
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const side_faces faces = faces_of(mesher, side);
        strip_list *strips = &mesher->strips[side];
        size_t count = strips->count;
#pragma GCC unroll 16
        for (size_t row = 0; row < ROWS; row += LANES_64) {
            const vu64 visible = visible_faces(faces, y * PADDED_ROWS + row);
            strips->words[count] = (uint16_t)(y * PADDED_ROWS + row);
            count += any_bit(visible);
            *(is_x_side(side) ? &across : &exposed[row / LANES_64]) |= visible;
        }
        strips->count = count;
    }
    uint64_t rows = 0;
#pragma GCC unroll 16
    for (int row = 0; row < ROWS; row += LANES_64) {
        rows |= (uint64_t)nonzero_words(exposed[row / LANES_64]) << row;
    }
    for (int lane = 0; lane < LANES_64; lane++) {
        rows |= across[lane];
    }
    for (int distance = 1; distance < GROUP_ROWS; distance *= 2) {
        rows |= rows >> distance;
    }
    return rows & UINT64_MAX / ((1 << GROUP_ROWS) - 1);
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

ALWAYS_INLINE void prefetch_view(const karst_block_input *input, int y) {
    for (int row = 0; row < ROWS; row += 8) {
        __builtin_prefetch(slab_at(input, y, 0) + row);
    }
    __builtin_prefetch(slab_at(input, y, -1) + LAST);
    __builtin_prefetch(slab_at(input, y, 1));
}

static void view_filled(karst_block_mesher *mesher, size_t y) {
    const uint64_t *rows = mesher->input.filled->rows[y];
    memcpy(mesher->straight.own_filled + PADDED_ORIGIN + y * PADDED_ROWS, rows,
           ROWS * sizeof *rows);
    transpose_bits(mesher->transposed.own_filled + PADDED_ORIGIN + y * PADDED_ROWS, rows);
}

static void choose_filled(block_view *view, bool all_hide) {
    view->filled = (all_hide ? view->hides : view->own_filled) + PADDED_ORIGIN;
}

// Views the slabs from `low` to `high`, and asks for the bits of as many further up.
static void view_slabs(karst_block_mesher *mesher, int low, int high) {
    for (int y = low; y <= high; y++) {
        prefetch_view(&mesher->input, y + VIEWS_AHEAD);
        view_slab(mesher, y);
    }
}

// Asks for the groups of blocks that comparing the slabs below does not. Unless it is inlined, GCC
// takes a function that only prefetches for one that does nothing.
ALWAYS_INLINE void prefetch_new_groups(const karst_block_mesher *mesher, size_t y) {
    const uint64_t asked = y > MATCH_LAG ? mesher->groups[y - MATCH_LAG - 1] : 0;
    FOR_EACH_BIT(z, mesher->groups[y] & ~asked) {
#pragma GCC unroll 8
        for (size_t row = z; row < z + GROUP_ROWS; row++) {
            __builtin_prefetch(mesher->input.blocks + (y * ROWS + row) * KARST_CHUNK_SIZE);
        }
    }
}

// Compares the blocks of those slabs that lie below `top`, and returns the others.
static uint64_t match_below(karst_block_mesher *mesher, uint64_t slabs, int top) {
    for (; slabs && __builtin_ctzll(slabs) < top; slabs &= slabs - 1) {
        KERNEL(match_blocks)(mesher, (size_t)__builtin_ctzll(slabs));
    }
    return slabs;
}

// Slabs pass through all steps in turn, so that waiting for memory overlaps with work.
static void cull_slabs(karst_block_mesher *mesher, bool all_hide) {
    const bool compares_blocks = mesher->policy != MERGE_GEOMETRY;
    uint64_t unmatched = compares_blocks ? mesher->slabs : 0;
    int unviewed = __builtin_ctzll(mesher->slabs) - 1;
    for (int y = unviewed; y < unviewed + VIEWS_AHEAD; y++) {
        prefetch_view(&mesher->input, y);
    }
    FOR_EACH_BIT(slab, mesher->slabs) {
        const int y = (int)slab;
        view_slabs(mesher, unviewed > y - 1 ? unviewed : y - 1, y + 1);
        unviewed = y + 2;
        if (!all_hide) {
            view_filled(mesher, slab);
        }
        mesher->groups[y] = list_exposed_strips(mesher, slab);
        if (compares_blocks) {
            prefetch_new_groups(mesher, slab);
        }
        unmatched = match_below(mesher, unmatched, y + 1 - MATCH_LAG);
    }
    match_below(mesher, unmatched, KARST_CHUNK_SIZE);
}

void KERNEL(cull_blocks)(karst_block_mesher *mesher) {
    const karst_block_input *input = &mesher->input;
    mesher->slabs = exposed_slabs(input);
    if (!mesher->slabs) {
        return;
    }
    const bool all_hide = input->filled == input->hides_faces[KARST_NEIGHBOURHOOD_CENTRE];
    choose_filled(&mesher->straight, all_hide);
    choose_filled(&mesher->transposed, all_hide);
    memset(mesher->groups, 0, sizeof mesher->groups);
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        mesher->strips[side].count = 0;
    }
    cull_slabs(mesher, all_hide);
}
