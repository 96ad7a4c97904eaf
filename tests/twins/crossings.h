// Distances to the surface of a chunk's ground, by looking at every edge that it crosses.
#ifndef TWINS_CROSSINGS_H
#define TWINS_CROSSINGS_H

#include "karst/ground.h"

typedef struct twin_crossing {
    double x, y, z;
    uint8_t materials[2]; // At the ends of its edge.
} twin_crossing;

typedef struct twin_surface {
    twin_crossing *crossings; // Release them with free.
    size_t count;
} twin_surface;

enum { TWIN_ANY_MATERIAL = -1 };

// The crossings of the edges between voxels 0 and 64. `solid` is the highest density that is.
twin_surface twin_find_surface(const karst_ground *ground, uint8_t solid);

// In voxels, to the nearest crossing that has a material at either end. Infinite if there is none.
double twin_distance_to(const twin_surface *surface, karst_int3 voxel, int material);

#endif
