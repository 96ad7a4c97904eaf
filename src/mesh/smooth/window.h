// Gives a grid the border that a chunk comes with, a few slabs at a time.
#ifndef KARST_MESH_SMOOTH_WINDOW_H
#define KARST_MESH_SMOOTH_WINDOW_H

#include "mesh/smooth/mesher.h"

// Makes room for the mesher's field. Returns false when memory runs out.
bool karst_window_reserve(karst_smooth_mesher *mesher);

// Returns sample (0, y, 0), with all around it that a layer reads. Call it for each y from 0 up.
const karst_ground *karst_window_raise(karst_smooth_mesher *mesher, const karst_ground *samples,
                                       int32_t y);

#endif
