#include "karst/shading.h"
#include "support/test.h"

#include <math.h>

static float red_of(float sun, float lamp, float daylight, float openness) {
    return karst_shade((karst_light_sample){sun, {lamp}}, daylight, openness).colours[KARST_RED];
}

TEST(brightness_follows_the_cosine_curve_and_the_sun) {
    for (uint32_t occlusion = 0; occlusion < 4; occlusion++) {
        const float curve = 1 - cosf((1 - (float)occlusion / 5) * 1.5707963F);
        assert_float_equal(karst_openness(occlusion, 1), curve, 1e-5);
        assert_float_equal(karst_openness(occlusion, 0.5F), (1 + curve) / 2, 1e-5);
        assert_true(karst_openness(occlusion, 0) == 1);
    }
    for (uint32_t sun = 0; sun <= KARST_FULL_SUN; sun++) {
        assert_float_equal(red_of((float)sun, 0, 1, 1), powf(0.75F, (float)(15 - sun)), 1e-5);
    }
    assert_true(karst_openness(9, 7) == karst_openness(3, 1));
    assert_true(karst_openness(3, NAN) == 1);
}

static double stated_formula(double sun, double lamp, double daylight, double openness) {
    const double dark = pow(0.75, 15);
    const double day = dark + daylight * (pow(0.75, 15 - sun) - dark);
    return openness * (day + pow(lamp / 15, 2) * (1 - day));
}

TEST(each_colour_follows_the_stated_formula) {
    uint64_t seed = 1;
    for (int round = 0; round < 1000; round++) {
        karst_light_sample light = {.sun = (float)random_between(&seed, 0, KARST_FULL_SUN)};
        for (int colour = 0; colour < KARST_COLOUR_COUNT; colour++) {
            light.lamps[colour] = (float)random_between(&seed, 0, 150) / 10;
        }
        const float daylight = (float)random_between(&seed, 0, 10) / 10;
        const float openness = (float)random_between(&seed, 0, 10) / 10;
        const karst_brightness found = karst_shade(light, daylight, openness);
        for (int colour = 0; colour < KARST_COLOUR_COUNT; colour++) {
            assert_float_equal(found.colours[colour],
                               stated_formula(light.sun, light.lamps[colour], daylight, openness),
                               1e-5);
        }
    }
}

TEST(sun_is_blended_between_levels_and_lamps_add_nothing_to_a_full_one) {
    assert_float_equal(red_of(14.5F, 0, 1, 1), 0.875, 1e-6);
    assert_true(red_of(15, 11, 1, 1) == 1);
}

TEST(arguments_out_of_range_are_clamped) {
    assert_true(red_of(INFINITY, 0, 9, 9) == 1);
    assert_true(red_of(0, 99, 0, 1) == 1);
    assert_true(red_of(NAN, NAN, 1, 1) == red_of(0, 0, 1, 1));
    assert_true(red_of(15, -3, NAN, 1) == red_of(0, 0, 1, 1));
    assert_true(red_of(15, 15, 1, NAN) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brightness_follows_the_cosine_curve_and_the_sun),
        cmocka_unit_test(each_colour_follows_the_stated_formula),
        cmocka_unit_test(sun_is_blended_between_levels_and_lamps_add_nothing_to_a_full_one),
        cmocka_unit_test(arguments_out_of_range_are_clamped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
