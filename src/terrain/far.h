// The cells of distant blocks, from any generator. A cell's contents depend on its coordinates
// alone, so chunks and the thin slabs of their seams agree exactly.
#ifndef KARST_TERRAIN_FAR_H
#define KARST_TERRAIN_FAR_H

#include "karst/generator.h"

typedef struct far_source {
    const karst_generator *generator; // Of blocks.
    karst_box map;                    // In voxels. A cell that has none of them is air.
    karst_simd simd;
    const karst_block_table *blocks; // NULL if it has no plants.
} far_source;

// Turns into air the blocks that far cells leave out: plants, and the sea's liquid.
void karst_erase_unseen(const far_source *source, karst_block *blocks, size_t count);

// Overwrites the blocks and the tops of a box of cells that are 2^level voxels a side, as
// karst_far_cells holds them. `level` is 0 to KARST_LEVEL_LIMIT; at 0, `tops` may be NULL.
karst_result karst_sample_far(const far_source *source, int32_t level, karst_box cells,
                              karst_block *blocks, uint8_t *tops, karst_error *error);

// Bounds the columns of a box of cells, whose Y is ignored. The span is in cells, and lies within
// the map. `solid_below` promises whole cells down to the map's floor, in the columns of the map.
karst_result karst_bound_far(const far_source *source, int32_t level, karst_box cells,
                             karst_span *span, karst_error *error);

#endif
