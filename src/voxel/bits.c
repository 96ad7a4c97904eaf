#include "voxel/bits.h"

#include "base/coordinates.h"
#include "base/repeat.h"
#include "voxel/ground.h"

const karst_bits *karst_bits_full(void) {
    static const _Alignas(64) karst_bits full = {
        .rows = {TIMES_64({TIMES_64(UINT64_MAX)})},
        .low_x = {TIMES_64(UINT64_MAX)},
        .high_x = {TIMES_64(UINT64_MAX)},
        .used_slabs = UINT64_MAX,
        .full_slabs = UINT64_MAX,
    };
    return &full;
}

static block_set types_with(const karst_block_table *table, uint32_t flags) {
    if (flags == 0) {
        return (block_set){.is_prefix = true, .count = KARST_BLOCK_TYPE_LIMIT - 1};
    }
    block_set set = {.is_prefix = true};
    for (uint32_t type = 1; type < table->count && type < KARST_BLOCK_TYPE_LIMIT; type++) {
        if (table->types[type].flags & flags) {
            block_set_add(&set, type);
        }
    }
    return set;
}

slab_guess karst_guess_slabs(const chunk_ranges *ranges, const karst_block_table *table,
                             uint32_t flags) {
    int members_before[KARST_BLOCK_TYPE_LIMIT + 1];
    members_before[ranges->whole.lowest] = 0;
    for (int type = ranges->whole.lowest; type <= ranges->whole.highest; type++) {
        const bool is_member = flags ? table->types[type].flags & flags : type != KARST_AIR;
        members_before[type + 1] = members_before[type] + is_member;
    }
    slab_guess guess = {0};
    for (int y = 0; members_before[ranges->whole.highest + 1] > 0 && y < KARST_CHUNK_SIZE; y++) {
        const block_range slab = ranges->slabs[y];
        const int members = members_before[slab.highest + 1] - members_before[slab.lowest];
        guess.some |= (uint64_t)(members > 0) << y;
        guess.all |= (uint64_t)(members > slab.highest - slab.lowest) << y;
    }
    return guess;
}

void karst_bits_from_slabs(karst_bits *bits, const karst_block *blocks, slab_guess guess,
                           const karst_block_table *table, uint32_t flags, karst_simd simd) {
    const block_set set = types_with(table, flags);
    PICK_KERNEL(mark_blocks, simd)(bits, blocks, &set, guess);
}

void karst_bits_from_blocks(karst_bits *bits, const karst_block *blocks,
                            const karst_block_table *table, uint32_t flags, karst_simd simd) {
    if (bits && blocks) {
        karst_bits_from_slabs(bits, blocks, any_slabs, table ? table : karst_default_blocks(),
                              flags, simd);
    }
}

void karst_bits_clip(karst_bits *clipped, const karst_bits *bits, karst_box box) {
    const uint64_t xs = bits_between(box.min.x, box.max.x), zs = bits_between(box.min.z, box.max.z);
    const uint64_t ys = bits_between(box.min.y, box.max.y);
    *clipped = (karst_bits){.full_slabs = (xs & zs) == UINT64_MAX ? bits->full_slabs & ys : 0};
    for (int32_t y = box.min.y; y < box.max.y; y++) {
        uint64_t any = 0;
        for (int32_t z = box.min.z; z < box.max.z; z++) {
            any |= clipped->rows[y][z] = bits->rows[y][z] & xs;
        }
        clipped->low_x[y] = box.min.x == 0 ? bits->low_x[y] & zs : 0;
        clipped->high_x[y] = box.max.x == KARST_CHUNK_SIZE ? bits->high_x[y] & zs : 0;
        clipped->used_slabs |= (uint64_t)(any != 0) << y;
    }
}

void karst_bits_from_ground(karst_bits *bits, const karst_ground *ground, float iso,
                            const karst_bits *others, karst_simd simd) {
    if (bits && ground) {
        PICK_KERNEL(mark_ground, simd)(bits, ground, highest_solid_density(iso), others);
    }
}

chunk_ranges karst_block_ranges(const karst_block *blocks, karst_simd simd) {
    return PICK_KERNEL(find_block_ranges, simd)(blocks);
}
