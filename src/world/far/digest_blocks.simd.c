// Edited blocks at coarse levels. A changed cell is filled to the median height of its columns, or
// to the top of what was built in it if that would stand out against the sky.
#include "base/simd/byte_rows.h"
#include "base/simd/words.h"
#include "world/far/digest.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_GAIN = KARST_CHUNK_VOLUME / 16 }; // That counts in cells larger than a chunk.

// What the voxels of one cell come to. Heights are from its floor.
typedef struct tally {
    int32_t changed, added;
    int32_t added_height;
    int32_t filled[2], heights[2]; // Before and after.
} tally;

static karst_block commonest(const int32_t counts[KARST_BLOCK_TYPE_LIMIT]) {
    int best = KARST_AIR;
    for (int block = 1, most = 0; block < KARST_BLOCK_TYPE_LIMIT; block++) {
        if (counts[block] > most) {
            most = counts[block];
            best = block;
        }
    }
    return (karst_block)best;
}

// Counts the marked blocks of a row, a type at a time.
ALWAYS_INLINE void count_types(const karst_block *row, uint64_t marked, int32_t *counts) {
    while (marked) {
        const karst_block type = row[lowest_bit_or_any(marked)];
        uint64_t alike = 0;
        for (int at = 0; at < ROW_BYTES; at += LANES_8) {
            alike |= equal_bits_u8(load_u8(row + at), splat_u8(type)) << at;
        }
        counts[type] += (int32_t)count_bits(marked & alike);
        marked &= ~alike;
    }
}

void KERNEL(compare_blocks)(layer_change *change, digest_header *header) {
    int32_t gained[KARST_BLOCK_TYPE_LIMIT] = {0};
    block_rows *rows = &change->survey->rows;
    for (int32_t i = 0; i < KARST_CHUNK_AREA; i++) {
        const karst_block *before = (const karst_block *)change->before + i * KARST_CHUNK_SIZE;
        const karst_block *after = (const karst_block *)change->after + i * KARST_CHUNK_SIZE;
        const uint64_t differs = rows->differs[i] = ~equal_in_rows(before, after);
        const uint64_t was = rows->filled[0][i] = nonzero_in_row(before);
        const uint64_t is = rows->filled[1][i] = nonzero_in_row(after);
        if (differs) {
            const int32_t y = i / KARST_CHUNK_SIZE, z = i % KARST_CHUNK_SIZE;
            const karst_box run = {{__builtin_ctzll(differs), y, z},
                                   {KARST_CHUNK_SIZE - __builtin_clzll(differs), y + 1, z + 1}};
            change->changed = box_joined(change->changed, run);
            change->count += (int32_t)count_bits(differs);
            header->blocks_gained += (int32_t)count_bits(is) - (int32_t)count_bits(was);
            count_types(after, differs & is, gained);
        }
    }
    header->commonest_gained = commonest(gained);
    if (abs(header->blocks_gained) >= LEAST_GAIN) {
        header->levels[LAYER_BLOCKS] = (1U << DIGEST_LEVELS) - (2U << CHUNK_LEVEL);
    }
}

ALWAYS_INLINE uint64_t bits_of_cell(karst_int3 corner, int32_t step) {
    return UINT64_MAX >> (KARST_CHUNK_SIZE - step) << corner.x;
}

// Bit X is set for the first X of each changed cell, in a row of them.
ALWAYS_INLINE uint64_t changed_cells(const layer_change *change, karst_int3 corner, int32_t step) {
    uint64_t any = 0;
    for (int32_t y = 0; y < step; y++) {
        for (int32_t z = 0; z < step; z++) {
            any |= change->survey->rows.differs[(corner.y + y) * KARST_CHUNK_SIZE + corner.z + z];
        }
    }
    for (int32_t span = 1; span < step; span *= 2) {
        any |= any >> span;
    }
    return any & UINT64_MAX / bits_of_cell((karst_int3){0}, step); // 1 in each cell's place.
}

ALWAYS_INLINE tally tally_cell(const layer_change *change, karst_int3 corner, int32_t step) {
    const block_rows *rows = &change->survey->rows;
    const uint64_t cell = bits_of_cell(corner, step);
    tally sum = {0};
    for (int32_t y = 0; y < step; y++) {
        int32_t filled[2] = {0}, added = 0;
        for (int32_t z = 0; z < step; z++) {
            const int32_t i = (corner.y + y) * KARST_CHUNK_SIZE + corner.z + z;
            const uint64_t was = rows->filled[0][i] & cell, is = rows->filled[1][i] & cell;
            sum.changed += (int32_t)count_bits(rows->differs[i] & cell);
            added += (int32_t)count_bits(is & ~was);
            filled[0] += (int32_t)count_bits(was);
            filled[1] += (int32_t)count_bits(is);
        }
        sum.added += added;
        sum.added_height = added ? y + 1 : sum.added_height;
        for (int i = 0; i < 2; i++) {
            sum.filled[i] += filled[i];
            sum.heights[i] = 2 * filled[i] >= step * step ? y + 1 : sum.heights[i];
        }
    }
    return sum;
}

