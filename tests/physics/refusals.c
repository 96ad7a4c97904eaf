#include "site.h"

static const double bad_numbers[] = {NAN, INFINITY, -INFINITY, 1e300, -3e9};

// Puts each bad number in each field in turn. The call must fail, say why and change no output.
#define ASSERT_REFUSES(fields, call, output)                                                       \
    for (size_t i = 0; i < COUNT_OF(fields) * COUNT_OF(bad_numbers); i++) {                        \
        double *field = (fields)[i % COUNT_OF(fields)], good = *field;                             \
        *field = bad_numbers[i / COUNT_OF(fields)];                                                \
        unsigned char before[sizeof(output)];                                                      \
        memcpy(before, &(output), sizeof before);                                                  \
        error = (karst_error){0};                                                                  \
        const karst_result result = (call);                                                        \
        assert_true(result == KARST_ERROR_ARGUMENT || result == KARST_ERROR_LIMIT);                \
        assert_true(error.code == result && strlen(error.message) > 10);                           \
        assert_memory_equal(before, &(output), sizeof before);                                     \
        *field = good;                                                                             \
        assert_true((call) >= 0);                                                                  \
    }

#define EACH_OF(v) &(v).x, &(v).y, &(v).z

static int create_site(void **state) {
    static site place;
    place = site_create((site_plan){.block = site_floor});
    *state = &place;
    return 0;
}

static int destroy_site(void **state) {
    site_destroy(*state);
    return 0;
}

static const karst_world *world_of(void **state) {
    return ((const site *)*state)->world;
}

TEST(bad_rays_are_refused) {
    const karst_world *world = world_of(state);
    karst_ray ray = {{0, 5, 0}, {0, -1, 0}, 10, 0};
    karst_hit hit = {0};
    karst_error error;
    double *const fields[] = {EACH_OF(ray.origin), &ray.length};
    ASSERT_REFUSES(fields, karst_raycast(world, &ray, &hit, &error), hit)
    assert_fails(karst_raycast(NULL, &ray, &hit, &error), KARST_ERROR_ARGUMENT, error, "NULL");
    assert_fails(karst_raycast(world, &ray, NULL, &error), KARST_ERROR_ARGUMENT, error, "NULL");
    ray.filter = 32;
    assert_fails(karst_raycast(world, &ray, &hit, &error), KARST_ERROR_ARGUMENT, error, "filter");
    const double directions[] = {0, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        ray.direction.y = directions[i];
        assert_fails(karst_raycast(world, &ray, &hit, &error), KARST_ERROR_ARGUMENT, error,
                     "direction");
    }
}

TEST(bad_boxes_are_refused) {
    const karst_world *world = world_of(state);
    karst_sweep sweep = {karst_bounds_around(vec_up(5), 1), vec_up(-9), 0};
    karst_hit hit = {0};
    karst_error error;
    double *const corners[] = {EACH_OF(sweep.box.min), EACH_OF(sweep.box.max)};
    double *const motion[] = {EACH_OF(sweep.motion)};
    ASSERT_REFUSES(corners, karst_overlap_box(world, sweep.box, 0, &error), hit)
    ASSERT_REFUSES(corners, karst_sweep_box(world, &sweep, &hit, &error), hit)
    ASSERT_REFUSES(motion, karst_sweep_box(world, &sweep, &hit, &error), hit)
    assert_fails(karst_overlap_box(world, karst_bounds_around(vec_up(0), 33), 0, &error),
                 KARST_ERROR_LIMIT, error, "the limit is 64");
    assert_fails(karst_overlap_box(world, karst_bounds_around(vec_up(0), -1), 0, &error),
                 KARST_ERROR_ARGUMENT, error, "size");
    assert_fails(karst_sweep_box(NULL, &sweep, &hit, &error), KARST_ERROR_ARGUMENT, error, "NULL");
}

