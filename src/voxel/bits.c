#include "voxel/bits.h"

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

void karst_bits_from_blocks(karst_bits *bits, const karst_block *blocks,
                            const karst_block_table *table, uint32_t flags, karst_simd simd) {
    if (bits && blocks) {
        const block_set set = types_with(table ? table : karst_default_blocks(), flags);
        PICK_KERNEL(mark_blocks, simd)(bits, blocks, &set);
    }
}

void karst_bits_from_ground(karst_bits *bits, const karst_ground *ground, float iso,
                            const karst_bits *others, karst_simd simd) {
    if (bits && ground) {
        PICK_KERNEL(mark_ground, simd)(bits, ground, highest_solid_density(iso), others);
    }
}

block_range karst_block_range(const karst_block *blocks, karst_simd simd) {
    return PICK_KERNEL(find_block_range, simd)(blocks);
}
