// Noise settings worked out into what the kernels need for each octave.
//
// A place on an octave's lattice is a "phase": a fixed-point count of cells, offset + voxel * rate.
// Integer arithmetic makes it as exact at the edge of the world as at the origin, and it wraps
// after 2^32 cells without a seam.
#ifndef KARST_TERRAIN_NOISE_OCTAVES_H
#define KARST_TERRAIN_NOISE_OCTAVES_H

#include "base/axes.h"
#include "base/coordinates.h"
#include "base/dispatch.h"
#include "karst/noise.h"

#include <math.h>

// As many bits of fraction as a float holds exactly.
enum { PHASE_BITS = 24, PHASE_CELL = 1 << PHASE_BITS };

typedef struct octave_set {
    int32_t count; // Lowering it leaves out the finest octaves and changes no other.
    bool ridged;
    uint32_t seed;
    uint64_t rates[KARST_OCTAVE_LIMIT]; // Phase per voxel.
    float scales[KARST_OCTAVE_LIMIT];   // Applied to the raw noise; for fBm, includes the weight.
    float crests[KARST_OCTAVE_LIMIT];   // Ridged noise only: the height of the octave's crests.
} octave_set;

// Makes each bit depend on all of them.
static inline uint32_t stir(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

// Phase per voxel in the first octave, before rounding.
static inline double first_rate(const karst_noise *noise) {
    return (double)noise->frequency * PHASE_CELL;
}

// Brings the peaks of one octave to about 1.
static inline float peak_scale(int dimensions) {
    return dimensions == 2 ? 1.4142135F : 1.3F;
}

// Octaves seldom peak together, so fBm divides by less than the total weight: by the mean of that
// and of the weights' root sum of squares.
static inline float first_weight(const karst_noise *noise) {
    float weight = 1, total = 1, squares = 1;
    for (int32_t octave = 1; octave < noise->octaves; octave++) {
        weight *= noise->gain;
        total += weight;
        squares += weight * weight;
    }
    return 2 / (noise->fractal == KARST_FRACTAL_RIDGED ? total : total + sqrtf(squares));
}

// `noise` must have passed its check. `dimensions` is 2 or 3.
void karst_octaves_plan(octave_set *octaves, const karst_noise *noise, int dimensions);

// The samples of a grid that is one high. The origin may lie outside 32 bits.
typedef struct flat_grid {
    int64_t x, z;
    int32_t width, depth, step;
} flat_grid;

// At most `width` by `depth` of a region's columns, from column (x, z) on.
static inline flat_grid columns_within(const karst_region *region, int32_t x, int32_t z,
                                       int32_t width, int32_t depth) {
    return (flat_grid){
        region->origin.x + (int64_t)x * region->step, region->origin.z + (int64_t)z * region->step,
        min_i32(width, region->size.x - x), min_i32(depth, region->size.z - z), region->step};
}

// Whether a point function takes a coordinate. False for NaN too.
static inline bool is_in_reach(double coordinate) {
    return fabs(coordinate) <= 0x1p53;
}

// Rows of `values` start `pitch` floats apart.
DECLARE_KERNEL(void, noise_2d, const octave_set *octaves, const flat_grid *grid, float *values,
               size_t pitch);
DECLARE_KERNEL(void, noise_3d, const octave_set *octaves, const karst_region *region,
               float *values);
DECLARE_KERNEL(float, noise_point_2d, const karst_noise *noise, double x, double z);
DECLARE_KERNEL(float, noise_point_3d, const karst_noise *noise, double x, double y, double z);

#endif
