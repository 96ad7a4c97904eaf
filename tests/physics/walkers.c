// Characters that move at random, at any speed, and through terrain that is still loading.
#include "site.h"

static const double frame_times[] = {1.0 / 240, 1.0 / 60, 1.0 / 60, 1.0 / 20, 0.3};

static void change_course(uint64_t *seed, karst_intent *intent, karst_character *walker) {
    const int32_t roll = random_between(seed, 0, 19);
    const vec inward = vec_scale(walker->position, -0.03);
    *intent = (karst_intent){.velocity =
                                 vec_scale(vec_add(random_vec(seed, 1), inward), roll < 3 ? 80 : 7),
                             .gait = roll % 7 == 1 ? KARST_GAIT_FLY : KARST_GAIT_WALK,
                             .jump = roll % 3 == 0};
    if (roll >= 18) {
        walker->velocity = random_vec(seed, roll == 18 ? 100 : 5000);
    }
}

static karst_character placed_at_random(const site *place, vec origin,
                                        const karst_character_desc *desc, uint64_t *seed) {
    karst_character walker;
    vec from;
    do {
        from = vec_add(origin, vec_of(vec_floor(random_vec(seed, 12))));
    } while (karst_character_place(place->world, desc, from, 20, &walker, NULL) != KARST_HIT);
    walker.position = vec_sub(walker.position, origin);
    return walker;
}

// The walker's position is from the origin. Gives a sum that stands for its whole path.
static double roam(const site *place, vec origin, const karst_character_desc *desc, uint64_t seed,
                   int steps) {
    karst_character walker = placed_at_random(place, origin, desc, &seed);
    karst_intent intent;
    double sum = 0;
    int grounded = 0, moving = 0;
    for (int step = 0; step < steps; step++) {
        if (step % 16 == 0) {
            change_course(&seed, &intent, &walker);
        }
        const vec before = walker.position;
        const double seconds = frame_times[random_bits(&seed) % COUNT_OF(frame_times)];
        walker.position = vec_add(walker.position, origin);
        assert_ok(karst_character_step(place->world, desc, &intent, seconds, &walker, NULL));
        walker.position = vec_sub(walker.position, origin);
        assert_false(walker.flags & KARST_CHARACTER_BURIED);
        if (step % 8 == 0) {
            const karst_bounds body = karst_character_bounds(desc, walker.position);
            assert_false(twin_path_meets(
                &place->terrain, bounds_grown(body, vec_splat(-KARST_TOUCH_DEPTH)), vec_splat(0)));
        }
        grounded += (walker.flags & KARST_CHARACTER_GROUNDED) != 0;
        moving += vec_length(vec_sub(walker.position, before)) > seconds;
        sum += walker.position.x + 3 * walker.position.y + 7 * walker.position.z;
        if (vec_reach(walker.position) > SITE_RADIUS + 4) {
            walker = placed_at_random(place, origin, desc, &seed);
        }
    }
    assert_true(grounded > steps / 20 && moving > steps / 2);
    return sum;
}

TEST(a_random_walker_never_ends_up_in_terrain) {
    karst_character_desc descs[] = {karst_character_defaults(), karst_character_defaults(),
                                    karst_character_defaults()};
    descs[1].width = descs[1].height = 0.1;
    descs[2].width = 1;
    descs[2].height = 2;
    descs[2].slope_limit = 4;
    for (const site_plan *plan = rough_sites; plan < rough_sites + ROUGH_SITE_COUNT; plan++) {
        site place = site_create(*plan);
        for (size_t i = 0; i < COUNT_OF(descs); i++) {
            roam(&place, vec_of(plan->origin), &descs[i], i, 4000);
        }
        site_destroy(&place);
    }
}

TEST(movement_is_the_same_bit_for_bit_at_any_coordinate) {
    const karst_int3 origins[] = {
        {0, 0, 0},
        {5000000, 1024, 5000000},
        {KARST_COORDINATE_LIMIT - 8192, 0, 8192 - KARST_COORDINATE_LIMIT}};
    const karst_character_desc desc = karst_character_defaults();
    double sums[COUNT_OF(origins)];
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        site_plan plan = rough_sites[MIXED_SITE];
        plan.origin = origins[i];
        site place = site_create(plan);
        sums[i] = roam(&place, vec_of(plan.origin), &desc, 9, 2000);
        assert_near(sums[i], sums[0], 0);
        site_destroy(&place);
    }
}

static karst_block thin_room(karst_int3 voxel) {
    return vec_reach(vec_of(voxel)) == 6 ? KARST_BRICK : KARST_AIR;
}

// Its samples are barely solid, so its walls are a twentieth of a voxel thick.
static double thin_bubble(vec point) {
    return vec_reach(point) == 6.5 ? -0.1 : 4;
}

