// The geometry of shapes, in double precision.
#ifndef KARST_VOXEL_EDITS_SHAPE_H
#define KARST_VOXEL_EDITS_SHAPE_H

#include "base/vectors.h"
#include "karst/edit.h"

// A stretch of one axis, with both ends. It is empty if `low` is above `high`.
typedef struct interval {
    double low, high;
} interval;

typedef struct extent {
    interval x, y, z;
} extent;

static inline interval interval_around(double a, double b, double by) {
    return (interval){lesser(a, b) - by, greater(a, b) + by};
}

static inline double length_of(interval stretch) {
    return stretch.high - stretch.low;
}

// The smallest box around a shape, grown by `reach`. A sphere's two centres must be equal, and a
// box's radius 0, as they are in a recipe.
static inline extent extent_of(const karst_shape *shape, double reach) {
    const double by = shape->radius + reach;
    return (extent){interval_around(shape->from.x, shape->to.x, by),
                    interval_around(shape->from.y, shape->to.y, by),
                    interval_around(shape->from.z, shape->to.z, by)};
}

// Rounds down, to at most one past the coordinate limit.
static inline int32_t whole_below(double value) {
    const double far = KARST_COORDINATE_LIMIT + 1;
    return floor_i32(lesser(greater(value, -far), far));
}

// The voxels whose centres lie in an interval run from the first of these up to the second.
static inline int32_t first_centre(interval stretch) {
    return -whole_below(0.5 - stretch.low);
}

static inline int32_t end_of_centres(interval stretch) {
    return whole_below(stretch.high + 0.5);
}

static inline karst_box centres_in(extent space) {
    return (karst_box){{first_centre(space.x), first_centre(space.y), first_centre(space.z)},
                       {end_of_centres(space.x), end_of_centres(space.y), end_of_centres(space.z)}};
}

// The part of the line along X through (y, z) that lies in a sphere or a capsule.
interval karst_capsule_chord(const karst_shape *shape, double y, double z);

#endif
