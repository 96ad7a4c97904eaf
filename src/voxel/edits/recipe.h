// An edit that has been checked, as a pure function from the cells of a box to their changes.
#ifndef KARST_VOXEL_EDITS_RECIPE_H
#define KARST_VOXEL_EDITS_RECIPE_H

#include "karst/edit.h"

typedef struct recipe {
    karst_edit edit;
    uint32_t layer;   // The one KARST_LAYER_* bit that it changes.
    karst_box bounds; // Holds all that it may change. Within the map, and never empty.
    int32_t margin;   // It reads this many cells around those that it changes: 0 or 1.
    float iso;
    karst_simd simd;
    bool sets_one_block;
    const struct recipe *whole; // NULL, unless this is one chunk's part of that.
    // A whole chunk, still encoded, in place of the edit. Its owner runs it as writes.
    const void *record;
    size_t record_size;
    void *copy;                                    // Of its array or model, once it is detached.
    karst_block block_map[KARST_BLOCK_TYPE_LIMIT]; // A stamp's, in place of its edit's.
} recipe;

// Makes every check that karst_world_edit promises. Allocates nothing.
karst_result karst_recipe_prepare(recipe *prepared, const karst_edit *edit,
                                  const karst_world_desc *desc, karst_error *error);

// Checks a box that is to be written or read.
karst_result karst_check_array_box(karst_box box, karst_error *error);

// Whether it is the commonest edit by far, which needs no geometry, and lies in the map.
bool karst_fills_one_voxel(const karst_edit *edit, karst_box map);

// Gives a recipe its own copy of all that its edit points to. It may then be moved, but must be
// released. On failure it is left as it was.
karst_result karst_recipe_detach(recipe *prepared, const karst_allocator *allocator,
                                 karst_error *error);
void karst_recipe_release(recipe *detached, const karst_allocator *allocator);

// Whether it surely neither reads nor changes a chunk that its bounds touch.
bool karst_recipe_skips(const recipe *prepared, karst_int3 chunk);

// Works out the part of the edit in `piece`, which lies within its bounds and within one chunk.
// `before` has the layer's cells over the piece and its margin. `changes` gets, over the piece,
// each cell's old value XOR its new one. Adds to `report`, unless it is NULL. Gives the smallest
// box around the cells that change, which may be empty. However an edit is cut up, the result is
// the same.
karst_box karst_recipe_run(const recipe *prepared, karst_box piece, const void *before,
                           void *changes, karst_edit_report *report);

#endif