TEST(no_speed_gets_through_a_thin_wall) {
    const site_plan rooms[] = {{.block = thin_room}, {.ground = thin_bubble}};
    const karst_character_desc desc = karst_character_defaults();
    uint64_t seed = 5;
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        site place = site_create(rooms[i]);
        karst_character walker = {0};
        for (int step = 0; step < 500; step++) {
            walker.velocity = random_vec(&seed, step % 2 ? KARST_REACH_LIMIT : 300);
            const karst_intent intent = {random_vec(&seed, KARST_REACH_LIMIT), step % 3 == 0, 1};
            assert_ok(karst_character_step(place.world, &desc, &intent, 0.05, &walker, NULL));
            assert_true(vec_reach(walker.position) < 6.5 &&
                        !(walker.flags & KARST_CHARACTER_BURIED));
        }
        site_destroy(&place);
    }
}

static karst_world *endless_hills(uint32_t layer, karst_viewer_id *viewer) {
    karst_terrain_desc hills = karst_hills_defaults();
    hills.layer = layer;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(&hills);
    desc.outputs = 0;
    desc.query_distance = 24;
    desc.threads = 0;
    desc.jobs_per_frame = 1;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    assert_ok(karst_world_add_viewer(world, vec_up(70), viewer, NULL));
    return world;
}

// Plays frames with the viewer following, until the character is past an X and stands. Gives the
// number of frames that it waited for.
static int play(karst_world *world, karst_viewer_id viewer, double speed, double goal,
                karst_character *walker) {
    const karst_character_desc desc = karst_character_defaults();
    const karst_intent intent = {.velocity = {speed, 0, 0}, .jump = 0};
    int waits = 0;
    for (int frame = 0; walker->position.x < goal || !(walker->flags & KARST_CHARACTER_GROUNDED);
         frame++) {
        assert_true(frame < 20000);
        walker->velocity.x = speed;
        const karst_result result = karst_character_step(world, &desc, &intent, 0.1, walker, NULL);
        assert_true(result == KARST_OK || result == KARST_NOT_READY);
        assert_true(walker->position.y >= 0 && !(walker->flags & KARST_CHARACTER_BURIED));
        waits += result == KARST_NOT_READY;
        assert_ok(karst_world_move_viewer(world, viewer, walker->position, NULL));
        assert_ok(karst_world_update(world, NULL));
    }
    return waits;
}

TEST(a_character_waits_for_terrain_and_never_falls_through) {
    for (uint32_t layer = KARST_LAYER_BLOCKS; layer <= KARST_LAYER_GROUND; layer++) {
        karst_viewer_id viewer;
        karst_world *world = endless_hills(layer, &viewer);
        karst_character walker = {.position = vec_up(70), .velocity = vec_up(-5000)};
        assert_true(play(world, viewer, 0, 0, &walker) > 0);
        assert_true(play(world, viewer, 400, 300, &walker) > 0);

        walker = (karst_character){.position = {100000, 70, -100000}};
        assert_true(play(world, viewer, 0, 0, &walker) > 0);
        assert_true(walker.position.y < 64);
        karst_world_destroy(world);
    }
}

TEST(queries_say_when_they_come_to_unknown_terrain) {
    for (uint32_t layer = KARST_LAYER_BLOCKS; layer <= KARST_LAYER_GROUND; layer++) {
        karst_viewer_id viewer;
        karst_world *world = endless_hills(layer, &viewer);
        const karst_character_desc desc = karst_character_defaults();
        karst_character walker = {0};
        karst_ray ray = {{5, 70, 5}, {0, -1, 0}, KARST_REACH_LIMIT, 0};
        karst_sweep sweep = {karst_bounds_around(ray.origin, 1), vec_up(-KARST_REACH_LIMIT), 0};
        karst_hit hit;
        assert_int_equal(karst_raycast(world, &ray, &hit, NULL), KARST_NOT_READY);
        assert_int_equal(karst_sweep_box(world, &sweep, &hit, NULL), KARST_NOT_READY);
        assert_int_equal(karst_overlap_box(world, sweep.box, 0, NULL), KARST_NOT_READY);
        assert_int_equal(karst_character_place(world, &desc, ray.origin, 99, &walker, NULL),
                         KARST_NOT_READY);

        settle_world(world);
        assert_int_equal(karst_raycast(world, &ray, &hit, NULL), KARST_HIT);
        assert_int_equal(karst_sweep_box(world, &sweep, &hit, NULL), KARST_HIT);
        ray.direction = sweep.motion = (vec){1000, 0, 0};
        assert_int_equal(karst_raycast(world, &ray, &hit, NULL), KARST_NOT_READY);
        assert_near(hit.position.x, 64, 0);
        assert_int_equal(karst_sweep_box(world, &sweep, &hit, NULL), KARST_NOT_READY);
        assert_near(hit.position.x, 63, 1e-9);
        karst_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_random_walker_never_ends_up_in_terrain),
        cmocka_unit_test(movement_is_the_same_bit_for_bit_at_any_coordinate),
        cmocka_unit_test(no_speed_gets_through_a_thin_wall),
        cmocka_unit_test(a_character_waits_for_terrain_and_never_falls_through),
        cmocka_unit_test(queries_say_when_they_come_to_unknown_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
