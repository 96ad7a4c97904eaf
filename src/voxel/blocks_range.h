// The lowest and highest block of a chunk: equal if it is uniform.
#ifndef KARST_VOXEL_BLOCKS_RANGE_H
#define KARST_VOXEL_BLOCKS_RANGE_H

#include "karst/chunk.h"

typedef struct block_range {
    karst_block lowest, highest;
} block_range;

// `blocks` holds KARST_CHUNK_VOLUME of them.
block_range karst_block_range(const karst_block *blocks, karst_simd simd);

#endif
