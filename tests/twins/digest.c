#include "twins/digest.h"

void twin_compare_blocks(layer_change *change, digest_header *header) {
    const karst_block *before = change->before, *after = change->after;
    const karst_box chunk = box_of_chunk((karst_int3){0});
    block_rows *rows = &change->survey->rows;
    int32_t gained[KARST_BLOCK_TYPE_LIMIT] = {0};
    FOR_EACH_IN_BOX (at, chunk) {
        const int32_t i = karst_chunk_index(at.x, at.y, at.z), row = i / KARST_CHUNK_SIZE;
        rows->filled[0][row] |= (uint64_t)(before[i] != KARST_AIR) << at.x;
        rows->filled[1][row] |= (uint64_t)(after[i] != KARST_AIR) << at.x;
        if (before[i] != after[i]) {
            rows->differs[row] |= (uint64_t)1 << at.x;
            change->changed = box_joined(change->changed, box_of_voxel(at));
            change->count++;
            header->blocks_gained += (after[i] != KARST_AIR) - (before[i] != KARST_AIR);
            gained[after[i]] += after[i] != KARST_AIR;
        }
    }
    for (uint32_t block = 0; block < KARST_BLOCK_TYPE_LIMIT; block++) {
        if (gained[block] > gained[header->commonest_gained]) {
            header->commonest_gained = block;
        }
    }
}

// One cell of a level, in the arrays from before and after the edits.
typedef struct cell {
    const karst_block *before, *after;
    karst_box voxels;
    int32_t level, step;
} cell;

static karst_block block_in(const karst_block *blocks, karst_int3 at) {
    return blocks[karst_chunk_index(at.x, at.y, at.z)];
}

static int32_t count_filled(const karst_block *blocks, karst_box box) {
    int32_t count = 0;
    FOR_EACH_IN_BOX (at, box) {
        count += block_in(blocks, at) != KARST_AIR;
    }
    return count;
}

// Up to the highest layer that is at least half full.
static int32_t median_height(const cell *c, const karst_block *blocks) {
    int32_t height = c->step;
    for (int32_t y = c->voxels.max.y - 1; height > 0; y--, height--) {
        if (2 * count_filled(blocks, with_heights(c->voxels, y, y + 1)) >= c->step * c->step) {
            break;
        }
    }
    return height;
}

// Of equally common ones, the first to get there.
static karst_block commonest_on_top(const cell *c, const karst_block *blocks, int32_t floor) {
    const karst_box columns = with_heights(c->voxels, c->voxels.max.y - 1, c->voxels.max.y);
    int32_t counts[KARST_BLOCK_TYPE_LIMIT] = {0};
    karst_block best = KARST_AIR;
    FOR_EACH_IN_BOX (column, columns) {
        karst_block top = KARST_AIR;
        for (karst_int3 at = column; !top && at.y >= c->voxels.min.y + floor; at.y--) {
            top = block_in(blocks, at);
        }
        counts[top] += top != KARST_AIR;
        best = counts[top] > counts[best] ? top : best;
    }
    return best;
}

static uint16_t entry(karst_block block, int32_t notches) {
    return (uint16_t)(block && notches ? block | notches << 8 : KARST_CELL_NOTCHES << 8);
}

static uint16_t revised(const cell *c, uint16_t given, bool *bears) {
    int32_t changed = 0, added = 0, built = 0;
    FOR_EACH_IN_BOX (at, c->voxels) {
        changed += block_in(c->before, at) != block_in(c->after, at);
        if (!block_in(c->before, at) && block_in(c->after, at)) {
            added++;
            built = at.y - c->voxels.min.y + 1;
        }
    }
    const int32_t was = median_height(c, c->before), is = median_height(c, c->after);
    *bears = (*bears && built == c->step) || are_enough_blocks(added, c->level);
    if (*bears && built > is) {
        return entry(commonest_on_top(c, c->after, (is + built) / 2),
                     karst_cell_top(built, c->step));
    }
    if (!are_enough_blocks(changed, c->level)) {
        return given;
    }
    const bool is_halved =
        2 * count_filled(c->after, c->voxels) <= count_filled(c->before, c->voxels);
    if (is == 0 && (was > 0 || is_halved)) {
        return entry(KARST_AIR, 0);
    }
    const karst_block top = commonest_on_top(c, c->after, 0);
    if (is != was) {
        return entry(top, karst_cell_top(is, c->step));
    }
    return given & 255 && top != commonest_on_top(c, c->before, 0) ? entry(top, given >> 8) : given;
}

static cell cell_at(const layer_change *change, karst_int3 at, int32_t level) {
    const karst_int3 corner = {at.x << level, at.y << level, at.z << level};
    return (cell){change->before, change->after,
                  box_stretched(box_of_voxel(corner), 0, (1 << level) - 1), level, 1 << level};
}

void twin_digest_blocks(const layer_change *change, const far_window *whole, uint16_t *entries) {
    const karst_box all = whole->box, columns = with_heights(all, all.max.y - 1, all.max.y);
    FOR_EACH_IN_BOX (top, columns) {
        bool bears = false;
        for (karst_int3 at = top; at.y >= 0; at.y--) {
            const size_t i = box_index(all, at), above = i + box_area(all);
            const cell own = cell_at(change, at, whole->level);
            const uint16_t given =
                entry(whole->blocks[i], notches_of(whole->blocks[i], whole->tops[i]));
            const uint16_t now = revised(&own, given, &bears);
            entries[i] = now == given ? NO_CHANGE : now;
            const bool is_full = now & 255 && now >> 8 == KARST_CELL_NOTCHES;
            if (now != given && !is_full && at.y < top.y && !entries[above] &&
                whole->blocks[above]) {
                const cell lid = cell_at(change, (karst_int3){at.x, at.y + 1, at.z}, whole->level);
                entries[above] = median_height(&lid, lid.after) ? NO_CHANGE : entry(KARST_AIR, 0);
            }
        }
    }
}
