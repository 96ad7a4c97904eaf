// The arithmetic of a smooth vertex, for the compute shader and for the processor.
//
// In GLSL a `real` or a `whole` is one number; in C it is a vector of them, for as many vertices.
// A vertex is six words: its position, two for its normal and its lamps, and its look.
#ifndef KARST_MESH_SMOOTH_VERTEX_MATH_H
#define KARST_MESH_SMOOTH_VERTEX_MATH_H

#ifdef __STDC__
#include "base/simd/lanes.h"

typedef vf32 real;
typedef vi32 whole;
typedef struct smooth_edge smooth_edge;
typedef struct smooth_shape smooth_shape;
#define SHARED ALWAYS_INLINE
#define EACH_AXIS(axis) _Pragma("GCC unroll 3") for (int(axis) = 0; (axis) < 3; (axis)++)
#define TO_REAL(value) __builtin_convertvector(value, real)
#define TO_WHOLE(value) __builtin_convertvector(value, whole)
#define SQUARE_ROOT(value) sqrt_f32(value)
#define REAL_IF(condition, value) ((real)((condition) & (whole)(value)))
#define WHOLE_IF(condition, value) ((condition) & (value))
#else
#define real float
#define whole int
#define SHARED
#define EACH_AXIS(axis) for (int axis = 0; axis < 3; axis++)
#define TO_REAL(value) float(value)
#define TO_WHOLE(value) int(value)
#define SQUARE_ROOT(value) sqrt(value)
#define REAL_IF(condition, value) ((condition) ? (value) : 0.0)
#define WHOLE_IF(condition, value) ((condition) ? (value) : 0)
#endif

// An edge between a solid sample and an open one, seen from the end nearer to its vertex; on a tie,
// from the solid end. Arrays are in the order X, Y, Z.
struct smooth_edge {
    real near_end[3];   // In samples.
    real toward_far[3]; // 1 or -1 on the edge's axis, and 0 on the others.
    real near_density, far_density;
    // At each end, the density of the next sample on each axis less that of the one before.
    real near_slopes[3], far_slopes[3];
};

#define OPEN_END_IS_NEARER(sum_of_densities, last_solid) ((sum_of_densities) <= 2 * (last_solid))

struct smooth_shape {
    real position[3];
    whole normal_xy, normal_z;
};

// Rounds to 16 bits of two's complement. The offset makes truncation round down.
SHARED whole packed_component(real value) {
    return TO_WHOLE(value + 32768.5F) ^ 0x8000;
}

// The quotient, to the nearest 2^-13. Its divisor is below 256, which keeps it further from a tie
// than a device's inexact division can move it.
SHARED real exact_fraction(real before, real rise) {
    return TO_REAL(TO_WHOLE(before * 8192.0F / rise + 0.5F)) * (1.0F / 8192.0F);
}

// `level` lies halfway between two integers, and `spacing` is the voxels between samples.
//
// The gradient is interpolated between the ends. Where it vanishes or points into the ground, as it
// can in a thin sheet, its part along the edge is taken from the ends alone. It is scaled by the
// rise along the edge, which keeps it exact, so that every device makes the same choice.
// From an open end the rise is negative, and the last step takes that sign out again.
SHARED smooth_shape shape_on_edge(smooth_edge edge, float level, float spacing) {
    real before = level - edge.near_density;
    real after = edge.far_density - level;
    real rise = before + after;
    real fraction = exact_fraction(before, rise);
    smooth_shape shape;
    real gradient[3];
    EACH_AXIS(axis) {
        shape.position[axis] =
            (edge.near_end[axis] + edge.toward_far[axis] * fraction) * spacing + 0.5F;
        gradient[axis] = edge.near_slopes[axis] * after + edge.far_slopes[axis] * before;
    }
    real along = gradient[0] * edge.toward_far[0] + gradient[1] * edge.toward_far[1] +
                 gradient[2] * edge.toward_far[2];
    real correction = REAL_IF(along <= 0.0F, 2.0F * rise * rise - along);
    EACH_AXIS(axis) {
        gradient[axis] += edge.toward_far[axis] * correction;
    }
    real unit = TO_REAL(32767 - WHOLE_IF(rise < 0.0F, 65534));
    real scale = unit / SQUARE_ROOT(gradient[0] * gradient[0] + gradient[1] * gradient[1] +
                                    gradient[2] * gradient[2]);
    shape.normal_xy = packed_component(gradient[0] * scale) | packed_component(gradient[1] * scale)
                                                                  << 16;
    shape.normal_z = packed_component(gradient[2] * scale);
    return shape;
}

// The solid samples among the 3x3x3 around an edge's near end vote for their materials, so that
// vertices which crowd round one sample agree, and slivers between them show no step.
//
// A tally is votes << 8 | material. Given the greatest tally and the next, or 0 if there is no
// other, this gives the low three bytes of the look.
SHARED whole look_of_tallies(whole first, whole second) {
    whole secondary = (second | WHOLE_IF(second == 0, first)) & 255;
    whole votes = (first >> 8) + (second >> 8);
    // Never near a whole number, so an inexact division truncates to the same one.
    real blend = (TO_REAL((second >> 8) * 255 + (votes >> 1)) + 0.5F) / TO_REAL(votes);
    return (first & 255) | secondary << 8 | TO_WHOLE(blend) << 16;
}

// The top byte of the look, from the light at the open end. KARST_LIGHT_OUTSIDE gives full sun.
SHARED whole look_of_light(whole light) {
    return ((light | light >> 4) & 15) << 24;
}

#endif
