// Arithmetic on positions and boxes. Positions need doubles to stay exact far from the origin.
#ifndef APP_GEOMETRY_H
#define APP_GEOMETRY_H

#include "karst/base.h"

#include <math.h>
#include <sys/param.h>

#define PI 3.14159265358979323846
#define DEGREE (PI / 180)

static inline karst_vec3 vec3_of(karst_int3 v) {
    return (karst_vec3){v.x, v.y, v.z};
}

// from + direction * distance
static inline karst_vec3 vec3_along(karst_vec3 from, karst_vec3 direction, double distance) {
    return (karst_vec3){from.x + direction.x * distance, from.y + direction.y * distance,
                        from.z + direction.z * distance};
}

static inline karst_vec3 vec3_scaled(karst_vec3 v, double factor) {
    return (karst_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline karst_vec3 vec3_raised(karst_vec3 v, double height) {
    return (karst_vec3){v.x, v.y + height, v.z};
}

static inline karst_vec3 vec3_between(karst_vec3 from, karst_vec3 to) {
    return vec3_along(to, from, -1);
}

static inline double vec3_dot(karst_vec3 a, karst_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double vec3_length(karst_vec3 v) {
    return sqrt(vec3_dot(v, v));
}

static inline karst_box voxel_box(karst_int3 voxel) {
    return (karst_box){voxel, {voxel.x + 1, voxel.y + 1, voxel.z + 1}};
}

static inline karst_int3 box_size(karst_box box) {
    return (karst_int3){box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
}

static inline karst_vec3 box_centre(karst_box box) {
    return vec3_along(vec3_of(box.min), vec3_of(box_size(box)), 0.5);
}

static inline double clamp(double value, double least, double most) {
    return fmax(least, fmin(value, most));
}

static inline karst_vec3 box_nearest(karst_box box, karst_vec3 point) {
    return (karst_vec3){clamp(point.x, box.min.x, box.max.x), clamp(point.y, box.min.y, box.max.y),
                        clamp(point.z, box.min.z, box.max.z)};
}

static inline bool box_is_empty(karst_box box) {
    return box.min.x >= box.max.x || box.min.y >= box.max.y || box.min.z >= box.max.z;
}

static inline karst_box box_moved(karst_box box, karst_int3 by) {
    return (karst_box){{box.min.x + by.x, box.min.y + by.y, box.min.z + by.z},
                       {box.max.x + by.x, box.max.y + by.y, box.max.z + by.z}};
}

static inline karst_box box_grown(karst_box box, int32_t by) {
    return (karst_box){{box.min.x - by, box.min.y - by, box.min.z - by},
                       {box.max.x + by, box.max.y + by, box.max.z + by}};
}

// All zeros if they do not meet.
static inline karst_box box_intersection(karst_box a, karst_box b) {
    const karst_box both = {{MAX(a.min.x, b.min.x), MAX(a.min.y, b.min.y), MAX(a.min.z, b.min.z)},
                            {MIN(a.max.x, b.max.x), MIN(a.max.y, b.max.y), MIN(a.max.z, b.max.z)}};
    return box_is_empty(both) ? (karst_box){0} : both;
}

static inline karst_box box_union(karst_box a, karst_box b) {
    if (box_is_empty(a) || box_is_empty(b)) {
        return box_is_empty(a) ? b : a;
    }
    return (karst_box){{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)},
                       {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z)}};
}

// Roughly how much of a box's plan lies within a distance of a point.
static inline double box_area_within(karst_box box, karst_vec3 point, double distance) {
    const double above = point.y - box_nearest(box, point).y;
    const double radius = sqrt(fmax(0, distance * distance - above * above));
    const karst_vec3 low = box_nearest(box, vec3_along(point, (karst_vec3){1, 1, 1}, -radius));
    const karst_vec3 high = box_nearest(box, vec3_along(point, (karst_vec3){1, 1, 1}, radius));
    return fmin(PI * radius * radius, (high.x - low.x) * (high.z - low.z));
}

#endif
