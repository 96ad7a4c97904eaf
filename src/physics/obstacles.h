// Listing the convex pieces of terrain that lie in a box.
#ifndef KARST_PHYSICS_OBSTACLES_H
#define KARST_PHYSICS_OBSTACLES_H

#include "physics/cells.h"

// A triangle of ground, a block, or a whole chunk that is unknown.
typedef struct obstacle {
    karst_bounds bounds;
    triangle face;  // Of ground only.
    uint32_t layer; // 0 if it is unknown.
    karst_int3 voxel;
} obstacle;

enum { OBSTACLE_BATCH = 64 };

// A space, and the obstacles that were last listed in it. As long as one batch has held all those
// of a box, queries within that box read no voxels.
typedef struct surroundings {
    space space;
    bool is_complete;
    karst_bounds listed;
    uint32_t count;
    obstacle batch[OBSTACLE_BATCH];
} surroundings;

// Returns true if it needs to see no more.
typedef bool obstacle_visitor(void *context, const obstacle *batch, uint32_t count);

static inline void surroundings_open(surroundings *near, const karst_world *world,
                                     karst_filter filter, vec start) {
    karst_space_open(&near->space, world, filter, start);
    near->is_complete = false;
}

// Shows `visit` each obstacle that meets a box, and perhaps others. With no visitor, it only lists
// them for the queries to come.
void karst_obstacles_visit(surroundings *near, const karst_bounds *box, obstacle_visitor *visit,
                           void *context);

#endif
