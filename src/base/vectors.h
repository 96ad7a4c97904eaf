// Arithmetic on vectors of doubles.
#ifndef KARST_BASE_VECTORS_H
#define KARST_BASE_VECTORS_H

#include "base/coordinates.h"

#include <math.h>

typedef karst_vec3 vec;

// Unlike fmin and fmax these are one instruction, since they need not mind NaN.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline vec vec_splat(double value) {
    return (vec){value, value, value};
}

static inline vec vec_up(double height) {
    return (vec){0, height, 0};
}

static inline vec vec_level(vec v) {
    return (vec){v.x, 0, v.z};
}

static inline vec vec_of(karst_int3 v) {
    return (vec){v.x, v.y, v.z};
}

static inline karst_int3 vec_floor(vec v) {
    return (karst_int3){floor_i32(v.x), floor_i32(v.y), floor_i32(v.z)};
}

static inline vec vec_add(vec a, vec b) {
    return (vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec vec_sub(vec a, vec b) {
    return (vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec vec_scale(vec v, double factor) {
    return (vec){v.x * factor, v.y * factor, v.z * factor};
}

static inline vec vec_along(vec from, vec direction, double distance) {
    return vec_add(from, vec_scale(direction, distance));
}

static inline vec vec_min(vec a, vec b) {
    return (vec){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

static inline vec vec_max(vec a, vec b) {
    return (vec){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

static inline vec vec_abs(vec v) {
    return (vec){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline double vec_dot(vec a, vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec vec_cross(vec a, vec b) {
    return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length(vec v) {
    return sqrt(vec_dot(v, v));
}

static inline vec vec_unit(vec v) {
    return vec_scale(v, 1 / vec_length(v));
}

// The greatest size of any component.
static inline double vec_reach(vec v) {
    return greater(greater(fabs(v.x), fabs(v.y)), fabs(v.z));
}

// The same direction with a reach of 1, so that no square of it overflows or vanishes.
static inline vec vec_rescaled(vec v) {
    const double reach = vec_reach(v);
    return (vec){v.x / reach, v.y / reach, v.z / reach};
}

// False for NaN.
static inline bool vec_is_within(vec v, double limit) {
    return fabs(v.x) <= limit && fabs(v.y) <= limit && fabs(v.z) <= limit;
}

#endif
