// Far cells sampled from a generator, for the tests of everything distant.
#ifndef TERRAIN_FAR_CELLS_H
#define TERRAIN_FAR_CELLS_H

#include "base/coordinates.h"
#include "terrain/far.h"

typedef struct sampled_cells {
    karst_box box;
    karst_block *blocks;
    uint8_t *tops;
} sampled_cells;

// With no bounds to its map.
far_source endless_source(const karst_generator *generator);

// Ridged terrain a thousand voxels tall.
karst_terrain_desc tall_mountains(void);

sampled_cells sample_cells(const far_source *source, int32_t level, karst_box box);
void free_cells(sampled_cells cells);

// 0 for air, up to KARST_CELL_NOTCHES.
int32_t notches_at(const sampled_cells *cells, karst_int3 cell);

static inline karst_block block_at(const sampled_cells *cells, karst_int3 cell) {
    return cells->blocks[box_index(cells->box, cell)];
}

// The highest filled cell of a column, or one under the box.
karst_int3 highest_cell(const sampled_cells *cells, int32_t x, int32_t z);

#endif
