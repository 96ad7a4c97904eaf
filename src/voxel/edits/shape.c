#include "voxel/edits/shape.h"

#include <math.h>

static const interval nowhere = {INFINITY, -INFINITY};

static interval hull(interval a, interval b) {
    return (interval){lesser(a.low, b.low), greater(a.high, b.high)};
}

static interval sphere_chord(karst_vec3 centre, double radius, double y, double z) {
    y -= centre.y;
    z -= centre.z;
    const double half_squared = radius * radius - (y * y + z * z);
    return half_squared < 0 ? nowhere : interval_around(centre.x, centre.x, sqrt(half_squared));
}

// Solves for the points within the radius of the axis, and keeps those between its ends.
static interval cylinder_chord(const karst_shape *shape, double y, double z) {
    const karst_vec3 from = shape->from;
    const karst_vec3 axis = vec_sub(shape->to, from);
    const double across_squared = axis.y * axis.y + axis.z * axis.z;
    const double length_squared = axis.x * axis.x + across_squared;
    const double along = (y - from.y) * axis.y + (z - from.z) * axis.z;
    const double aside = (y - from.y) * axis.z - (z - from.z) * axis.y;
    const double room = across_squared * shape->radius * shape->radius - aside * aside;
    // A line that runs along the axis meets both ends' spheres, which then bound its chord.
    if (across_squared < 1e-30 || room < 0) {
        return nowhere;
    }
    const double half = sqrt(length_squared * room);
    interval chord = {(axis.x * along - half) / across_squared,
                      (axis.x * along + half) / across_squared};
    if (axis.x != 0) {
        const interval ends =
            interval_around(-along / axis.x, (length_squared - along) / axis.x, 0);
        chord = (interval){greater(chord.low, ends.low), lesser(chord.high, ends.high)};
    } else if (along < 0 || along > length_squared) {
        return nowhere;
    }
    return chord.low > chord.high ? nowhere : (interval){from.x + chord.low, from.x + chord.high};
}

interval karst_capsule_chord(const karst_shape *shape, double y, double z) {
    const interval first = sphere_chord(shape->from, shape->radius, y, z);
    if (shape->kind == KARST_SHAPE_SPHERE) {
        return first;
    }
    // A capsule is convex, so the chords of its three parts leave no gap.
    return hull(hull(first, sphere_chord(shape->to, shape->radius, y, z)),
                cylinder_chord(shape, y, z));
}
