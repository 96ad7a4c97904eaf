// How a character handles, at any frame rate.
#include "site.h"

static const int rates[] = {20, 60, 240};

#define FOR_EACH_RATE(rate)                                                                        \
    for (const int *(rate) = rates; (rate) < rates + COUNT_OF(rates); (rate)++)

typedef struct trip {
    karst_character end;
    uint32_t always, ever; // Flags.
    double highest, stepped;
} trip;

static trip travel_as(const site *place, const karst_character_desc *desc, karst_character walker,
                      karst_intent intent, double seconds, int rate) {
    trip way = {.always = UINT32_MAX, .highest = -INFINITY};
    for (long frame = 0; frame < lround(seconds * rate); frame++) {
        assert_ok(karst_character_step(place->world, desc, &intent, 1.0 / rate, &walker, NULL));
        intent.jump = 0;
        way.always &= walker.flags;
        way.ever |= walker.flags;
        way.highest = greater(way.highest, walker.position.y);
        way.stepped += walker.stepped;
    }
    way.end = walker;
    return way;
}

static karst_character placed(const site *place, vec from) {
    const karst_character_desc desc = karst_character_defaults();
    karst_character walker;
    assert_int_equal(karst_character_place(place->world, &desc, from, 40, &walker, NULL),
                     KARST_HIT);
    return walker;
}

static trip travel(const site *place, vec from, karst_intent intent, double seconds, int rate) {
    const karst_character_desc desc = karst_character_defaults();
    return travel_as(place, &desc, placed(place, from), intent, seconds, rate);
}

static karst_intent walking(double x, double z) {
    return (karst_intent){.velocity = {x, 0, z}};
}

TEST(a_jump_is_as_high_and_as_long_at_any_frame_rate) {
    const site_plan floors[] = {{.block = site_floor}, {.ground = site_plain}};
    karst_character_desc desc = karst_character_defaults();
    desc.gravity = 20;
    desc.jump_height = 1.6; // Reached after 0.4 s, which is a frame at each rate.
    for (size_t i = 0; i < COUNT_OF(floors); i++) {
        site place = site_create(floors[i]);
        const karst_character start = placed(&place, vec_up(3));
        FOR_EACH_RATE(rate) {
            const karst_intent leap = {{6, 0, 0}, .jump = 1};
            trip way = travel_as(&place, &desc, start, leap, 0.8, *rate);
            assert_near(way.highest - start.position.y, 1.6, 1e-4);
            assert_vec(way.end.position, 3.6, start.position.y, 0, 1e-4);

            way = travel_as(&place, &desc, way.end, walking(0, 0), 0.5, *rate);
            assert_vec(way.end.position, 3.9, start.position.y, 0, 0.03);
            assert_int_equal(way.end.flags, KARST_CHARACTER_GROUNDED);
        }
        site_destroy(&place);
    }
}

static karst_block corridor(karst_int3 voxel) {
    return voxel.z == 2 || voxel.y == 2 ? KARST_BRICK : site_floor(voxel);
}

static double slanted_wall(vec point) {
    return lesser(point.y, (point.x - point.z + 3) / 2);
}

TEST(a_character_slides_along_walls_without_snagging) {
    site blocks = site_create((site_plan){.block = corridor});
    site ground = site_create((site_plan){.ground = slanted_wall});
    FOR_EACH_RATE(rate) {
        trip way = travel(&blocks, (vec){-10, 0, 1.7}, walking(5, 3), 4, *rate);
        assert_vec(way.end.position, 9.69, 0, 1.7, 0.04);
        assert_vec(way.end.velocity, 5, 0, 0, 1e-6);
        assert_true(way.always & KARST_CHARACTER_GROUNDED && way.ever & KARST_CHARACTER_BLOCKED);

        way = travel(&ground, (vec){-8, 1, -8}, walking(0, 6), 4, *rate);
        assert_vec(way.end.velocity, 3, 0, 3, 1e-3);
        assert_near(way.end.position.x + way.end.position.z, 7.7, 0.05);
        assert_true(way.always & KARST_CHARACTER_GROUNDED && way.highest < 0.51);
    }
    site_destroy(&blocks);
    site_destroy(&ground);
}

