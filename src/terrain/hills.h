// The surface of the hills.
#ifndef KARST_TERRAIN_HILLS_H
#define KARST_TERRAIN_HILLS_H

#include "terrain/terrain.h"

DECLARE_KERNEL(void, hills_surface, const karst_terrain_desc *desc, const flat_grid *grid,
               surface *ground);

#endif
