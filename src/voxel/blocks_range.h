// The lowest and highest block of a chunk and of each of its slabs, which often tell what is in
// them.
#ifndef KARST_VOXEL_BLOCKS_RANGE_H
#define KARST_VOXEL_BLOCKS_RANGE_H

#include "karst/chunk.h"

typedef struct block_range {
    karst_block lowest, highest;
} block_range;

typedef struct chunk_ranges {
    block_range whole; // Its ends are equal if the chunk is uniform.
    block_range slabs[KARST_CHUNK_SIZE];
} chunk_ranges;

// `blocks` holds KARST_CHUNK_VOLUME of them.
chunk_ranges karst_block_ranges(const karst_block *blocks, karst_simd simd);

// The slabs that may have blocks of some set, and those that surely have no others.
typedef struct slab_guess {
    uint64_t some, all;
} slab_guess;

// For the set that karst_bits_from_blocks marks. Every block of the ranges must be in the table.
slab_guess karst_guess_slabs(const chunk_ranges *ranges, const karst_block_table *table,
                             uint32_t flags);

// As karst_bits_from_blocks, reading only the slabs that the guess leaves open.
void karst_bits_from_slabs(karst_bits *bits, const karst_block *blocks, slab_guess guess,
                           const karst_block_table *table, uint32_t flags, karst_simd simd);

// Copies the bits that lie in a box of the chunk's cells, which is not empty, and clears the rest.
void karst_bits_clip(karst_bits *clipped, const karst_bits *bits, karst_box box);

#endif