// Up four steps of 1, then a wall of 2.
static karst_block stairs(karst_int3 voxel) {
    const int32_t height = voxel.x < 0 ? 0 : voxel.x < 4 ? voxel.x + 1 : voxel.x < 8 ? 4 : 6;
    return voxel.y < height ? KARST_STONE : KARST_AIR;
}

TEST(a_character_steps_up_and_down_ledges_but_no_higher_than_its_setting) {
    site place = site_create((site_plan){.block = stairs});
    karst_character_desc stiff = karst_character_defaults();
    stiff.step_height = 0.9;
    FOR_EACH_RATE(rate) {
        trip way = travel(&place, (vec){-3, 9, 0}, walking(4, 0), 2, *rate);
        assert_vec(way.end.position, -3 + 8 - 16.0 / 120, 4, 0, 2e-3);
        assert_near(way.stepped, 4, 1e-2);
        assert_true(way.always & KARST_CHARACTER_GROUNDED && !(way.ever & KARST_CHARACTER_BLOCKED));

        assert_vec(travel(&place, (vec){5, 9, 0}, walking(4, 0), 2, *rate).end.position, 7.7, 4, 0,
                   2e-3);

        way = travel(&place, (vec){5, 9, 0}, walking(-4, 0), 2, *rate);
        assert_near(way.stepped, -4, 1e-2);
        assert_true(way.always & KARST_CHARACTER_GROUNDED);

        way = travel_as(&place, &stiff, placed(&place, (vec){-3, 9, 0}), walking(4, 0), 2, *rate);
        assert_vec(way.end.position, -0.3, 0, 0, 2e-3);
    }
    site_destroy(&place);
}

// A rise of 0.9 between one sample and the next.
static double kerb(vec point) {
    return point.x < 0 ? point.y : point.y - 0.9;
}

TEST(a_character_gets_over_a_rounded_ledge_of_ground) {
    site place = site_create((site_plan){.ground = kerb});
    karst_character_desc desc = karst_character_defaults();
    desc.slope_limit = 0.5;
    FOR_EACH_RATE(rate) {
        const trip way =
            travel_as(&place, &desc, placed(&place, (vec){-3, 9, 0}), walking(3, 0), 2, *rate);
        assert_vec(way.end.position, 3 - 9.0 / 120, 0.9, 0, 0.05);
    }
    site_destroy(&place);
}

static double gentle(vec point) {
    return (point.y - 0.7 * point.x - 0.4 * point.z) / 1.3;
}

static double steep(vec point) {
    return lesser(point.y + 8, (point.y - 1.5 * point.x - 0.3 * point.z) / 1.8);
}

static double gully(vec point) {
    return (point.y - 2 * fabs(point.x - 0.5) - 0.2 * point.z) / 2.2;
}

TEST(a_character_stands_still_on_a_gentle_slope_and_keeps_to_it) {
    site place = site_create((site_plan){.ground = gentle});
    const vec from = {0.3, 9, 0.1}, start = placed(&place, from).position;
    FOR_EACH_RATE(rate) {
        trip way = travel(&place, from, walking(0, 0), 5, *rate);
        assert_vec(way.end.position, start.x, start.y, start.z, 1e-6);
        for (int speed = -12; speed <= 12; speed += 24) {
            way = travel(&place, from, walking(speed, 0), 1, *rate);
            assert_near(way.end.position.x, start.x + speed * 0.9, 0.02);
            assert_near(way.stepped, 0, 0);
            assert_true(way.always == KARST_CHARACTER_GROUNDED && way.ever == way.always);
        }
    }
    site_destroy(&place);
}

TEST(a_character_slides_off_a_steep_slope_and_cannot_climb_it) {
    site place = site_create((site_plan){.ground = steep});
    const karst_character_desc desc = karst_character_defaults();
    assert_int_equal(placed(&place, vec_up(9)).flags, KARST_CHARACTER_SLIDING);
    FOR_EACH_RATE(rate) {
        trip way = travel(&place, vec_up(9), walking(6, 0), 0.5, *rate);
        assert_true(way.always & KARST_CHARACTER_SLIDING);
        assert_near(way.end.position.y, 0.54 - 2.45, 0.15);

        way = travel_as(&place, &desc, way.end, walking(0, 0), 2, *rate);
        assert_int_equal(way.end.flags, KARST_CHARACTER_GROUNDED);
        way = travel_as(&place, &desc, way.end, walking(6, 1.2), 3, *rate);
        assert_true(way.highest < -7 && way.always & KARST_CHARACTER_GROUNDED);
    }
    site_destroy(&place);
}

