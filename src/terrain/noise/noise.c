#include "karst/noise.h"

#include "base/result.h"
#include "terrain/noise/octaves.h"
#include "terrain/noise/warped.h"
#include "terrain/region.h"

#include <math.h>

karst_noise karst_noise_defaults(void) {
    return (karst_noise){.octaves = 4, .frequency = 0.02F, .lacunarity = 2, .gain = 0.5F};
}

// Inlined into the point functions, where a call would show.
static inline karst_result check_settings(const karst_noise *noise, karst_error *error) {
    REQUIRE(noise, error, "the noise settings are NULL");
    REQUIRE(noise->fractal == KARST_FRACTAL_FBM || noise->fractal == KARST_FRACTAL_RIDGED, error,
            "fractal must be KARST_FRACTAL_FBM or KARST_FRACTAL_RIDGED, not %d", noise->fractal);
    REQUIRE(noise->octaves >= 1 && noise->octaves <= KARST_OCTAVE_LIMIT, error,
            "octaves must be 1 to %d, not %d", KARST_OCTAVE_LIMIT, noise->octaves);
    REQUIRE(noise->frequency >= 1e-6F && noise->frequency <= 16, error,
            "frequency must be 0.000001 to 16, not %g", noise->frequency);
    REQUIRE(noise->lacunarity >= 1 && noise->lacunarity <= 4, error,
            "lacunarity must be 1 to 4, not %g", noise->lacunarity);
    REQUIRE(noise->gain >= 0 && noise->gain <= 2, error, "gain must be 0 to 2, not %g",
            noise->gain);
    return KARST_OK;
}

karst_result karst_noise_check(const karst_noise *noise, karst_error *error) {
    return check_settings(noise, error);
}

void karst_octaves_plan(octave_set *octaves, const karst_noise *noise, int dimensions) {
    octaves->count = noise->octaves;
    octaves->ridged = noise->fractal == KARST_FRACTAL_RIDGED;
    octaves->seed = noise->seed;

    const float peak = peak_scale(dimensions);
    double rate = first_rate(noise);
    float weight = first_weight(noise);
    for (int32_t octave = 0; octave < noise->octaves; octave++) {
        octaves->rates[octave] = (uint64_t)(int64_t)(rate + 0.5);
        octaves->scales[octave] = octaves->ridged ? peak : peak * weight;
        octaves->crests[octave] = weight;
        rate *= noise->lacunarity;
        weight *= noise->gain;
    }
}

float karst_noise_2d(const karst_noise *noise, const karst_warp *warp, double x, double z) {
    if (warp) {
        return karst_warped_2d(noise, warp, x, z);
    }
    if (check_settings(noise, NULL) < 0 || !is_in_reach(x) || !is_in_reach(z)) {
        return NAN;
    }
    return PICK_KERNEL(noise_point_2d, KARST_SIMD_BEST)(noise, x, z);
}

float karst_noise_3d(const karst_noise *noise, double x, double y, double z) {
    if (check_settings(noise, NULL) < 0 || !is_in_reach(x) || !is_in_reach(y) || !is_in_reach(z)) {
        return NAN;
    }
    return PICK_KERNEL(noise_point_3d, KARST_SIMD_BEST)(noise, x, y, z);
}

static karst_result check_grid(const karst_noise *noise, karst_simd simd, const float *values,
                               karst_error *error) {
    REQUIRE(values, error, "the array for the noise is NULL");
    TRY(karst_simd_check(simd, error));
    return karst_noise_check(noise, error);
}

karst_result karst_noise_grid_2d(const karst_noise *noise, const karst_warp *warp,
                                 const karst_region *region, karst_simd simd, float *values,
                                 karst_error *error) {
    if (warp) {
        return karst_warped_grid_2d(noise, warp, region, simd, values, error);
    }
    TRY(check_grid(noise, simd, values, error));
    TRY(check_lattice_columns(region, error));
    octave_set octaves;
    karst_octaves_plan(&octaves, noise, 2);
    const flat_grid grid = {region->origin.x, region->origin.z, region->size.x, region->size.z,
                            region->step};
    PICK_KERNEL(noise_2d, simd)(&octaves, &grid, values, (size_t)grid.width);
    return KARST_OK;
}

karst_result karst_noise_grid_3d(const karst_noise *noise, const karst_region *region,
                                 karst_simd simd, float *values, karst_error *error) {
    TRY(check_grid(noise, simd, values, error));
    TRY(check_lattice(region, error));
    octave_set octaves;
    karst_octaves_plan(&octaves, noise, 3);
    PICK_KERNEL(noise_3d, simd)(&octaves, region, values);
    return KARST_OK;
}
