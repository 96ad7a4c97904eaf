#include "regions.h"
#include "twins/noise.h"

#include <math.h>

static const float frequencies[] = {1e-6F, 0.003F, 0.02F, 0.05F, 0.31F, 16};

TEST(grids_equal_points_on_every_instruction_set) {
    uint64_t seed = 1;
    for (int32_t round = 0; round < 120; round++) {
        const karst_noise noise = {
            (uint32_t)round, round % 2, 1 + round % 16, ONE_OF(&seed, frequencies), 2, 0.5F};
        const karst_cellular cells = {(uint32_t)round, round / 3 % 3, noise.frequency,
                                      random_float(&seed, 0, 1)};
        karst_warp strong = karst_warp_defaults();
        strong.distance = round % 7 ? 40 : 100000;
        const karst_warp *warp = round % 5 ? &strong : NULL;
        karst_region region = random_region(&seed, round);
        region.size.y = 1;
        const size_t count = sample_count(&region);
        float *points = test_memory(4 * count * sizeof(float)), *grids = points + 2 * count;
        for (size_t i = 0; i < count; i++) {
            const karst_int3 at = sample_voxel(&region, i);
            points[i] = karst_noise_2d(&noise, warp, at.x, at.z);
            points[count + i] = karst_cellular_2d(&cells, warp, at.x, at.z);
            assert_true(fabsf(points[i]) <= 1 && fabsf(points[count + i]) <= 1.4F);
        }
        FOR_EACH_SIMD(simd) {
            assert_ok(karst_noise_grid_2d(&noise, warp, &region, simd, grids, NULL));
            assert_ok(karst_cellular_grid_2d(&cells, warp, &region, simd, grids + count, NULL));
            assert_memory_equal(grids, points, 2 * count * sizeof(float));
        }
        free(points);
    }
}

TEST(a_warp_samples_the_noise_where_its_own_noise_points) {
    uint64_t seed = 2;
    const karst_noise noise = karst_noise_defaults();
    const karst_warp warp = karst_warp_defaults();
    karst_noise along_z = warp.noise;
    along_z.seed ^= 0x5EED5EEDU;
    for (int32_t i = 0; i < 2000; i++) {
        const double x = random_coordinate(&seed) + 0.3, z = random_coordinate(&seed) - 0.6;
        const double moved_x = x + warp.distance * twin_noise_2d(&warp.noise, 2, x, z);
        const double moved_z = z + warp.distance * twin_noise_2d(&along_z, 2, x, z);
        assert_float_equal(karst_noise_2d(&noise, &warp, x, z),
                           twin_noise_2d(&noise, 4, moved_x, moved_z), 1e-5F);
        assert_true(karst_noise_2d(&noise, &(karst_warp){warp.noise, 0}, x, z) ==
                    karst_noise_2d(&noise, NULL, x, z));
    }
}

TEST(cellular_noise_equals_a_wide_search_for_the_nearest_points) {
    uint64_t seed = 3;
    for (int32_t i = 0; i < 6000; i++) {
        const karst_cellular cells = {(uint32_t)i, i % 3, 0.125F, i % 2 ? 1 : 0.4F};
        const double x = random_coordinate(&seed) + 0.25, z = random_coordinate(&seed) + 0.5;
        assert_float_equal(karst_cellular_2d(&cells, NULL, x, z), twin_cellular(&cells, x, z),
                           1e-5F);
    }
}

TEST(bad_settings_are_refused) {
    const karst_region region = {{0, 0, 0}, {1, 1, 1}, 1};
    const karst_noise noise = karst_noise_defaults();
    const karst_result bad = KARST_ERROR_ARGUMENT;
    const karst_warp warp = {noise, NAN};
    karst_error error;
    float value;
    assert_fails(karst_noise_grid_2d(&noise, &warp, &region, 0, &value, &error), bad, error,
                 "distance");
    assert_fails(karst_noise_grid_2d(&noise, NULL, &region, 0, NULL, &error), bad, error, "NULL");
    const karst_cellular wrong[] = {{0, 3, 1, 1}, {0, 0, 0, 1}, {0, 0, 1, 2}};
    const char *const words[] = {"measure", "frequency", "jitter"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_fails(karst_cellular_grid_2d(&wrong[i], NULL, &region, 0, &value, &error), bad,
                     error, words[i]);
        assert_true(isnan(karst_cellular_2d(&wrong[i], NULL, 0, 0)));
    }
    assert_true(isnan(karst_noise_2d(&noise, &warp, 0, 0)));
    assert_true(isnan(karst_noise_2d(&noise, NULL, INFINITY, 0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_equal_points_on_every_instruction_set),
        cmocka_unit_test(a_warp_samples_the_noise_where_its_own_noise_points),
        cmocka_unit_test(cellular_noise_equals_a_wide_search_for_the_nearest_points),
        cmocka_unit_test(bad_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
