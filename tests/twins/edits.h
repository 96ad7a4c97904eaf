// Edits worked out a voxel at a time, in double precision, on plain arrays.
#ifndef TWINS_EDITS_H
#define TWINS_EDITS_H

#include "karst/edit.h"

// Both layers over a map. Outside is air.
typedef struct twin_voxels {
    karst_box map;
    float iso;
    karst_block *blocks;
    karst_ground *ground;
} twin_voxels;

// All air.
twin_voxels twin_voxels_create(karst_box map, float iso);
twin_voxels twin_voxels_copy(const twin_voxels *voxels);
void twin_voxels_free(twin_voxels *voxels);
bool twin_voxels_equal(const twin_voxels *a, const twin_voxels *b);

karst_ground twin_ground_at(const twin_voxels *voxels, karst_int3 at);

// How far inside a shape a point lies; negative outside.
double twin_depth_in(const karst_shape *shape, karst_vec3 point);

// What an edit of ground makes of a sample, if its shape is `swell` larger all round.
karst_ground twin_brushed(const twin_voxels *voxels, const karst_edit *edit, karst_int3 at,
                          double swell);

// Applies a fill, a write of blocks, or a stamp that has a block map.
void twin_set_blocks(twin_voxels *voxels, const karst_edit *edit);

// What became of `box` between two states.
karst_edit_report twin_report(const twin_voxels *before, const twin_voxels *after, karst_box box);

#endif
