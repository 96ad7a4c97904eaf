#include "physics/mover.h"

static bool is_clear(const barriers *planes, vec v, double tolerance) {
    for (uint32_t i = 0; i < planes->count; i++) {
        if (vec_dot(planes->normals[i], v) < -tolerance) {
            return false;
        }
    }
    return true;
}

// The answer is the vector itself, its part along one plane or along the crease of two, or zero.
// Of those that are clear, the longest is the nearest.
vec karst_slide_along(const barriers *planes, vec wanted) {
    const double tolerance = 1e-12 * vec_reach(wanted);
    if (is_clear(planes, wanted, tolerance)) {
        return wanted;
    }
    vec best = vec_splat(0);
    for (uint32_t i = 0; i < planes->count; i++) {
        const vec normal = planes->normals[i];
        const double into = vec_dot(normal, wanted);
        if (into < -tolerance) {
            const vec along = vec_along(wanted, normal, -into / vec_dot(normal, normal));
            if (is_clear(planes, along, tolerance)) {
                return along;
            }
        }
        for (uint32_t j = 0; j < i; j++) {
            const vec crease = vec_cross(normal, planes->normals[j]);
            const double size = greater(vec_dot(crease, crease), 1e-24);
            const vec along = vec_scale(crease, vec_dot(crease, wanted) / size);
            if (vec_dot(along, along) > vec_dot(best, best) && is_clear(planes, along, tolerance)) {
                best = along;
            }
        }
    }
    return best;
}
