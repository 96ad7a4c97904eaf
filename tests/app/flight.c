// The flying camera of karst play.
#include "play/flight.h"
#include "support/test.h"

static karst_vec3 after_a_second(steering wish, int frames) {
    pose eye = {.facing = {0.7, -0.3}};
    for (int i = 0; i < frames; i++) {
        flight_step(&eye, &wish, 10, 1.0 / frames);
    }
    return eye.position;
}

TEST(the_path_does_not_depend_on_the_frame_rate) {
    const steering wish = {.ahead = 1, .up = 1};
    assert_true(vec3_length(vec3_between(after_a_second(wish, 3), after_a_second(wish, 500))) <
                1e-9);
}

TEST(two_keys_are_no_faster_than_one) {
    assert_float_equal(vec3_length(after_a_second((steering){.ahead = 1}, 60)), 10, 1e-6);
    assert_float_equal(vec3_length(after_a_second((steering){.ahead = 1, .right = 1}, 60)), 10,
                       1e-6);
}

TEST(looking_down_does_not_dive) {
    assert_true(after_a_second((steering){.ahead = 1}, 60).y == 0);
}

TEST(the_view_stops_at_straight_up) {
    pose eye = {0};
    flight_step(&eye, &(steering){.turn = {0, 5}}, 10, 0);
    assert_float_equal(heading_forward(eye.facing).y, 1, 1e-6);
}

TEST(a_small_model_takes_seconds_to_cross) {
    assert_true(flight_speed(4) < 2);
    assert_true(flight_speed(INFINITY) > 10 && flight_speed(INFINITY) < 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_path_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(two_keys_are_no_faster_than_one),
        cmocka_unit_test(looking_down_does_not_dive),
        cmocka_unit_test(the_view_stops_at_straight_up),
        cmocka_unit_test(a_small_model_takes_seconds_to_cross),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
