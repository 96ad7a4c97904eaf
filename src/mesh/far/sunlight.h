// Correcting the sun on a far mesher's last mesh, for what its cells do not show.
#ifndef KARST_MESH_FAR_SUNLIGHT_H
#define KARST_MESH_FAR_SUNLIGHT_H

#include "karst/far_mesh.h"

// Puts its quads in full sun if they lie wholly at or under a height in notches.
void karst_far_light_below(karst_far_mesher *mesher, const karst_far_mesh *mesh, int64_t height);

// Takes a level of sun from its quads for each voxel that they lie under a height,
// but not from walls that face out of a box's columns. Both are measured from the mesh's origin.
void karst_far_dim_under_sea(karst_far_mesher *mesher, const karst_far_mesh *mesh, int64_t height,
                             karst_box columns);

#endif