// The highest block in each column of a row of cells, by Z and X, and the height of its top.
typedef struct skyline {
    karst_block blocks[KARST_CHUNK_SIZE][KARST_CHUNK_SIZE];
    uint8_t heights[KARST_CHUNK_SIZE][KARST_CHUNK_SIZE];
} skyline;

ALWAYS_INLINE void find_skyline(const karst_block *blocks, karst_int3 corner, int32_t step,
                                skyline *tops) {
    for (int32_t z = 0; z < step; z++) {
        for (int32_t x = 0; x < KARST_CHUNK_SIZE; x += LANES_8) {
            vu8 top = {0}, height = {0};
            for (int32_t y = 0; y < step; y++) {
                const vu8 row = load_u8(blocks + karst_chunk_index(x, corner.y + y, corner.z + z));
                const vu8 is_air = (vu8)(row == KARST_AIR);
                top = row | (top & is_air);
                height = max_u8(height, splat_u8((uint8_t)(y + 1)) & ~is_air);
            }
            store_u8(tops->blocks[z] + x, top);
            store_u8(tops->heights[z] + x, height);
        }
    }
}

// Both give, of equally common blocks, the first to get there. A few are compared with no branch.
ALWAYS_INLINE karst_block commonest_of_few(const karst_block *blocks, int32_t size) {
    int32_t best = KARST_AIR;
    for (int32_t i = 0; i < size; i++) {
        int32_t count = 0;
        for (int32_t earlier = 0; earlier <= i; earlier++) {
            count += blocks[earlier] == blocks[i];
        }
        const int32_t rank = count << 16 | (size - i) << 8 | blocks[i];
        best = max_i32(best, rank & -(blocks[i] != KARST_AIR));
    }
    return (karst_block)best;
}

ALWAYS_INLINE karst_block commonest_of_many(const karst_block *blocks, int32_t size) {
    karst_block highest = KARST_AIR, lowest = UINT8_MAX; // The lowest is less 1, so air comes last.
    for (int32_t i = 0; i < size; i++) {
        highest = blocks[i] > highest ? blocks[i] : highest;
        lowest = (karst_block)(blocks[i] - 1) < lowest ? (karst_block)(blocks[i] - 1) : lowest;
    }
    if ((karst_block)(lowest + 1) == highest) {
        return highest;
    }
    uint16_t counts[KARST_BLOCK_TYPE_LIMIT] = {0};
    karst_block best = KARST_AIR;
    for (int32_t i = 0, most = 0; i < size; i++) {
        const int32_t count = blocks[i] != KARST_AIR ? ++counts[blocks[i]] : 0;
        best = count > most ? blocks[i] : best;
        most = max_i32(count, most);
    }
    return best;
}

// The commonest of the blocks that top a cell's columns, among those that reach above `floor`.
ALWAYS_INLINE karst_block top_block(const skyline *tops, int32_t first_x, int32_t step,
                                    int32_t floor) {
    karst_block blocks[KARST_CHUNK_AREA];
    for (int32_t z = 0; z < step; z++) {
        const karst_block *row = tops->blocks[z] + first_x;
        const uint8_t *heights = tops->heights[z] + first_x;
        for (int32_t x = 0; x < step; x++) {
            blocks[z * step + x] = floor ? row[x] & (karst_block) - (heights[x] > floor) : row[x];
        }
    }
    return step == 2 ? commonest_of_few(blocks, 4) : commonest_of_many(blocks, step * step);
}

static uint16_t entry_of(karst_block block, int32_t notches) {
    const bool is_air = block == KARST_AIR || notches == 0;
    return (uint16_t)(is_air ? KARST_CELL_NOTCHES << 8 : block | notches << 8);
}

