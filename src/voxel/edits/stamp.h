// Setting a model's voxels in a world, turned and mapped to its blocks.
#ifndef KARST_VOXEL_EDITS_STAMP_H
#define KARST_VOXEL_EDITS_STAMP_H

#include "voxel/edits/recipe.h"

// Checks a stamp, and gives the box that it covers and the block for each palette entry.
karst_result karst_stamp_prepare(const karst_edit *stamp, const karst_block_table *table,
                                 karst_box *covered, karst_block *block_map, karst_error *error);

// The model's bricks that land in `box`, which must lie within what the stamp covers.
karst_box karst_stamp_bricks(const karst_edit *stamp, karst_box box);

// Whether the model has any of those.
bool karst_stamp_lands_in(const karst_edit *stamp, karst_box box);

void karst_stamp_run(const recipe *prepared, karst_box piece, const karst_block *before,
                     karst_block *changes);

#endif
