// Edited blocks at coarse levels. A changed cell is filled to the median height of its columns, or
// to the top of what was built in it if that would stand out against the sky.
#include "world/far/digest.h"

#include <stdlib.h>
#include <string.h>

enum {
    // Edits show once they would cover one part in this of a cell's side. A tower one block thick
    // then lasts to level 3 and a wall to level 6, while a lone block ends at level 1.
    SIDE_SHARE = 8,
    LEAST_GAIN = KARST_CHUNK_VOLUME / 16, // That counts in cells larger than a chunk.
};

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

void karst_compare_blocks(layer_change *change, digest_header *header) {
    int32_t gained[KARST_BLOCK_TYPE_LIMIT] = {0};
    const karst_box rows = {{0, 0, 0}, {1, KARST_CHUNK_SIZE, KARST_CHUNK_SIZE}};
    FOR_EACH_IN_BOX (row, rows) {
        const int32_t first = karst_chunk_index(0, row.y, row.z);
        const karst_block *before = (const karst_block *)change->before + first;
        const karst_block *after = (const karst_block *)change->after + first;
        if (memcmp(before, after, KARST_CHUNK_SIZE) == 0) {
            continue;
        }
        karst_box run = {{KARST_CHUNK_SIZE, row.y, row.z}, {0, row.y + 1, row.z + 1}};
        for (int32_t x = 0; x < KARST_CHUNK_SIZE; x++) {
            if (before[x] != after[x]) {
                run.min.x = min_i32(run.min.x, x);
                run.max.x = x + 1;
                change->count++;
                gained[after[x]]++;
                header->blocks_gained += (before[x] == KARST_AIR) - (after[x] == KARST_AIR);
            }
        }
        change->changed = box_joined(change->changed, run);
    }
    header->commonest_gained = commonest(gained);
    if (abs(header->blocks_gained) >= LEAST_GAIN) {
        header->levels[LAYER_BLOCKS] = (1U << DIGEST_LEVELS) - (2U << CHUNK_LEVEL);
    }
}

static bool is_enough(int32_t count, int32_t level) {
    return count * SIDE_SHARE >= 1 << 2 * level;
}

bool karst_blocks_may_show(const layer_change *change, int32_t level) {
    return level <= CHUNK_LEVEL && is_enough(change->count, level);
}

static inline tally tally_voxels(const layer_change *change, karst_int3 corner, int32_t step) {
    tally sum = {0};
    for (int32_t y = 0; y < step; y++) {
        int32_t filled[2] = {0}, added = 0;
        for (int32_t z = 0; z < step; z++) {
            const int32_t first = karst_chunk_index(corner.x, corner.y + y, corner.z + z);
            const karst_block *before = (const karst_block *)change->before + first;
            const karst_block *after = (const karst_block *)change->after + first;
            for (int32_t x = 0; x < step; x++) {
                sum.changed += before[x] != after[x];
                added += (before[x] == KARST_AIR) & (after[x] != KARST_AIR);
                filled[0] += before[x] != KARST_AIR;
                filled[1] += after[x] != KARST_AIR;
            }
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

// The small cells are the many, and their loops unroll once the step is a constant.
static tally tally_cell(const layer_change *change, karst_int3 corner, int32_t step) {
    switch (step) {
    case 2: return tally_voxels(change, corner, 2);
    case 4: return tally_voxels(change, corner, 4);
    case 8: return tally_voxels(change, corner, 8);
    default: return tally_voxels(change, corner, step);
    }
}

// The commonest of the blocks that top a cell's columns, among those that reach above `floor`.
static karst_block top_block(const karst_block *blocks, karst_int3 corner, int32_t step,
                             int32_t floor) {
    karst_block tops[KARST_CHUNK_AREA];
    int32_t counts[KARST_BLOCK_TYPE_LIMIT]; // Only those of the tops are cleared.
    int32_t found = 0;
    for (int32_t z = corner.z; z < corner.z + step; z++) {
        for (int32_t x = corner.x; x < corner.x + step; x++) {
            karst_block top = KARST_AIR;
            for (int32_t y = step - 1; y >= floor && top == KARST_AIR; y--) {
                top = blocks[karst_chunk_index(x, corner.y + y, z)];
            }
            counts[top] = 0;
            tops[found] = top;
            found += top != KARST_AIR;
        }
    }
    karst_block best = KARST_AIR;
    for (int32_t i = 0, most = 0; i < found; i++) {
        if (++counts[tops[i]] > most) {
            most = counts[tops[i]];
            best = tops[i];
        }
    }
    return best;
}

static uint16_t entry_of(karst_block block, int32_t notches) {
    const bool is_air = block == KARST_AIR || notches == 0;
    return (uint16_t)(is_air ? KARST_CELL_NOTCHES << 8 : block | notches << 8);
}

// What becomes of the generator's cell. One that `bears` a built cell is built on less evidence.
static uint16_t revise(const layer_change *change, karst_int3 corner, int32_t level,
                       uint16_t generated, bool *bears) {
    const int32_t step = 1 << level;
    const tally sum = tally_cell(change, corner, step);
    const bool is_prop = *bears && sum.added_height == step;
    *bears = is_prop || is_enough(sum.added, level);
    if (*bears && sum.added_height > sum.heights[1]) {
        const int32_t upper_half = (sum.heights[1] + sum.added_height) / 2;
        return entry_of(top_block(change->after, corner, step, upper_half),
                        karst_cell_top(sum.added_height, step));
    }
    if (!is_enough(sum.changed, level)) {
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

static uint16_t entry_at(const far_window *generated, size_t i) {
    return entry_of(generated->blocks[i], notches_of(generated->blocks[i], generated->tops[i]));
}

static karst_int3 corner_of(karst_int3 cell, int32_t level) {
    return (karst_int3){cell.x << level, cell.y << level, cell.z << level};
}

// The generator's smoothed surface may reach into a cell that is mostly air at full detail. Over
// a cell that has been dug away, that would hang like a lid.
static void remove_lid(const layer_change *change, const far_window *generated, karst_int3 cell,
                       uint16_t *entries) {
    const karst_box places = {{0, 0, 0}, box_size(generated->box)};
    const int32_t level = generated->level;
    const size_t i = box_index(places, cell);
    if (box_holds(places, cell) && entries[i] == NO_CHANGE && generated->blocks[i] != KARST_AIR &&
        tally_cell(change, corner_of(cell, level), 1 << level).heights[1] == 0) {
        entries[i] = entry_of(KARST_AIR, 0);
    }
}

void karst_digest_blocks(const layer_change *change, const far_window *generated,
                         uint16_t *entries) {
    const int32_t level = generated->level;
    const karst_box places = {{0, 0, 0}, box_size(generated->box)};
    const karst_box changed = box_coarser(change->changed, level);
    const karst_box highest = with_heights(changed, changed.max.y - 1, changed.max.y);
    memset(entries, NO_CHANGE, box_volume(places) * sizeof *entries);
    FOR_EACH_IN_BOX (top, highest) {
        bool bears = false;
        for (karst_int3 at = top; at.y >= changed.min.y; at.y--) {
            const size_t i = box_index(places, at);
            const uint16_t given = entry_at(generated, i);
            const uint16_t revised = revise(change, corner_of(at, level), level, given, &bears);
            entries[i] = revised == given ? NO_CHANGE : revised;
            if (revised != given && notches_of((karst_block)(revised & 255),
                                               (uint8_t)(revised >> 8)) < KARST_CELL_NOTCHES) {
                remove_lid(change, generated, (karst_int3){at.x, at.y + 1, at.z}, entries);
            }
        }
    }
}
