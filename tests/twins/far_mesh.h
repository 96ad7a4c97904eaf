// The faces of a far chunk, one notch of one cell at a time.
#ifndef TWINS_FAR_MESH_H
#define TWINS_FAR_MESH_H

#include "karst/far_mesh.h"

typedef struct twin_far_face {
    karst_block block; // Air if there is no face.
    uint32_t sun;
    uint32_t occlusion; // Of a top. A wall's depends on how it is merged.
} twin_far_face;

// How many notches a cell fills.
int32_t twin_far_notches(const karst_far_cells *cells, karst_int3 cell);

// The face on one side of a cell's notch, counted from 0. The cells must have a sky.
twin_far_face twin_far_face_at(const karst_far_cells *cells, int32_t level, int side,
                               karst_int3 cell, int32_t notch);

#endif
