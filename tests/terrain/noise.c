#include "twins/noise.h"
#include "regions.h"
#include "terrain/noise/octaves.h"

#include <math.h>

static karst_noise random_noise(uint64_t *state) {
    static const float frequencies[] = {1e-6F, 0.003F, 0.02F, 0.05F, 0.125F, 0.31F, 1, 1.7F, 16};
    static const int32_t octaves[] = {1, 2, 3, 4, 4, 5, 8, 9, KARST_OCTAVE_LIMIT};
    karst_noise noise = {.seed = (uint32_t)random_bits(state)};
    noise.fractal = random_between(state, KARST_FRACTAL_FBM, KARST_FRACTAL_RIDGED);
    noise.octaves = ONE_OF(state, octaves);
    noise.frequency = ONE_OF(state, frequencies);
    noise.lacunarity = random_between(state, 0, 1) ? 2 : random_float(state, 1, 4);
    noise.gain = random_float(state, 0, 2);
    return noise;
}

static float *grid_of(const karst_noise *noise, int dimensions, const karst_region *region,
                      karst_simd simd) {
    float *values = test_memory(sample_count(region) * sizeof(float));
    assert_ok(dimensions == 2 ? karst_noise_grid_2d(noise, NULL, region, simd, values, NULL)
                              : karst_noise_grid_3d(noise, region, simd, values, NULL));
    return values;
}

// The noise at a point, having compared its bits with the twin's.
static float checked_point(const karst_noise *noise, int dimensions, karst_vec3 p) {
    const float value = dimensions == 2 ? karst_noise_2d(noise, NULL, p.x, p.z)
                                        : karst_noise_3d(noise, p.x, p.y, p.z);
    const float twin = dimensions == 2 ? twin_noise_2d(noise, noise->octaves, p.x, p.z)
                                       : twin_noise_3d(noise, p.x, p.y, p.z);
    assert_memory_equal(&value, &twin, sizeof value);
    assert_true(fabsf(value) <= 1);

    // The point functions take no cap, so the kernels are called directly.
    FOR_EACH_SIMD(simd) {
        const float capped = dimensions == 2
                                 ? PICK_KERNEL(noise_point_2d, simd)(noise, p.x, p.z)
                                 : PICK_KERNEL(noise_point_3d, simd)(noise, p.x, p.y, p.z);
        assert_memory_equal(&capped, &twin, sizeof twin);
    }
    return value;
}

static void compare_grids(const karst_noise *noise, int dimensions, const karst_region *region) {
    const size_t count = sample_count(region);
    float *points = test_memory(count * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        const karst_int3 voxel = sample_voxel(region, i);
        points[i] = checked_point(noise, dimensions, (karst_vec3){voxel.x, voxel.y, voxel.z});
    }
    FOR_EACH_SIMD(simd) {
        float *grid = grid_of(noise, dimensions, region, simd);
        assert_memory_equal(grid, points, count * sizeof(float));
        free(grid);
    }
    free(points);
}

TEST(flat_grids_equal_points_and_the_twin) {
    uint64_t seed = 1;
    for (int32_t round = 0; round < 200; round++) {
        const karst_noise noise = random_noise(&seed);
        karst_region region = random_region(&seed, 0);
        region.size.y = 1;
        region.size.z = random_between(&seed, 1, round % 4 ? 20 : 140);
        compare_grids(&noise, 2, &region);
    }
}

TEST(solid_grids_equal_points_and_the_twin) {
    uint64_t seed = 2;
    for (int32_t round = 0; round < 200; round++) {
        const karst_noise noise = random_noise(&seed);
        const karst_region region = random_region(&seed, round);
        compare_grids(&noise, 3, &region);
    }
    const karst_noise noise = karst_noise_defaults();
    compare_grids(&noise, 3, &(karst_region){{-33, -33, -33}, {66, 66, 35}, 1});
}

TEST(points_between_voxels_equal_the_twin) {
    uint64_t seed = 3;
    for (int32_t round = 0; round < 5000; round++) {
        const karst_noise noise = random_noise(&seed);
        double p[3];
        for (int axis = 0; axis < 3; axis++) {
            p[axis] = random_coordinate(&seed);
            p[axis] += random_float(&seed, -1, 1);
        }
        checked_point(&noise, 2 + round % 2, (karst_vec3){p[0], p[1], p[2]});
        checked_point(&noise, 2 + round % 2, (karst_vec3){-1e-300, 0x1p53, -0x1p53});
    }
}

// Saved worlds depend on these values. If this fails, mend the noise and not the hash.
TEST(noise_is_frozen) {
    FOR_EACH_SIMD(simd) {
        uint64_t hash = 0;
        for (int32_t kind = 0; kind < 4; kind++) {
            const karst_noise noise = {1234, kind / 2, 6, 0.031F, 2.1F, 0.55F};
            const karst_region region = {
                {-20, 5000000, 1073741000}, {40, kind % 2 ? 20 : 1, 30}, 3};
            float *values = grid_of(&noise, 2 + kind % 2, &region, simd);
            hash = hash_bytes(hash, values, sample_count(&region) * sizeof(float));
            free(values);
        }
        assert_int_equal(hash, 0x0B4F5579ACB215B2U);
    }
}

