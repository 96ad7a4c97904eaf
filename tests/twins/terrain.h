// The built-in generators one voxel at a time, with no code in common with the library.
#ifndef TWINS_TERRAIN_H
#define TWINS_TERRAIN_H

#include "karst/generator.h"

typedef enum twin_landform {
    TWIN_HILLS,
    TWIN_RIDGED,
    TWIN_CAVES,
    TWIN_LANDFORM_COUNT
} twin_landform;

// A block or a sample of ground, by the settings' layer. Hooks are asked for single samples, and
// must not fail.
uint16_t twin_terrain(twin_landform form, const karst_terrain_desc *desc, karst_int3 voxel,
                      int32_t step);

#endif
