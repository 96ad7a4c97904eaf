// Following a ray through one layer of voxels.
#ifndef KARST_PHYSICS_RAY_MARCH_H
#define KARST_PHYSICS_RAY_MARCH_H

#include "physics/space.h"

typedef struct ray_path {
    vec origin;    // Local.
    vec direction; // Of unit length.
    double length; // Cut short by whatever is met.
    bool has_met;
    touch met;
} ray_path;

// Each ends the path at the first terrain, known or not, that lies within its length.
void karst_march_blocks(space *around, ray_path *path);
void karst_march_ground(space *around, ray_path *path);

#endif
