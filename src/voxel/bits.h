// The kernels that scan a chunk's blocks.
#ifndef KARST_VOXEL_BITS_H
#define KARST_VOXEL_BITS_H

#include "base/dispatch.h"
#include "voxel/blocks_range.h"

// A set of block types, in three forms.
typedef struct block_set {
    // Type t is bit t / 16 % 8 of by_nibble[t / 128][t % 16], which suits a byte shuffle.
    uint8_t by_nibble[2][16];
    int8_t by_type[KARST_BLOCK_TYPE_LIMIT]; // -1 for each member.
    bool is_prefix; // It is exactly the types from 1 to `count`, which one comparison tests.
    uint8_t count;
} block_set;

// Types are added in rising order.
static inline void block_set_add(block_set *set, uint32_t type) {
    set->by_nibble[type / 128][type % 16] |= (uint8_t)(1 << (type / 16 % 8));
    set->by_type[type] = -1;
    set->count++;
    set->is_prefix = set->count == type;
}

static const slab_guess any_slabs = {UINT64_MAX, 0};

DECLARE_KERNEL(void, mark_blocks, karst_bits *bits, const karst_block *blocks, const block_set *set,
               slab_guess guess);
// Turns the blocks of a set into air.
DECLARE_KERNEL(void, erase_blocks, karst_block *blocks, size_t count, const block_set *set);
DECLARE_KERNEL(chunk_ranges, find_block_ranges, const karst_block *blocks);

#endif
