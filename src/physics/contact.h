// Boxes against obstacles, by separating planes.
//
// What collides is a box's core, which is smaller by its slack on every side. When the core meets
// something, the box is stopped earlier, where its own side touches. So a box at rest has its core
// in the clear, and no seam in the surface that it rests on can catch it, however numbers round.
#ifndef KARST_PHYSICS_CONTACT_H
#define KARST_PHYSICS_CONTACT_H

#include "physics/obstacles.h"

// Terrain that reaches less deep than this into a box goes unnoticed.
#define UNNOTICED_DEPTH (KARST_TOUCH_DEPTH / 4)

typedef struct hull {
    vec centre, half;
    double slack;
} hull;

typedef struct overlap {
    karst_result result; // KARST_HIT, KARST_NOT_READY or, if the box at most touches, KARST_OK.
    touch met;           // With KARST_OK, its normal leads away from the deepest touch,
    double depth;        // which is this deep: 0 if there is none.
    bool is_enclosed;    // Its centre lies in ground.
} overlap;

// Finds what reaches into a box. If that is only a touch, it sets the slack for sweeps from here.
overlap karst_hull_overlap(surroundings *near, hull *box);

typedef struct stop {
    double fraction; // Of the motion.
    touch met;
} stop;

// Whether anything, known or not, stops a box. If nothing does, the fraction is 1.
bool karst_hull_sweep(surroundings *near, const hull *box, vec motion, stop *first);

#endif
