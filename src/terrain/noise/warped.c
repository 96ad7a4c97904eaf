// Warped and cellular noise, at a point or on a grid. The warp's own noise takes the fast paths.
#include "terrain/noise/warped.h"
#include "base/coordinates.h"
#include "base/result.h"
#include "terrain/region.h"

static const uint32_t SEED_OF_Z = 0x5EED5EEDU; // Sets the two directions of a warp apart.

karst_warp karst_warp_defaults(void) {
    return (karst_warp){{1, KARST_FRACTAL_FBM, 2, 0.01F, 2, 0.5F}, 30};
}

karst_cellular karst_cellular_defaults(void) {
    return (karst_cellular){.frequency = 0.02F, .jitter = 1};
}

static karst_result check_warp(const karst_warp *warp, karst_error *error) {
    if (!warp) {
        return KARST_OK;
    }
    REQUIRE(warp->distance >= 0 && warp->distance <= 100000, error,
            "the warp's distance must be 0 to 100000, not %g", warp->distance);
    return karst_noise_check(&warp->noise, error);
}

static karst_result plan_gradient(const karst_noise *noise, warped_field *field,
                                  karst_error *error) {
    TRY(karst_noise_check(noise, error));
    *field = (warped_field){0};
    karst_octaves_plan(&field->octaves, noise, 2);
    return KARST_OK;
}

static karst_result plan_cellular(const karst_cellular *cellular, warped_field *field,
                                  karst_error *error) {
    REQUIRE(cellular, error, "the cellular settings are NULL");
    REQUIRE(cellular->measure >= KARST_CELLULAR_NEAREST &&
                cellular->measure <= KARST_CELLULAR_VALUE,
            error, "measure must be one of KARST_CELLULAR_*, not %d", cellular->measure);
    REQUIRE(cellular->jitter >= 0 && cellular->jitter <= 1, error, "jitter must be 0 to 1, not %g",
            cellular->jitter);
    TRY(plan_gradient(
        &(karst_noise){.octaves = 1, .frequency = cellular->frequency, .lacunarity = 1}, field,
        error));
    field->cellular = cellular;
    return KARST_OK;
}

static karst_noise noise_along_z(const karst_warp *warp) {
    karst_noise noise = warp->noise;
    noise.seed ^= SEED_OF_Z;
    return noise;
}

static float sample_point(const warped_field *field, const karst_warp *warp, double x, double z) {
    if (check_warp(warp, NULL) < 0 || !is_in_reach(x) || !is_in_reach(z)) {
        return NAN;
    }
    float shift_x = 0, shift_z = 0, value = 0;
    if (warp) {
        const karst_noise along_z = noise_along_z(warp);
        shift_x = karst_noise_2d(&warp->noise, NULL, x, z);
        shift_z = karst_noise_2d(&along_z, NULL, x, z);
    }
    const warped_row row = {
        (int64_t)floor(x), (int64_t)floor(z),        x - floor(x), z - floor(z), 1, 0, &shift_x,
        &shift_z,          warp ? warp->distance : 0};
    PICK_KERNEL(sample_warped, KARST_SIMD_BEST)(field, &row, &value);
    return value;
}

// `shifts` are the warp's octaves along X and Z, or NULL.
static void sample_tile(const warped_field *field, const octave_set *shifts, float distance,
                        const flat_grid *tile, karst_simd simd, float *values, size_t pitch) {
    float moves[2][WARP_ROWS][WARP_TILE] = {0};
    for (int32_t axis = 0; axis < 2 && shifts; axis++) {
        PICK_KERNEL(noise_2d, simd)(&shifts[axis], tile, moves[axis][0], WARP_TILE);
    }
    for (int32_t z = 0; z < tile->depth; z++) {
        const warped_row row = {tile->x,     tile->z + (int64_t)z * tile->step,
                                0,           0,
                                tile->width, tile->step,
                                moves[0][z], moves[1][z],
                                distance};
        PICK_KERNEL(sample_warped, simd)(field, &row, values + (size_t)z * pitch);
    }
}

static karst_result sample_grid(const warped_field *field, const karst_warp *warp,
                                const karst_region *region, karst_simd simd, float *values,
                                karst_error *error) {
    REQUIRE(values, error, "the array for the noise is NULL");
    TRY(karst_simd_check(simd, error));
    TRY(check_warp(warp, error));
    TRY(check_lattice_columns(region, error));
    octave_set shifts[2];
    if (warp) {
        const karst_noise along_z = noise_along_z(warp);
        karst_octaves_plan(&shifts[0], &warp->noise, 2);
        karst_octaves_plan(&shifts[1], &along_z, 2);
    }
    const size_t pitch = (size_t)region->size.x;
    for (int32_t z = 0; z < region->size.z; z += WARP_ROWS) {
        for (int32_t x = 0; x < region->size.x; x += WARP_TILE) {
            const flat_grid tile = columns_within(region, x, z, WARP_TILE, WARP_ROWS);
            sample_tile(field, warp ? shifts : NULL, warp ? warp->distance : 0, &tile, simd,
                        values + (size_t)z * pitch + x, pitch);
        }
    }
    return KARST_OK;
}

float karst_warped_2d(const karst_noise *noise, const karst_warp *warp, double x, double z) {
    warped_field field;
    return plan_gradient(noise, &field, NULL) < 0 ? NAN : sample_point(&field, warp, x, z);
}

float karst_cellular_2d(const karst_cellular *cellular, const karst_warp *warp, double x,
                        double z) {
    warped_field field;
    return plan_cellular(cellular, &field, NULL) < 0 ? NAN : sample_point(&field, warp, x, z);
}

karst_result karst_warped_grid_2d(const karst_noise *noise, const karst_warp *warp,
                                  const karst_region *region, karst_simd simd, float *values,
                                  karst_error *error) {
    warped_field field;
    TRY(plan_gradient(noise, &field, error));
    return sample_grid(&field, warp, region, simd, values, error);
}

karst_result karst_cellular_grid_2d(const karst_cellular *cellular, const karst_warp *warp,
                                    const karst_region *region, karst_simd simd, float *values,
                                    karst_error *error) {
    warped_field field;
    TRY(plan_cellular(cellular, &field, error));
    return sample_grid(&field, warp, region, simd, values, error);
}
