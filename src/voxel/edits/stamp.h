// Setting a model's voxels in a world, turned and mapped to its blocks.
#ifndef KARST_VOXEL_EDITS_STAMP_H
#define KARST_VOXEL_EDITS_STAMP_H

#include "voxel/edits/recipe.h"

// Gives each palette entry the solid type with no glow whose colour is nearest.
karst_result karst_match_colours(const karst_model *model, const karst_block_table *table,
                                 karst_block *block_map, karst_error *error);

// Checks a stamp, and gives the box that it covers and the block for each palette entry.
karst_result karst_stamp_prepare(const karst_edit *stamp, const karst_block_table *table,
                                 karst_box *covered, karst_block *block_map, karst_error *error);

// The model's voxels that land in `box`.
karst_box karst_stamp_source(const karst_edit *stamp, karst_box box);

// The model's bricks that land in `box`, which must lie within what the stamp covers.
karst_box karst_stamp_bricks(const karst_edit *stamp, karst_box box);

// Whether the model has any of those.
bool karst_stamp_lands_in(const karst_edit *stamp, karst_box box);

void karst_stamp_run(const karst_edit *stamp, const karst_block *block_map, karst_box piece,
                     const karst_block *before, karst_block *changes);

#endif