TEST(a_character_wedged_in_a_gully_stands_and_can_walk_along_it) {
    site place = site_create((site_plan){.ground = gully});
    const karst_character_desc desc = karst_character_defaults();
    FOR_EACH_RATE(rate) {
        trip way = travel(&place, (vec){2, 9, 0}, walking(0, 0), 3, *rate);
        assert_int_equal(way.end.flags, KARST_CHARACTER_GROUNDED);
        const double z = way.end.position.z;
        way = travel_as(&place, &desc, way.end, walking(0, 3), 2, *rate);
        assert_near(way.end.position.z, z + 5.9, 0.3);
    }
    site_destroy(&place);
}

TEST(a_ceiling_ends_a_jump_and_flight_ignores_gravity) {
    site place = site_create((site_plan){.block = corridor});
    FOR_EACH_RATE(rate) {
        trip way = travel(&place, vec_up(0), (karst_intent){.jump = 1}, 0.25, *rate);
        assert_true(way.highest <= 0.201 && way.ever & KARST_CHARACTER_BLOCKED);
        assert_true(way.end.flags & KARST_CHARACTER_GROUNDED);

        way = travel(&place, vec_up(5), (karst_intent){{0, 3, -4}, KARST_GAIT_FLY, 0}, 1, *rate);
        assert_vec(way.end.position, 0, 3 + 3 * (1 - 5.0 / 120), -4 * (1 - 5.0 / 120), 1e-4);
    }
    site_destroy(&place);
}

static karst_character freed(const site *place, vec position, int frames) {
    const karst_character_desc desc = karst_character_defaults();
    const trip way = travel_as(place, &desc, (karst_character){.position = position}, walking(0, 0),
                               frames / 60.0, 60);
    assert_true(way.ever & KARST_CHARACTER_BURIED);
    assert_ok(
        karst_overlap_box(place->world, karst_character_bounds(&desc, way.end.position), 0, NULL));
    return way.end;
}

static double high_level(vec point) {
    return point.y - 12;
}

TEST(a_buried_character_takes_the_nearest_way_out) {
    site place = site_create((site_plan){.block = stairs});
    assert_vec(freed(&place, (vec){-5, -0.4, 0}, 1).position, -5, 0, 0, 0.005);
    assert_vec(freed(&place, (vec){8, 4, 0}, 1).position, 7.7, 4, 0, 0.005);
    site_destroy(&place);

    place = site_create((site_plan){.ground = high_level});
    assert_vec(freed(&place, vec_up(-10), 2).position, 0, 12, 0, 0.02);
    site_destroy(&place);
}

TEST(a_character_is_placed_on_the_highest_floor_with_room) {
    site place = site_create((site_plan){.block = corridor});
    assert_vec(placed(&place, vec_up(30)).position, 0, 3, 0, 0);
    assert_vec(placed(&place, vec_up(2.5)).position, 0, 0, 0, 0);

    const karst_character_desc desc = karst_character_defaults();
    karst_character walker = {.position = {1, 2, 3}};
    assert_ok(karst_character_place(place.world, &desc, vec_up(30), 26, &walker, NULL));
    assert_ok(karst_character_place(place.world, &desc, vec_up(-1), 500, &walker, NULL));
    assert_vec(walker.position, 1, 2, 3, 0);
    site_destroy(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_is_as_high_and_as_long_at_any_frame_rate),
        cmocka_unit_test(a_character_slides_along_walls_without_snagging),
        cmocka_unit_test(a_character_steps_up_and_down_ledges_but_no_higher_than_its_setting),
        cmocka_unit_test(a_character_gets_over_a_rounded_ledge_of_ground),
        cmocka_unit_test(a_character_stands_still_on_a_gentle_slope_and_keeps_to_it),
        cmocka_unit_test(a_character_slides_off_a_steep_slope_and_cannot_climb_it),
        cmocka_unit_test(a_character_wedged_in_a_gully_stands_and_can_walk_along_it),
        cmocka_unit_test(a_ceiling_ends_a_jump_and_flight_ignores_gravity),
        cmocka_unit_test(a_buried_character_takes_the_nearest_way_out),
        cmocka_unit_test(a_character_is_placed_on_the_highest_floor_with_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
