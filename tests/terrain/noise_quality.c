// What makes noise good, whatever its exact values. The bounds leave room for sampling error.
#include "support/test.h"

#include <math.h>

enum { SIDE = 384, AREA = SIDE * SIDE };

// A sheet of noise. In three dimensions it stands upright, so that Y is tried too.
static float *sheet_of(const karst_noise *noise, int dimensions, int32_t corner) {
    float *values = test_memory(AREA * sizeof(float));
    const karst_region region = {
        {corner, corner, corner}, {SIDE, SIDE, dimensions == 2 ? SIDE : 1}, 1};
    assert_ok(dimensions == 2
                  ? karst_noise_grid_2d(noise, NULL, &region, KARST_SIMD_BEST, values, NULL)
                  : karst_noise_grid_3d(noise, &region, KARST_SIMD_BEST, values, NULL));
    return values;
}

static karst_noise one_octave(float frequency) {
    karst_noise noise = karst_noise_defaults();
    noise.octaves = 1;
    noise.frequency = frequency;
    return noise;
}

// The correlation of `a` with `b` moved by `shift` samples.
static double correlation(const float *a, const float *b, int32_t shift) {
    double products = 0, squares_a = 0, squares_b = 0;
    for (int32_t i = 0; i + shift < AREA; i++) {
        products += a[i] * b[i + shift];
        squares_a += a[i] * a[i];
        squares_b += b[i + shift] * b[i + shift];
    }
    return products / sqrt(squares_a * squares_b);
}

TEST(noise_uses_its_range) {
    for (int32_t kind = 0; kind < 8; kind++) {
        karst_noise noise = one_octave(0.31F);
        noise.octaves = kind & 1 ? 4 : 1;
        noise.fractal = kind & 2 ? KARST_FRACTAL_RIDGED : KARST_FRACTAL_FBM;
        float *values = sheet_of(&noise, kind & 4 ? 3 : 2, 0);
        float lowest = 0, highest = 0;
        int32_t clipped = 0;
        for (int32_t i = 0; i < AREA; i++) {
            lowest = fminf(lowest, values[i]);
            highest = fmaxf(highest, values[i]);
            clipped += fabsf(values[i]) >= 1;
        }
        assert_true(lowest >= -1 && lowest < -0.55F);
        assert_true(highest <= 1 && highest > 0.55F);
        assert_in_range(clipped, 0, 2);
        free(values);
    }
}

TEST(noise_is_smooth_across_cells_and_voxels) {
    const karst_noise noise = one_octave(1);
    const double stride = 0.001;
    const double starts[] = {-5, 5000000, -KARST_COORDINATE_LIMIT, KARST_COORDINATE_LIMIT - 10};
    for (size_t start = 0; start < COUNT_OF(starts) * 2; start++) {
        double values[3] = {0}, travel = 0;
        for (int32_t i = 0; i < 10000; i++) {
            const double p = starts[start / 2] + i * stride;
            values[0] = values[1];
            values[1] = values[2];
            values[2] =
                start % 2 ? karst_noise_3d(&noise, p, p, p) : karst_noise_2d(&noise, NULL, p, p);
            if (i >= 2) {
                // A jump or a kink would show in the second difference.
                assert_true(fabs(values[0] - 2 * values[1] + values[2]) < 60 * stride * stride);
                travel += fabs(values[2] - values[1]);
            }
        }
        assert_true(travel > 3);
    }
}

TEST(detail_is_the_same_far_from_the_origin) {
    const int32_t corners[] = {5000000, -KARST_COORDINATE_LIMIT, KARST_COORDINATE_LIMIT - SIDE};
    const karst_noise noise = one_octave(0.23F);
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        float *near = sheet_of(&noise, dimensions, 0);
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            float *far = sheet_of(&noise, dimensions, corners[i]);
            assert_float_equal(correlation(far, far, 1), correlation(near, near, 1), 0.05);
            assert_float_equal(correlation(far, far, SIDE), correlation(near, near, SIDE), 0.05);
            free(far);
        }
        free(near);
    }
}

TEST(noise_has_no_streaks_and_does_not_repeat) {
    const karst_noise noise = one_octave(0.5F);
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        float *values = sheet_of(&noise, dimensions, -SIDE / 2);
        for (int32_t distance = 4; distance < 40; distance++) {
            const int32_t directions[] = {1, SIDE - 1, SIDE, SIDE + 1};
            for (size_t i = 0; i < COUNT_OF(directions); i++) {
                assert_float_equal(correlation(values, values, distance * directions[i]), 0, 0.03);
            }
        }
        for (int32_t period = 512; period < KARST_COORDINATE_LIMIT; period *= 2) {
            float *moved = sheet_of(&noise, dimensions, period - SIDE / 2);
            assert_float_equal(correlation(values, moved, 0), 0, 0.03);
            free(moved);
        }
        free(values);
    }
}

TEST(seeds_and_octaves_are_unrelated) {
    karst_noise noise = one_octave(0.5F);
    float *first = sheet_of(&noise, 2, 0);
    for (noise.seed = 1; noise.seed < 9; noise.seed++) {
        float *other = sheet_of(&noise, 2, 0);
        assert_float_equal(correlation(first, other, 0), 0, 0.03);
        assert_true(other[0] != 0);
        free(other);
    }
    // Four unrelated octaves of one frequency and weight each make up a quarter of the variance.
    float *four = sheet_of(&(karst_noise){0, KARST_FRACTAL_FBM, 4, 0.5F, 1, 1}, 2, 0);
    assert_float_equal(correlation(first, four, 0), 0.5, 0.1);
    free(four);
    free(first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_uses_its_range),
        cmocka_unit_test(noise_is_smooth_across_cells_and_voxels),
        cmocka_unit_test(detail_is_the_same_far_from_the_origin),
        cmocka_unit_test(noise_has_no_streaks_and_does_not_repeat),
        cmocka_unit_test(seeds_and_octaves_are_unrelated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
