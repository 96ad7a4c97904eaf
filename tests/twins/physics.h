// Rays and boxes against every block and triangle of a list, by methods that the library does not
// use.
#ifndef TWINS_PHYSICS_H
#define TWINS_PHYSICS_H

#include "karst/physics.h"

typedef struct twin_triangle {
    karst_vec3 corners[3];
    karst_bounds bounds;
} twin_triangle;

// The triangles must form closed surfaces.
typedef struct twin_terrain {
    twin_triangle *triangles;
    karst_int3 *blocks;
    size_t triangle_count, block_count;
} twin_terrain;

twin_triangle twin_triangle_of(karst_vec3 a, karst_vec3 b, karst_vec3 c);

// The distance to the first block, each grown by `margin`; INFINITY if there is none.
double twin_ray_to_blocks(const twin_terrain *terrain, karst_vec3 from, karst_vec3 direction,
                          double margin);

// The same for the fronts of triangles, where `margin` is a share of each one's size.
double twin_ray_to_ground(const twin_terrain *terrain, karst_vec3 from, karst_vec3 direction,
                          double margin, karst_vec3 *normal);

bool twin_is_in_ground(const twin_terrain *terrain, karst_vec3 point);

// Whether a box is in terrain at any time during a motion, which may be zero.
bool twin_path_meets(const twin_terrain *terrain, karst_bounds box, karst_vec3 motion);

#endif
