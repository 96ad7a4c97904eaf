// The work of each kind of edit. Arguments are those of karst_recipe_run.
#ifndef KARST_VOXEL_EDITS_KINDS_H
#define KARST_VOXEL_EDITS_KINDS_H

#include "base/dispatch.h"
#include "voxel/edits/recipe.h"

// The ground down to this many voxels under a surface may vote on its material: half an edge to the
// nearer sample, and a diagonal from there.
#define SKIN_DEPTH 2.25F

// A fill, or a write of blocks.
DECLARE_KERNEL(void, set_blocks, const recipe *prepared, karst_box piece, const karst_block *before,
               karst_block *changes);

// Any edit of ground. `removed` is a report's counts, or NULL.
DECLARE_KERNEL(void, brush_ground, const recipe *prepared, karst_box piece,
               const karst_ground *before, karst_ground *changes, uint32_t *removed);

DECLARE_KERNEL(karst_block, highest_block, const karst_block *blocks, size_t count);
DECLARE_KERNEL(void, count_replaced, const karst_block *before, const karst_block *changes,
               size_t count, uint32_t *replaced);

// The smallest box around the cells that are not zero.
DECLARE_KERNEL(karst_box, bound_changes, const void *changes, karst_box piece, int32_t cell_bytes);

#endif
