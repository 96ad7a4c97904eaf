// Gathers the bits that decide which faces are visible, from the chunk and its neighbours.
#include "base/simd/transpose.h"
#include "mesh/blocks/around.h"

enum { VIEWS_AHEAD = 4, CLEAR_FLAGS = 4 };

// The chunk's own clear blocks, of each flag.
typedef struct clear_bits {
    const karst_bits *of[CLEAR_FLAGS];
} clear_bits;

static clear_bits own_clear_bits(const karst_clear_input *clear) {
    enum { OWN = KARST_NEIGHBOURHOOD_CENTRE };
    return clear ? (clear_bits){{clear->cut_out[OWN], clear->translucent[OWN], clear->liquid[OWN],
                                 clear->plants}}
                 : (clear_bits){0};
}

// The slabs that may hold opaque cubes.
static uint64_t opaque_slabs(const karst_block_input *input) {
    const clear_bits clear = own_clear_bits(input->clear);
    uint64_t slabs = used_slabs(input->filled);
    for (int i = 0; i < CLEAR_FLAGS; i++) {
        slabs &= clear.of[i] == input->filled ? 0 : ~full_slabs(clear.of[i]);
    }
    return slabs;
}

// Adds a slab's strips to the lists of the sides that have faces in them. Returns the groups of
// rows that have any.
static uint64_t list_exposed_strips(const karst_block_mesher *mesher, face_set *set, size_t y) {
    vu64 across = {0};
    vu64 exposed[ROWS / LANES_64] = {0};
#pragma GCC unroll 6
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const side_faces faces = faces_in(mesher, set, side);
        strip_list *strips = &set->strips[side];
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
    // Folds each group onto its first bit, and keeps those: the quotient has a 1 for each group.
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
    const bits_around hides = mesher->input.hides_faces;
    uint64_t *straight = mesher->straight.hides + PADDED_ORIGIN + y * PADDED_ROWS;
    uint64_t *transposed = mesher->transposed.hides + PADDED_ORIGIN + y * PADDED_ROWS;
    const uint64_t *rows = slab_at(hides, y, 0);
    const borders on_x = {x_border(hides, -1, y, 0), x_border(hides, 1, y, 0)};
    const borders on_z = {z_border(hides, y, -1), z_border(hides, y, 1)};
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
        const borders low_z = {corner_cell(hides, -1, y, -1), corner_cell(hides, 1, y, -1)};
        const borders high_z = {corner_cell(hides, -1, y, 1), corner_cell(hides, 1, y, 1)};
        shift_slab(straight, on_x, low_z, high_z);
        shift_slab(transposed, on_z, (borders){low_z.low, high_z.low},
                   (borders){low_z.high, high_z.high});
    }
}

ALWAYS_INLINE void prefetch_view(bits_around hides, int y) {
    for (int row = 0; row < ROWS; row += 8) {
        __builtin_prefetch(slab_at(hides, y, 0) + row);
    }
    __builtin_prefetch(slab_at(hides, y, -1) + LAST);
    __builtin_prefetch(slab_at(hides, y, 1));
}

static void view_opaque(karst_block_mesher *mesher, int y) {
    const clear_bits clear = own_clear_bits(mesher->input.clear);
    uint64_t *straight = mesher->straight.opaque + PADDED_ORIGIN + y * PADDED_ROWS;
    memcpy(straight, mesher->input.filled->rows[y], ROWS * sizeof *straight);
    for (int i = 0; i < CLEAR_FLAGS; i++) {
        for (int row = 0; used_slabs(clear.of[i]) >> y & 1 && row < ROWS; row += LANES_64) {
            store_u64(straight + row,
                      load_u64(straight + row) & ~load_u64(clear.of[i]->rows[y] + row));
        }
    }
    transpose_bits(mesher->transposed.opaque + PADDED_ORIGIN + y * PADDED_ROWS, straight);
}

