// The hills, one voxel at a time.
#ifndef TWINS_HILLS_H
#define TWINS_HILLS_H

#include "karst/generator.h"

karst_block twin_hills_block(const karst_terrain_desc *desc, karst_int3 voxel, int32_t step);

#endif
