// Occupancy bits, one voxel at a time.
#ifndef TWINS_BITS_H
#define TWINS_BITS_H

#include "karst/chunk.h"

// As karst_bits_from_blocks, but `table` is never NULL.
void twin_bits_from_blocks(karst_bits *bits, const karst_block *blocks,
                           const karst_block_table *table, uint32_t flags);

#endif
