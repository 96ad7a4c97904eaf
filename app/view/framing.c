#include "view/framing.h"

#define FILL 0.9 // The share of the picture's width or height that the subject may take.

// One of the picture's axes. Its edges lie `slope` to either side for each step forward.
typedef struct axis {
    karst_vec3 direction;
    double slope;
} axis;

static void find_axes(const shot *s, axis axes[2]) {
    const double rise = FILL * tan(s->field_of_view * DEGREE / 2);
    axes[0] = (axis){heading_right(s->facing), rise * s->aspect};
    axes[1] = (axis){heading_up(s->facing), rise};
}

// How far the camera must back away from `target` for the subject to be inside one edge.
// `side` is 1 or -1.
static double retreat(const shot *s, karst_vec3 target, axis along, double side) {
    const karst_box box = s->subject;
    const karst_vec3 inward =
        vec3_along(heading_forward(s->facing), along.direction, -side / along.slope);
    const karst_int3 outermost = {inward.x < 0 ? box.max.x : box.min.x,
                                  inward.y < 0 ? box.max.y : box.min.y,
                                  inward.z < 0 ? box.max.z : box.min.z};
    return -vec3_dot(inward, vec3_between(target, vec3_of(outermost)));
}

karst_vec3 framing_about(const shot *s, karst_vec3 target) {
    axis axes[2];
    find_axes(s, axes);
    double distance = 1;
    for (int i = 0; i < 2; i++) {
        distance = fmax(distance, retreat(s, target, axes[i], 1));
        distance = fmax(distance, retreat(s, target, axes[i], -1));
    }
    return vec3_along(target, heading_forward(s->facing), -distance);
}

// Sliding along an axis trades one edge's need for the other's, so their mean is enough.
static double retreat_after_sliding(const shot *s, axis along) {
    const karst_vec3 centre = box_centre(s->subject);
    return (retreat(s, centre, along, 1) + retreat(s, centre, along, -1)) / 2;
}

karst_vec3 framing_tight(const shot *s) {
    axis axes[2];
    find_axes(s, axes);
    const double distance =
        fmax(retreat_after_sliding(s, axes[0]), retreat_after_sliding(s, axes[1]));
    const karst_vec3 centre = box_centre(s->subject);
    karst_vec3 position = vec3_along(centre, heading_forward(s->facing), -distance);
    for (int i = 0; i < 2; i++) {
        // Where there is room to spare, close the edges in until they touch the subject.
        while (retreat_after_sliding(s, axes[i]) < distance) {
            axes[i].slope *= 0.99;
        }
        const double slide = (retreat(s, centre, axes[i], 1) - distance) * axes[i].slope;
        position = vec3_along(position, axes[i].direction, slide);
    }
    return position;
}
