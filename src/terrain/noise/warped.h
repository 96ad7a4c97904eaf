// Noise whose samples each have their own place on the lattice: warped, cellular, or both.
#ifndef KARST_TERRAIN_NOISE_WARPED_H
#define KARST_TERRAIN_NOISE_WARPED_H

#include "terrain/noise/octaves.h"

enum { WARP_TILE = 64, WARP_ROWS = 16 };

// Samples along X, at most WARP_TILE of them. A point is a row of one.
typedef struct warped_row {
    int64_t x, z;
    double within_x, within_z; // How far past those voxels the row starts: 0 to 1.
    int32_t count, step;
    const float *shifts_x, *shifts_z; // For each sample, as shares of `distance`.
    float distance;
} warped_row;

// What is sampled. Cellular noise has one octave.
typedef struct warped_field {
    octave_set octaves;
    const karst_cellular *cellular; // NULL for gradient noise.
} warped_field;

DECLARE_KERNEL(void, sample_warped, const warped_field *field, const warped_row *row,
               float *values);

// karst_noise_2d and karst_noise_grid_2d, where there is a warp.
float karst_warped_2d(const karst_noise *noise, const karst_warp *warp, double x, double z);
karst_result karst_warped_grid_2d(const karst_noise *noise, const karst_warp *warp,
                                  const karst_region *region, karst_simd simd, float *values,
                                  karst_error *error);

#endif
