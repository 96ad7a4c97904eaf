// Whether an edit's shape would reach into a box.
#include "physics/checks.h"

// Each round keeps two thirds of the range, so these leave less than 2^-55 of a capsule's axis.
enum { SEARCH_ROUNDS = 96 };

static bool is_valid(karst_shape shape, karst_bounds box) {
    const bool has_radius = shape.radius >= 0 && shape.radius <= DBL_MAX;
    const bool has_to = vec_is_within(shape.to, KARST_COORDINATE_LIMIT);
    return check_bounds(box, NULL) == KARST_OK &&
           vec_is_within(shape.from, KARST_COORDINATE_LIMIT) &&
           ((shape.kind == KARST_SHAPE_SPHERE && has_radius) ||
            (shape.kind == KARST_SHAPE_BOX && has_to) ||
            (shape.kind == KARST_SHAPE_CAPSULE && has_radius && has_to));
}

static double gap_squared(karst_bounds box, vec point) {
    const vec gap = vec_sub(point, bounds_nearest(box, point));
    return vec_dot(gap, gap);
}

// The point of a capsule's axis that is nearest to a box. Unless the box is a point, it is
// searched for: the gap has one minimum.
static vec nearest_on_axis(karst_shape shape, karst_bounds box) {
    const vec axis = vec_sub(shape.to, shape.from);
    if (vec_reach(vec_sub(box.max, box.min)) == 0 && vec_dot(axis, axis) > 0) {
        const double share = vec_dot(vec_sub(box.min, shape.from), axis) / vec_dot(axis, axis);
        return vec_along(shape.from, axis, lesser(greater(share, 0), 1));
    }
    double low = 0, high = 1;
    for (int round = 0; round < SEARCH_ROUNDS; round++) {
        const double third = (high - low) / 3;
        if (gap_squared(box, vec_along(shape.from, axis, low + third)) <
            gap_squared(box, vec_along(shape.from, axis, high - third))) {
            high -= third;
        } else {
            low += third;
        }
    }
    return vec_along(shape.from, axis, low);
}

static karst_bounds bounds_of(karst_shape shape) {
    const vec end = shape.kind == KARST_SHAPE_SPHERE ? shape.from : shape.to;
    const double radius = shape.kind == KARST_SHAPE_BOX ? 0 : shape.radius;
    return bounds_grown(bounds_between(shape.from, end), vec_splat(radius));
}

static bool shape_meets(karst_shape shape, karst_bounds box) {
    if (shape.kind == KARST_SHAPE_BOX) {
        const karst_bounds own = bounds_of(shape);
        return bounds_meet(&own, &box);
    }
    const vec centre = shape.kind == KARST_SHAPE_SPHERE ? shape.from : nearest_on_axis(shape, box);
    // A voxel's centre that lies on the shape is in it, however the gap has rounded.
    return gap_squared(box, centre) <= shape.radius * shape.radius * (1 + 0x1p-30);
}

static karst_bounds core_of(karst_bounds box) {
    return bounds_grown(box, vec_splat(-KARST_TOUCH_DEPTH));
}

bool karst_shape_overlaps(karst_shape shape, karst_bounds box) {
    return !is_valid(shape, box) || shape_meets(shape, core_of(box));
}

bool karst_shape_blocks_overlap(karst_shape shape, karst_bounds box) {
    if (!is_valid(shape, box)) {
        return true;
    }
    const karst_bounds core = core_of(box), reach = bounds_of(shape);
    const karst_box voxels = {
        vec_floor(bounds_nearest(core, reach.min)),
        int3_add(vec_floor(bounds_nearest(core, reach.max)), (karst_int3){1, 1, 1})};
    FOR_EACH_IN_BOX (voxel, voxels) {
        const vec centre = vec_add(vec_of(voxel), vec_splat(0.5));
        if (shape_meets(shape, (karst_bounds){centre, centre})) {
            return true;
        }
    }
    return false;
}
