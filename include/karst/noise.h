// Perlin noise, its fractal sums, cellular noise and warps, at a point or on a grid. Safe on any
// thread.
//
// A grid holds exactly the values that the point functions give at its voxels' coordinates, on any
// processor, and noise keeps its detail out to the coordinate limit.
#ifndef KARST_NOISE_H
#define KARST_NOISE_H

#include "karst/base.h"

typedef int32_t karst_fractal;
enum {
    KARST_FRACTAL_FBM,    ///< The sum of the octaves. With one octave, plain Perlin noise.
    KARST_FRACTAL_RIDGED, ///< The sum of the octaves, each folded into sharp crests.
};

#define KARST_OCTAVE_LIMIT 16

/// Noise with values in [-1, 1].
typedef struct karst_noise {
    uint32_t seed;
    karst_fractal fractal;
    int32_t octaves;  ///< 1 to KARST_OCTAVE_LIMIT.
    float frequency;  ///< Lattice cells per voxel in the first octave: 0.000001 to 16.
    float lacunarity; ///< Each octave's frequency over that of the one before: 1 to 4.
    float gain;       ///< Each octave's weight over that of the one before: 0 to 2.
} karst_noise;

/// Four octaves of fBm at frequency 0.02, with lacunarity 2 and gain 0.5.
KARST_API karst_noise karst_noise_defaults(void);

/// Fails with KARST_ERROR_ARGUMENT, naming the field, if the settings are out of range.
KARST_API karst_result karst_noise_check(const karst_noise *noise, karst_error *error);

/// Moves the place at which noise is sampled, along X and Z, by two more fields of noise.
typedef struct karst_warp {
    karst_noise noise;
    float distance; ///< The furthest it moves along each axis: 0 to 100,000 voxels.
} karst_warp;

/// Up to 30 voxels, by two octaves at frequency 0.01.
KARST_API karst_warp karst_warp_defaults(void);

/// The noise at a point. Gives NaN for settings that fail the check, and for a coordinate that is
/// NaN or beyond 2^53. Many samples cost far less as a grid. Wherever a warp is taken, NULL is
/// none.
KARST_API float karst_noise_2d(const karst_noise *noise, const karst_warp *warp, double x,
                               double z);
KARST_API float karst_noise_3d(const karst_noise *noise, double x, double y, double z);

/// Fills size.x * size.z values, X fastest. The region's Y is ignored.
///
/// Grids allocate nothing and take under 64 KB of stack. They fail, writing nothing, for bad
/// settings and for a region of over 2^30 samples, with a step below 1, or reaching past 1.5 *
/// 2^30.
KARST_API karst_result karst_noise_grid_2d(const karst_noise *noise, const karst_warp *warp,
                                           const karst_region *region, karst_simd simd,
                                           float *values, karst_error *error);

/// Fills size.x * size.y * size.z values, in the region's order.
KARST_API karst_result karst_noise_grid_3d(const karst_noise *noise, const karst_region *region,
                                           karst_simd simd, float *values, karst_error *error);

/// What cellular noise gives. Distances are in cells.
typedef int32_t karst_cellular_measure;
enum {
    KARST_CELLULAR_NEAREST, ///< The distance to the nearest point: 0 to 1.2.
    KARST_CELLULAR_EDGE,    ///< How much further the second nearest is: 0 on a border, to 1.4.
    KARST_CELLULAR_VALUE,   ///< A number from -1 to 1 that belongs to the nearest point.
};

/// A square lattice with one point in each cell.
typedef struct karst_cellular {
    uint32_t seed;
    karst_cellular_measure measure;
    float frequency; ///< Cells per voxel: 0.000001 to 16.
    float jitter;    ///< How far points stray from the middles of their cells: 0 to 1.
} karst_cellular;

/// The nearest distance at frequency 0.02, with full jitter.
KARST_API karst_cellular karst_cellular_defaults(void);

/// Cellular noise, which fails as the functions above do.
KARST_API float karst_cellular_2d(const karst_cellular *cellular, const karst_warp *warp, double x,
                                  double z);
KARST_API karst_result karst_cellular_grid_2d(const karst_cellular *cellular,
                                              const karst_warp *warp, const karst_region *region,
                                              karst_simd simd, float *values, karst_error *error);

#endif