static void assert_grids_refuse(const karst_noise *noise, const karst_region *region,
                                karst_result expected, const char *words) {
    karst_error error;
    float value = 7;
    assert_fails(karst_noise_grid_2d(noise, NULL, region, KARST_SIMD_BEST, &value, &error),
                 expected, error, words);
    assert_fails(karst_noise_grid_3d(noise, region, KARST_SIMD_BEST, &value, &error), expected,
                 error, words);
    assert_true(value == 7);
}

TEST(bad_settings_are_refused_by_name) {
    const struct {
        const karst_noise *noise;
        const char *words;
    } cases[] = {
        {NULL, "NULL"},
        {&(karst_noise){0, 2, 4, 0.02F, 2, 0.5F}, "fractal"},
        {&(karst_noise){0, 0, 0, 0.02F, 2, 0.5F}, "octaves must be 1 to 16"},
        {&(karst_noise){0, 0, 17, 0.02F, 2, 0.5F}, "octaves"},
        {&(karst_noise){0, 0, 4, 0, 2, 0.5F}, "frequency"},
        {&(karst_noise){0, 0, 4, NAN, 2, 0.5F}, "frequency"},
        {&(karst_noise){0, 0, 4, INFINITY, 2, 0.5F}, "frequency"},
        {&(karst_noise){0, 0, 4, 0.02F, 0.5F, 0.5F}, "lacunarity"},
        {&(karst_noise){0, 0, 4, 0.02F, NAN, 0.5F}, "lacunarity"},
        {&(karst_noise){0, 0, 4, 0.02F, 2, -1}, "gain"},
        {&(karst_noise){0, 0, 4, 0.02F, 2, NAN}, "gain"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_grids_refuse(cases[i].noise, &(karst_region){.size = {1, 1, 1}, .step = 1},
                            KARST_ERROR_ARGUMENT, cases[i].words);
        assert_true(isnan(karst_noise_2d(cases[i].noise, NULL, 0, 0)));
        assert_true(isnan(karst_noise_3d(cases[i].noise, 0, 0, 0)));
    }
}

TEST(bad_regions_and_points_are_refused) {
    const karst_noise noise = karst_noise_defaults();
    assert_grids_refuse(&noise, NULL, KARST_ERROR_ARGUMENT, "NULL");
    assert_grids_refuse(&noise, &(karst_region){{0, 0, 0}, {1, 1, 1}, 0}, KARST_ERROR_ARGUMENT,
                        "step");
    assert_grids_refuse(&noise, &(karst_region){{0, 0, 0}, {1, 1, -1}, 1}, KARST_ERROR_ARGUMENT,
                        "size.z");
    assert_grids_refuse(&noise, &(karst_region){{0, 0, 0}, {9, 1, 1}, INT32_MAX},
                        KARST_ERROR_ARGUMENT, "x coordinates");
    assert_grids_refuse(&noise, &(karst_region){{0, 0, 0}, {1 << 30, 1 << 30, 1 << 30}, 1},
                        KARST_ERROR_LIMIT, "samples");

    const karst_region one = {.size = {1, 1, 1}, .step = 1};
    karst_error error;
    float value;
    assert_fails(karst_noise_grid_2d(&noise, NULL, &one, 0, NULL, &error), KARST_ERROR_ARGUMENT,
                 error, "NULL");
    assert_fails(karst_noise_grid_3d(&noise, &one, 9, &value, &error), KARST_ERROR_ARGUMENT, error,
                 "instruction set");
    assert_true(isnan(karst_noise_2d(&noise, NULL, NAN, 0)));
    assert_true(isnan(karst_noise_2d(&noise, NULL, 0, -1e300)));
    assert_true(isnan(karst_noise_3d(&noise, 0, INFINITY, 0)));
}

TEST(an_empty_grid_writes_nothing) {
    const karst_noise noise = karst_noise_defaults();
    const karst_region region = {.size = {0, 1 << 30, 1 << 30}, .step = 1};
    float value = 7;
    assert_ok(karst_noise_grid_2d(&noise, NULL, &region, KARST_SIMD_BEST, &value, NULL));
    assert_ok(karst_noise_grid_3d(&noise, &region, KARST_SIMD_BEST, &value, NULL));
    assert_true(value == 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_grids_equal_points_and_the_twin),
        cmocka_unit_test(solid_grids_equal_points_and_the_twin),
        cmocka_unit_test(points_between_voxels_equal_the_twin),
        cmocka_unit_test(noise_is_frozen),
        cmocka_unit_test(bad_settings_are_refused_by_name),
        cmocka_unit_test(bad_regions_and_points_are_refused),
        cmocka_unit_test(an_empty_grid_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