// What becomes of the generator's cell. One that `bears` a built cell is built on less evidence.
ALWAYS_INLINE uint16_t revise(const layer_change *change, const skyline tops[2], karst_int3 corner,
                              int32_t level, uint16_t generated, bool *bears) {
    const int32_t step = 1 << level;
    const tally sum = tally_cell(change, corner, step);
    const bool is_prop = *bears && sum.added_height == step;
    *bears = is_prop || are_enough_blocks(sum.added, level);
    if (*bears && sum.added_height > sum.heights[1]) {
        const int32_t upper_half = (sum.heights[1] + sum.added_height) / 2;
        return entry_of(top_block(&tops[1], corner.x, step, upper_half),
                        karst_cell_top(sum.added_height, step));
    }
    if (!are_enough_blocks(sum.changed, level)) {
        return generated;
    }
    if (sum.heights[1] == 0 && (sum.heights[0] > 0 || 2 * sum.filled[1] <= sum.filled[0])) {
        return entry_of(KARST_AIR, 0);
    }
    const karst_block block = top_block(&tops[1], corner.x, step, 0);
    if (sum.heights[1] != sum.heights[0]) {
        return entry_of(block, karst_cell_top(sum.heights[1], step));
    }
    const bool is_repainted =
        (generated & 255) != KARST_AIR && block != top_block(&tops[0], corner.x, step, 0);
    return is_repainted ? entry_of(block, generated >> 8) : generated;
}

static karst_int3 corner_of(karst_int3 cell, int32_t level) {
    return (karst_int3){cell.x << level, cell.y << level, cell.z << level};
}

static bool is_full(uint16_t entry) {
    return notches_of((karst_block)(entry & 255), (uint8_t)(entry >> 8)) == KARST_CELL_NOTCHES;
}

// The generator's smoothed surface may reach into a cell that is mostly air at full detail. Over
// a cell that has been dug away, that would hang like a lid.
ALWAYS_INLINE bool is_lid(const layer_change *change, karst_block generated, karst_int3 cell,
                          int32_t level) {
    return generated != KARST_AIR &&
           tally_cell(change, corner_of(cell, level), 1 << level).heights[1] == 0;
}

// Gives a bit, as changed_cells does, for each cell of the row that bears a built one.
ALWAYS_INLINE uint64_t digest_row(const layer_change *change, const far_window *generated,
                                  karst_int3 at, int32_t level, uint64_t bearing_above,
                                  uint16_t *entries) {
    const int32_t step = 1 << level, size = KARST_CHUNK_SIZE >> level;
    const uint64_t changed = changed_cells(change, corner_of(at, level), step);
    if (!changed) {
        return 0;
    }
    skyline tops[2]; // Before and after.
    find_skyline(change->before, corner_of(at, level), step, &tops[0]);
    find_skyline(change->after, corner_of(at, level), step, &tops[1]);
    const size_t first = box_index(generated->box, at), area = box_area(generated->box);
    uint64_t bearing_here = 0;
    FOR_EACH_BIT(bit, changed) {
        const karst_int3 cell = {(int32_t)bit >> level, at.y, at.z};
        const size_t i = first + (size_t)(cell.x - at.x);
        uint16_t *entry = entries + (cell.y * size + cell.z) * size + cell.x;
        const uint16_t given =
            entry_of(generated->blocks[i], notches_of(generated->blocks[i], generated->tops[i]));
        bool bears = bearing_above >> bit & 1;
        const uint16_t revised = revise(change, tops, corner_of(cell, level), level, given, &bears);
        bearing_here |= (uint64_t)bears << bit;
        *entry = revised == given ? NO_CHANGE : revised;
        const karst_int3 above = {cell.x, cell.y + 1, cell.z};
        if (revised != given && !is_full(revised) && above.y < size &&
            entry[size * size] == NO_CHANGE &&
            is_lid(change, generated->blocks[i + area], above, level)) {
            entry[size * size] = entry_of(KARST_AIR, 0);
        }
    }
    return bearing_here;
}

ALWAYS_INLINE void digest_level(const layer_change *change, const far_window *generated,
                                int32_t level, uint16_t *entries) {
    const karst_box changed = box_coarser(change->changed, level);
    far_window own = *generated; // From the chunk's corner.
    own.box = box_moved(own.box, int3_sub(changed.min, own.box.min));
    memset(entries, NO_CHANGE, ((size_t)KARST_CHUNK_VOLUME >> 3 * level) * sizeof *entries);
    for (int32_t z = changed.min.z; z < changed.max.z; z++) {
        uint64_t bearing_cells = 0;
        for (int32_t y = changed.max.y - 1; y >= changed.min.y; y--) {
            bearing_cells = digest_row(change, &own, (karst_int3){changed.min.x, y, z}, level,
                                       bearing_cells, entries);
        }
    }
}

// The small cells are the many, and their loops unroll once the level is a constant.
void KERNEL(digest_blocks)(const layer_change *change, const far_window *generated,
                           uint16_t *entries) {
    switch (generated->level) {
    case 1: digest_level(change, generated, 1, entries); break;
    case 2: digest_level(change, generated, 2, entries); break;
    case 3: digest_level(change, generated, 3, entries); break;
    case 4: digest_level(change, generated, 4, entries); break;
    default: digest_level(change, generated, generated->level, entries);
    }
}