TEST(bad_characters_are_refused) {
    const karst_world *world = world_of(state);
    karst_character_desc desc = karst_character_defaults();
    karst_character walker = {0};
    karst_intent intent = {0};
    vec from = vec_up(3);
    double depth = 9;
    karst_error error;
    double *const fields[] = {&desc.width,
                              &desc.height,
                              &desc.step_height,
                              &desc.slope_limit,
                              &desc.gravity,
                              &desc.jump_height,
                              &desc.fall_speed,
                              &desc.acceleration,
                              &desc.air_acceleration,
                              EACH_OF(intent.velocity),
                              EACH_OF(walker.position),
                              EACH_OF(walker.velocity),
                              EACH_OF(walker.ground_normal)};
    ASSERT_REFUSES(fields, karst_character_step(world, &desc, &intent, 0.01, &walker, &error),
                   walker)
    double *const place[] = {&desc.width, EACH_OF(from), &depth};
    ASSERT_REFUSES(place, karst_character_place(world, &desc, from, depth, &walker, &error), walker)
    const double times[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        assert_fails(karst_character_step(world, &desc, &intent, times[i], &walker, &error),
                     KARST_ERROR_ARGUMENT, error, "time");
    }
    assert_fails(karst_character_step(world, &desc, NULL, 1, &walker, &error), KARST_ERROR_ARGUMENT,
                 error, "NULL");
    intent.gait = 7;
    assert_fails(karst_character_step(world, &desc, &intent, 1, &walker, &error),
                 KARST_ERROR_ARGUMENT, error, "gait");
}

TEST(a_ground_normal_of_almost_no_length_is_no_floor) {
    const karst_character_desc desc = karst_character_defaults();
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        const karst_intent intent = {.velocity = {4 * sign, 0, 0}};
        karst_character walker = {.ground_normal = {1e-5, 1e-9, 0},
                                  .flags = KARST_CHARACTER_GROUNDED};
        assert_ok(karst_character_step(world_of(state), &desc, &intent, 0.01, &walker, NULL));
        assert_vec(walker.position, 0.003 * sign, 0, 0, 1e-6);
    }
}

TEST(a_character_at_every_limit_stays_valid) {
    const double most = KARST_REACH_LIMIT;
    const karst_character_desc desc = {
        .width = 1, .height = 1, .gravity = most, .fall_speed = most, .air_acceleration = most};
    const karst_intent intent = {.velocity = vec_splat(most)};
    karst_character walker = {
        .position = {KARST_COORDINATE_LIMIT - 9, 9 - KARST_COORDINATE_LIMIT, 0}};
    for (int step = 0; step < 3; step++) {
        assert_ok(karst_character_step(world_of(state), &desc, &intent, 1e300, &walker, NULL));
    }
    assert_true(walker.position.x == KARST_COORDINATE_LIMIT &&
                walker.position.y == -KARST_COORDINATE_LIMIT);
}

TEST(bad_regions_are_refused) {
    const karst_world *world = world_of(state);
    karst_collider_mesher *mesher;
    karst_collider mesh;
    karst_error error;
    assert_fails(karst_collider_mesher_create(NULL, 99, &mesher, &error), KARST_ERROR_ARGUMENT,
                 error, "99");
    assert_ok(karst_collider_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    const struct {
        int32_t min, max;
        karst_result result;
        const char *words;
    } cases[] = {{0, 0, KARST_ERROR_ARGUMENT, "empty"},
                 {0, 257, KARST_ERROR_LIMIT, "256"},
                 {-KARST_COORDINATE_LIMIT, KARST_COORDINATE_LIMIT, KARST_ERROR_LIMIT, "256"},
                 {INT32_MAX - 1, INT32_MAX, KARST_ERROR_ARGUMENT, "between"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const karst_box region = {{cases[i].min, 0, 0}, {cases[i].max, 1, 1}};
        assert_fails(karst_mesh_collider(mesher, world, region, 0, &mesh, &error), cases[i].result,
                     error, cases[i].words);
    }
    karst_collider_mesher_destroy(mesher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_rays_are_refused),
        cmocka_unit_test(bad_boxes_are_refused),
        cmocka_unit_test(bad_characters_are_refused),
        cmocka_unit_test(a_ground_normal_of_almost_no_length_is_no_floor),
        cmocka_unit_test(a_character_at_every_limit_stays_valid),
        cmocka_unit_test(bad_regions_are_refused),
    };
    return cmocka_run_group_tests(tests, create_site, destroy_site);
}
