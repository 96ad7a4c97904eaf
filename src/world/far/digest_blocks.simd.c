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

ALWAYS_INLINE bool is_changed(const layer_change *change, karst_int3 corner, int32_t step) {
    uint64_t any = 0;
    for (int32_t y = 0; y < step; y++) {
        for (int32_t z = 0; z < step; z++) {
            any |= change->survey->rows.differs[(corner.y + y) * KARST_CHUNK_SIZE + corner.z + z];
        }
    }
    return any & bits_of_cell(corner, step);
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

// The commonest of the blocks that top a cell's columns, among those that reach above `floor`.
ALWAYS_INLINE karst_block top_block(const karst_block *blocks, karst_int3 corner, int32_t step,
                                    int32_t floor) {
    karst_block tops[KARST_CHUNK_AREA];
    memset(tops, KARST_AIR, (size_t)step * (size_t)step);
    for (int32_t y = floor; y < step; y++) {
        for (int32_t z = 0; z < step; z++) {
            const karst_block *row =
                blocks + karst_chunk_index(corner.x, corner.y + y, corner.z + z);
            for (int32_t x = 0; x < step; x++) {
                // Without a branch, which terrain would defeat: air is 0.
                tops[z * step + x] =
                    row[x] | (karst_block)(tops[z * step + x] & -(row[x] == KARST_AIR));
            }
        }
    }
    int32_t counts[KARST_BLOCK_TYPE_LIMIT]; // Only those of the tops are cleared.
    bool are_alike = true;
    for (int32_t i = 0; i < step * step; i++) {
        counts[tops[i]] = 0;
        are_alike &= tops[i] == tops[0];
    }
    if (are_alike) {
        return tops[0];
    }
    karst_block best = KARST_AIR;
    for (int32_t i = 0, most = 0; i < step * step; i++) {
        const int32_t count = counts[tops[i]] += tops[i] != KARST_AIR;
        best = count > most ? tops[i] : best;
        most = max_i32(count, most);
    }
    return best;
}

static uint16_t entry_of(karst_block block, int32_t notches) {
    const bool is_air = block == KARST_AIR || notches == 0;
    return (uint16_t)(is_air ? KARST_CELL_NOTCHES << 8 : block | notches << 8);
}

// What becomes of the generator's cell. One that `bears` a built cell is built on less evidence.
ALWAYS_INLINE uint16_t revise(const layer_change *change, karst_int3 corner, int32_t level,
                              uint16_t generated, bool *bears) {
    const int32_t step = 1 << level;
    const tally sum = tally_cell(change, corner, step);
    const bool is_prop = *bears && sum.added_height == step;
    *bears = is_prop || are_enough_blocks(sum.added, level);
    if (*bears && sum.added_height > sum.heights[1]) {
        const int32_t upper_half = (sum.heights[1] + sum.added_height) / 2;
        return entry_of(top_block(change->after, corner, step, upper_half),
                        karst_cell_top(sum.added_height, step));
    }
    if (!are_enough_blocks(sum.changed, level)) {
        return generated;
    }
    if (sum.heights[1] == 0 && (sum.heights[0] > 0 || 2 * sum.filled[1] <= sum.filled[0])) {
        return entry_of(KARST_AIR, 0);
    }
    const karst_block block = top_block(change->after, corner, step, 0);
    if (sum.heights[1] != sum.heights[0]) {
        return entry_of(block, karst_cell_top(sum.heights[1], step));
    }
    const bool is_repainted =
        (generated & 255) != KARST_AIR && block != top_block(change->before, corner, step, 0);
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

ALWAYS_INLINE void digest_level(const layer_change *change, const far_window *generated,
                                int32_t level, uint16_t *entries) {
    const int32_t step = 1 << level, size = KARST_CHUNK_SIZE >> level;
    const karst_box places = {{0, 0, 0}, {size, size, size}};
    const karst_box changed = box_coarser(change->changed, level);
    const karst_box known = with_heights(changed, changed.min.y, min_i32(changed.max.y + 1, size));
    const karst_box highest = with_heights(changed, changed.max.y - 1, changed.max.y);
    memset(entries, NO_CHANGE, box_volume(places) * sizeof *entries);
    FOR_EACH_IN_BOX (top, highest) {
        bool bears = false;
        for (karst_int3 at = top; at.y >= changed.min.y; at.y--) {
            if (!is_changed(change, corner_of(at, level), step)) {
                bears = false;
                continue;
            }
            const size_t i = box_index(known, at);
            const uint16_t given = entry_of(generated->blocks[i],
                                            notches_of(generated->blocks[i], generated->tops[i]));
            const uint16_t revised = revise(change, corner_of(at, level), level, given, &bears);
            entries[box_index(places, at)] = revised == given ? NO_CHANGE : revised;
            const karst_int3 above = {at.x, at.y + 1, at.z};
            if (revised != given && !is_full(revised) && above.y < size &&
                entries[box_index(places, above)] == NO_CHANGE &&
                is_lid(change, generated->blocks[box_index(known, above)], above, level)) {
                entries[box_index(places, above)] = entry_of(KARST_AIR, 0);
            }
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
    default: digest_level(change, generated, generated->level, entries);
    }
}