// Lists the strips of a slab for each kind of cube in it. Returns the groups of rows with faces.
static uint64_t list_slab(karst_block_mesher *mesher, int y, bool all_hide) {
    uint64_t groups = 0;
    for (cube_kind kind = 0; kind < KINDS; kind++) {
        if (!(mesher->sets[kind].slabs >> y & 1)) {
            continue;
        }
        if (kind != KIND_OPAQUE) {
            KERNEL(expose_clear)(mesher, kind, y);
        } else if (!all_hide) {
            view_opaque(mesher, y);
        }
        groups |= list_exposed_strips(mesher, &mesher->sets[kind], (size_t)y);
    }
    return groups;
}

// Views the slabs from `low` to `high`, and asks for the bits of as many further up.
static void view_slabs(karst_block_mesher *mesher, int low, int high) {
    for (int y = low; y <= high; y++) {
        prefetch_view(mesher->input.hides_faces, y + VIEWS_AHEAD);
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

// Asks for a line of each page that will be read, for the same reason as prefetch_pages.
ALWAYS_INLINE void find_pages(const karst_block_mesher *mesher) {
    enum { PAGE_SLABS = 8 }; // Of bits.
    const bits_around hides = mesher->input.hides_faces;
    const int high = LAST - __builtin_clzll(mesher->slabs);
    for (int y = __builtin_ctzll(mesher->slabs) & -PAGE_SLABS; y <= high; y += PAGE_SLABS) {
        for (int dz = -1; dz <= 1; dz++) {
            const karst_bits *west = chunk_at(hides, -1, y, dz), *east = chunk_at(hides, 1, y, dz);
            __builtin_prefetch(slab_at(hides, y, dz) + (dz < 0 ? LAST : 0));
            __builtin_prefetch(west ? west->high_x + y : NULL);
            __builtin_prefetch(east ? east->low_x + y : NULL);
        }
    }
    FOR_EACH_BIT(y, mesher->slabs) {
        __builtin_prefetch(mesher->input.blocks + y * KARST_CHUNK_AREA + KARST_CHUNK_AREA / 2);
    }
}

// Slabs pass through all steps in turn, so that waiting for memory overlaps with work.
static void cull_slabs(karst_block_mesher *mesher, bool all_hide) {
    const bool compares_blocks = mesher->policy != MERGE_GEOMETRY;
    uint64_t unmatched = compares_blocks ? mesher->slabs : 0;
    int unviewed = __builtin_ctzll(mesher->slabs) - 1;
    for (int y = unviewed; y < unviewed + VIEWS_AHEAD; y++) {
        prefetch_view(mesher->input.hides_faces, y);
    }
    find_pages(mesher);
    FOR_EACH_BIT(slab, mesher->slabs) {
        const int y = (int)slab;
        view_slabs(mesher, unviewed > y - 1 ? unviewed : y - 1, y + 1);
        unviewed = y + 2;
        mesher->groups[y] = list_slab(mesher, y, all_hide);
        if (compares_blocks) {
            prefetch_new_groups(mesher, slab);
        }
        unmatched = match_below(mesher, unmatched, y + 1 - MATCH_LAG);
    }
    match_below(mesher, unmatched, KARST_CHUNK_SIZE);
}

void KERNEL(cull_blocks)(karst_block_mesher *mesher) {
    const karst_block_input *input = &mesher->input;
    const bool all_hide = input->filled == input->hides_faces[KARST_NEIGHBOURHOOD_CENTRE];
    face_set *opaque = &mesher->sets[KIND_OPAQUE];
    opaque->slabs = opaque_slabs(input) & ~buried_slabs(input->hides_faces);
    KERNEL(plan_clear)(mesher);
    mesher->slabs = input->clear ? used_slabs(input->clear->plants) : 0;
    for (cube_kind kind = 0; kind < KINDS; kind++) {
        mesher->slabs |= mesher->sets[kind].slabs;
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            mesher->sets[kind].strips[side].count = 0;
        }
    }
    if (!mesher->slabs) {
        return;
    }
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const block_view *view = view_of(mesher, side);
        opaque->filled[side] = (all_hide ? view->hides : view->opaque) + PADDED_ORIGIN;
    }
    memset(mesher->groups, 0, sizeof mesher->groups);
    cull_slabs(mesher, all_hide);
}
