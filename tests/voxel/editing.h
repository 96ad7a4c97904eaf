// Running recipes on plain arrays, and making random edits.
#ifndef VOXEL_EDITING_H
#define VOXEL_EDITING_H

#include "base/coordinates.h"
#include "support/test.h"
#include "twins/edits.h"
#include "voxel/edits/recipe.h"

// Runs a recipe in pieces of at most `longest` a side, and checks the box that each gives.
karst_edit_report run_recipe(twin_voxels *voxels, const recipe *prepared, int32_t longest);

// Applies an edit that must be accepted. `table` may be NULL.
karst_edit_report apply_edit(twin_voxels *voxels, const karst_block_table *table, karst_edit edit);

karst_world_desc desc_of_voxels(const twin_voxels *voxels);

enum { RANDOM_ARRAY_SIDE = 12 };

// An edit with all that it points to. It must not be moved.
typedef struct random_edit {
    karst_edit edit;
    karst_block blocks[RANDOM_ARRAY_SIDE * RANDOM_ARRAY_SIDE * RANDOM_ARRAY_SIDE];
    karst_ground ground[RANDOM_ARRAY_SIDE * RANDOM_ARRAY_SIDE * RANDOM_ARRAY_SIDE];
    karst_block block_map[KARST_BLOCK_TYPE_LIMIT];
    karst_model *model;
} random_edit;

// An edit whose bounds hold `at`, with blocks below `type_count`.
random_edit *random_edit_create(karst_edit_kind kind, karst_int3 at, uint32_t type_count,
                                uint64_t *seed);
void random_edit_destroy(random_edit *made);

karst_int3 random_voxel_in(karst_box box, uint64_t *seed);

#endif
