#include "view/framing.h"

#define FILL 0.9 // The share of the picture's width or height that the box may take.

// How far a camera that faces `target` must back away from it for the box to be inside one edge of
// the picture. That edge lies towards `outward`, by `slope` for each step forward.
static double retreat(karst_box box, karst_vec3 target, karst_vec3 forward, karst_vec3 outward,
                      double slope) {
    const karst_vec3 normal = vec3_along(forward, outward, -1 / slope);
    const karst_int3 outermost = {normal.x < 0 ? box.max.x : box.min.x,
                                  normal.y < 0 ? box.max.y : box.min.y,
                                  normal.z < 0 ? box.max.z : box.min.z};
    return -vec3_dot(normal, vec3_between(target, vec3_of(outermost)));
}

static karst_vec3 frame(karst_box box, karst_vec3 target, heading facing, double aspect,
                        bool may_slide) {
    const double rise = FILL * tan(karst_camera_defaults().field_of_view * DEGREE / 2);
    const double slopes[] = {rise * aspect, rise};
    const karst_vec3 axes[] = {heading_right(facing), heading_up(facing)};
    const karst_vec3 forward = heading_forward(facing);
    karst_vec3 position = target;
    double distance = 1;
    for (int i = 0; i < 2; i++) {
        const double high = retreat(box, target, forward, axes[i], slopes[i]);
        const double low = retreat(box, target, forward, axes[i], -slopes[i]);
        // Sliding along the axis trades one edge's need for the other's, until they are equal.
        distance = fmax(distance, may_slide ? (high + low) / 2 : fmax(high, low));
        position = vec3_along(position, axes[i], may_slide ? (high - low) / 2 * slopes[i] : 0);
    }
    return vec3_along(position, forward, -distance);
}

karst_vec3 framing_tight(karst_box box, heading facing, double aspect) {
    return frame(box, box_centre(box), facing, aspect, true);
}

karst_vec3 framing_about(karst_box box, karst_vec3 target, heading facing, double aspect) {
    return frame(box, target, facing, aspect, false);
}
