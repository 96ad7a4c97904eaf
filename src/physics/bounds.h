// Arithmetic on boxes of doubles.
#ifndef KARST_PHYSICS_BOUNDS_H
#define KARST_PHYSICS_BOUNDS_H

#include "base/vectors.h"
#include "karst/physics.h"

static inline karst_bounds bounds_about(vec centre, vec half) {
    return (karst_bounds){vec_sub(centre, half), vec_add(centre, half)};
}

static inline karst_bounds bounds_between(vec a, vec b) {
    return (karst_bounds){vec_min(a, b), vec_max(a, b)};
}

static inline karst_bounds bounds_grown(karst_bounds box, vec by) {
    return (karst_bounds){vec_sub(box.min, by), vec_add(box.max, by)};
}

// The point of a box that is nearest to another.
static inline vec bounds_nearest(karst_bounds box, vec point) {
    return vec_min(vec_max(point, box.min), box.max);
}

// These two use & because their comparisons are too even to predict one by one.
static inline bool bounds_meet(const karst_bounds *a, const karst_bounds *b) {
    return (int)(a->min.x <= b->max.x) & (a->max.x >= b->min.x) & (a->min.y <= b->max.y) &
           (a->max.y >= b->min.y) & (a->min.z <= b->max.z) & (a->max.z >= b->min.z);
}

static inline bool bounds_enclose(const karst_bounds *outer, const karst_bounds *inner) {
    return (int)(inner->min.x >= outer->min.x) & (inner->max.x <= outer->max.x) &
           (inner->min.y >= outer->min.y) & (inner->max.y <= outer->max.y) &
           (inner->min.z >= outer->min.z) & (inner->max.z <= outer->max.z);
}

#endif
