#include "light/fixture.h"
#include "support/allocator.h"
#include "support/test.h"

enum { ARRAY = -1 };

static uint8_t expected[KARST_LIGHT_VOLUME];

static bool stops_light(int32_t x, int32_t y, int32_t z) {
    const karst_bits *bits = world.input.stops_light[karst_neighbour_index(x >> 6, y >> 6, z >> 6)];
    return bits && bits->rows[y & 63][z & 63] >> (x & 63) & 1;
}

// The uniform level that the expected values amount to, or ARRAY.
static int expected_form(void) {
    bool all_dark = true;
    bool all_sunlit = true;
    const uint8_t *level = expected;
    for (int32_t y = -1; y <= SIZE; y++) {
        for (int32_t z = -1; z <= SIZE; z++) {
            for (int32_t x = -1; x <= SIZE; x++, level++) {
                all_dark &= *level == 0;
                all_sunlit = all_sunlit && (*level >= KARST_FULL_SUN || stops_light(x, y, z));
            }
        }
    }
    return all_dark ? 0 : all_sunlit ? KARST_FULL_SUN : ARRAY;
}

static void check_expansion(uint32_t uniform_sun, karst_simd simd) {
    static uint8_t expanded[KARST_LIGHT_VOLUME];
    memset(expanded, 1, sizeof expanded);
    karst_expand_sun(&world.input, uniform_sun, expanded, simd);
    const karst_box cells = {{-1, -1, -1}, {SIZE + 1, SIZE + 1, SIZE + 1}};
    FOR_EACH_IN_BOX (at, cells) {
        const int32_t i = karst_light_index(at.x, at.y, at.z);
        const uint8_t level = stops_light(at.x, at.y, at.z) ? 0 : (uint8_t)uniform_sun;
        if (expanded[i] != (expected[i] == KARST_LIGHT_OUTSIDE ? expected[i] : level)) {
            fail_msg("cell (%d, %d, %d) is %d", at.x, at.y, at.z, expanded[i]);
        }
    }
}

// Holds every instruction set to the twin, and returns the form that the light took.
static int check_input(void) {
    twin_flood_sun(twin, &world.input, expected);
    const int form = expected_form();
    FOR_EACH_SIMD(simd) {
        const karst_light light = karst_flood_light(lighters[simd], &world.input);
        assert_int_equal(light.sun ? ARRAY : (int)light.uniform_sun, form);
        if (light.sun && memcmp(light.sun, expected, sizeof expected) != 0) {
            assert_memory_equal(light.sun, expected, sizeof expected);
        }
        if (!light.sun) {
            check_expansion(light.uniform_sun, simd);
        }
    }
    return form;
}

static int check_scene(void) {
    scene_finish(&world);
    return check_input();
}

static int level_at(karst_int3 cell) {
    return expected[karst_light_index(cell.x, cell.y, cell.z)];
}

TEST(random_scenes_equal_the_twin) {
    uint64_t seed = 1;
    for (int round = 0; round < 80; round++) {
        build_random_scene(&seed);
        check_scene();
    }
}

TEST(a_map_may_end_anywhere) {
    uint64_t seed = 2;
    for (int round = 0; round < 30; round++) {
        build_random_scene(&seed);
        scene_finish(&world);
        for (int cut = 0; cut < 5; cut++) {
            const karst_box map = {random_cell(&seed, -40, cut ? 3 : 70),
                                   random_cell(&seed, cut ? 60 : -5, 100)};
            world.input.map = &map;
            check_input();
        }
    }
}

TEST(no_light_comes_from_outside_the_map) {
    scene_reset(&world, AIR);
    scene_fill(&world, (karst_box){{0, 10, 0}, {20, 11, 20}}, ROCK);
    static const karst_box map = {{0, 0, 0}, {20, 20, 20}};
    world.input.map = &map;
    assert_int_equal(check_scene(), ARRAY);
    assert_int_equal(level_at((karst_int3){0, 9, 0}), 0);
    assert_int_equal(level_at((karst_int3){0, 11, 0}), KARST_FULL_SUN);
    assert_int_equal(level_at((karst_int3){-1, 9, 0}), KARST_LIGHT_OUTSIDE);
}

TEST(light_is_the_same_at_the_limits_of_the_world) {
    static uint8_t at_home[KARST_LIGHT_VOLUME];
    static const karst_box everything = {{INT32_MIN, INT32_MIN, INT32_MIN},
                                         {INT32_MAX, INT32_MAX, INT32_MAX}};
    const int32_t origins[] = {-KARST_COORDINATE_LIMIT + SIZE, KARST_COORDINATE_LIMIT - 2 * SIZE};
    scene_reset(&world, AIR);
    scene_fill(&world, (karst_box){{-9, 40, 5}, {70, 42, 80}}, ROCK);
    assert_int_equal(check_scene(), ARRAY);
    memcpy(at_home, expected, sizeof at_home);
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        world.input.origin = (karst_int3){origins[i], origins[i], origins[!i]};
        world.input.map = &everything;
        check_scene();
        assert_memory_equal(expected, at_home, sizeof at_home);
    }
}

// Digs a corridor of `steps` from `end` to the foot of a shaft, moving along the axes of `heading`
// in random turn.
static void dig_corridor(karst_int3 end, karst_int3 heading, int steps, uint64_t *seed) {
    const karst_int3 moves[] = {{heading.x, 0, 0}, {0, heading.y, 0}, {0, 0, heading.z}};
    karst_int3 cell = end;
    scene_set(&world, cell, AIR);
    while (steps > 0) {
        const karst_int3 move = moves[random_between(seed, 0, 2)];
        if (move.x || move.y || move.z) {
            cell = sum(cell, move);
            scene_set(&world, cell, LEAVES);
            steps--;
        }
    }
    scene_fill(&world, (karst_box){cell, {cell.x + 1, FAR, cell.z + 1}}, AIR);
    scene_set(&world, end, LEAVES);
}

TEST(light_goes_14_steps_and_not_15_across_every_face_edge_and_corner) {
    uint64_t seed = 3;
    for (int32_t side = 0; side < KARST_NEIGHBOURHOOD; side++) {
        const karst_int3 out = {side % 3 - 1, side / 9 - 1, side / 3 % 3 - 1};
        if (side == KARST_NEIGHBOURHOOD_CENTRE || (out.y < 0 && !out.x && !out.z)) {
            continue; // A shaft to a cell straight below would pass through the corridor.
        }
        for (int round = 0; round < 4; round++) {
            const int steps = 14 + round % 2;
            const int32_t depth = round < 2 ? -1 : 2; // In the outermost cell, or inside the chunk.
            const int32_t places[] = {depth, random_between(&seed, 0, SIZE - 1), SIZE - 1 - depth};
            const karst_int3 end = {places[out.x + 1], places[out.y + 1], places[out.z + 1]};
            scene_reset(&world, ROCK);
            dig_corridor(end, out, steps, &seed);
            check_scene();
            if (out.y >= 0) { // Otherwise the shaft may pass beside the corridor.
                assert_int_equal(level_at(end), KARST_FULL_SUN - steps);
            }
        }
    }
}

TEST(light_climbs_into_the_chunk_from_below) {
    for (int32_t depth = 11; depth <= 14; depth++) {
        scene_reset(&world, ROCK);
        const int32_t foot = -1 - depth;
        scene_fill(&world, (karst_box){{5, foot, 9}, {6, FAR, 10}}, AIR);
        scene_fill(&world, (karst_box){{5, foot, 9}, {8, foot + 1, 10}}, AIR);
        scene_fill(&world, (karst_box){{7, foot, 9}, {8, 3, 10}}, AIR);
        check_scene();
        assert_int_equal(level_at((karst_int3){7, -1, 9}), depth < 13 ? 13 - depth : 0);
    }
}

TEST(checkerboards_and_white_noise_equal_the_twin) {
    uint64_t seed = 4;
    for (int round = 0; round < 6; round++) {
        scene_reset(&world, AIR);
        for (int i = 0; i < 2 * 9 * KARST_CHUNK_AREA; i++) {
            const int chunk = i / KARST_CHUNK_AREA;
            const int y = i / SIZE % SIZE;
            const int z = i % SIZE;
            const uint64_t checks = UINT64_C(0x5555555555555555) << ((y * round + z) & 1);
            const uint64_t noise = random_bits(&seed);
            const uint64_t row = round < 2 ? checks : round < 4 ? noise : noise & noise >> 7;
            world.stops_light[chunk].rows[y][z] = world.shadows[chunk].rows[y][z] = row;
        }
        assert_int_equal(check_scene(), round == 0 ? KARST_FULL_SUN : ARRAY);
    }
}

TEST(a_wide_roof_is_dark_under_its_middle) {
    scene_reset(&world, AIR);
    scene_fill(&world, (karst_box){{0, 120, 0}, {SIZE, 121, SIZE}}, ROCK);
    assert_int_equal(check_scene(), ARRAY);
    for (int32_t x = -1; x < 32; x++) {
        assert_int_equal(level_at((karst_int3){x, 0, 32}), x < 14 ? 14 - x : 0);
    }
    scene_fill(&world, (karst_box){{-14, 120, -15}, {79, 121, 79}}, ROCK);
    assert_int_equal(check_scene(), ARRAY);
    scene_fill(&world, (karst_box){{-15, 120, -15}, {79, 121, 79}}, ROCK);
    assert_int_equal(check_scene(), 0);
}

TEST(leaves_dim_the_sun_by_one_a_step) {
    for (int32_t top = 0; top <= 81; top += top < 62 ? 31 : 1) {
        scene_reset(&world, AIR);
        fill_layer(top - 1, top, LEAVES);
        assert_int_equal(check_scene(), top <= 78 ? ARRAY : 0);
        const int32_t y = top > SIZE ? SIZE : top - 1;
        assert_int_equal(level_at((karst_int3){3, y, 3}), top <= 78 ? 15 - (top - y) : 0);
    }
}

TEST(sky_and_bedrock_need_no_array) {
    scene_reset(&world, AIR);
    assert_int_equal(check_scene(), KARST_FULL_SUN);
    fill_layer(-FAR, SIZE, ROCK);
    assert_int_equal(check_scene(), KARST_FULL_SUN);
    fill_layer(-FAR, SIZE + 1, ROCK);
    assert_int_equal(check_scene(), 0);
    scene_reset(&world, ROCK);
    scene_fill(&world, (karst_box){{5, 5, 5}, {30, 30, 30}}, AIR);
    assert_int_equal(check_scene(), 0);
}

TEST(a_hillside_needs_an_array_only_with_a_hollow_in_or_beside_the_chunk) {
    uint64_t seed = 5;
    scene_reset(&world, AIR);
    for (int32_t z = -20; z < 84; z++) {
        for (int32_t x = -20; x < 84; x++) {
            const int32_t height = random_between(&seed, 0, 3) ? random_between(&seed, -5, 70) : 70;
            scene_fill(&world, (karst_box){{x, -FAR, z}, {x + 1, height, z + 1}}, ROCK);
        }
    }
    assert_int_equal(check_scene(), KARST_FULL_SUN);
    const int32_t places[] = {-2, -1, 30, SIZE, SIZE + 1};
    for (int i = 0; i < 125; i++) {
        const karst_int3 cell = {places[i % 5], places[i / 5 % 5], places[i / 25]};
        const karst_box column = {{cell.x, -FAR, cell.z}, {cell.x + 1, 70, cell.z + 1}};
        scene_fill(&world, column, ROCK);
        scene_set(&world, cell, AIR);
        const bool is_near = i % 5 % 4 && i / 5 % 5 % 4 && i / 25 % 4;
        assert_int_equal(check_scene(), is_near ? ARRAY : KARST_FULL_SUN);
        scene_set(&world, cell, ROCK);
    }
}

TEST(the_sky_overrules_blocks_that_it_does_not_know_of) {
    uint64_t seed = 6;
    for (int round = 0; round < 10; round++) {
        build_random_scene(&seed);
        scene_finish(&world);
        world.input.skies[round / 3 % 3][round % 3] = NULL;
        check_input();
    }
}

TEST(the_twins_other_forms_equal_a_map_of_one_chunk) {
    static const karst_box chunk = {{0, 0, 0}, {SIZE, SIZE, SIZE}};
    static uint8_t stops[KARST_CHUNK_VOLUME], alone[KARST_CHUNK_VOLUME], boxed[KARST_CHUNK_VOLUME];
    scene_reset(&world, AIR);
    fill_layer(-FAR, 3, ROCK);
    scene_fill(&world, (karst_box){{-9, 40, 5}, {50, 42, 80}}, ROCK);
    world.input.map = &chunk;
    assert_int_equal(check_scene(), ARRAY);
    twin_flood_sun_alone(twin, &world.input, alone);
    for (int32_t i = 0; i < KARST_CHUNK_VOLUME; i++) {
        const karst_int3 cell = {i % SIZE, i / KARST_CHUNK_AREA, i / SIZE % SIZE};
        stops[i] = stops_light(cell.x, cell.y, cell.z);
        assert_int_equal(alone[i], level_at(cell));
    }
    twin_flood_box(twin, chunk.max, stops, (const int32_t *)world.skies[1][1].heights, boxed);
    assert_memory_equal(boxed, alone, sizeof alone);
}

TEST(a_lighter_reports_what_it_cannot_be_made_with) {
    allocation_log log = {.failing_call = 1};
    karst_allocator allocator = logging_allocator(&log);
    karst_lighter *lighter = lighters[KARST_SIMD_BASELINE];
    karst_error error;
    assert_fails(karst_lighter_create(&allocator, KARST_SIMD_BEST, &lighter, &error),
                 KARST_ERROR_MEMORY, error, "memory");
    assert_null(lighter);
    assert_fails(karst_lighter_create(NULL, 9, &lighter, &error), KARST_ERROR_ARGUMENT, error, "9");
    assert_fails(karst_lighter_create(NULL, KARST_SIMD_BEST, NULL, &error), KARST_ERROR_ARGUMENT,
                 error, "lighter");
    allocator.release = NULL;
    assert_fails(karst_lighter_create(&allocator, KARST_SIMD_BEST, &lighter, &error),
                 KARST_ERROR_ARGUMENT, error, "allocator");
}

TEST(a_lighter_allocates_once_and_gives_it_back) {
    allocation_log log = {0};
    const karst_allocator allocator = logging_allocator(&log);
    karst_lighter *lighter;
    assert_ok(karst_lighter_create(&allocator, KARST_SIMD_BEST, &lighter, NULL));
    scene_reset(&world, AIR);
    fill_layer(30, 31, LEAVES);
    scene_finish(&world);
    assert_non_null(karst_flood_light(lighter, &world.input).sun);
    assert_null(karst_flood_light(lighter, NULL).sun);
    assert_int_equal(log.calls, 1);
    assert_in_range(log.bytes, KARST_LIGHT_VOLUME, 2000000);
    karst_lighter_destroy(lighter);
    assert_int_equal(log.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_equal_the_twin),
        cmocka_unit_test(a_map_may_end_anywhere),
        cmocka_unit_test(no_light_comes_from_outside_the_map),
        cmocka_unit_test(light_is_the_same_at_the_limits_of_the_world),
        cmocka_unit_test(light_goes_14_steps_and_not_15_across_every_face_edge_and_corner),
        cmocka_unit_test(light_climbs_into_the_chunk_from_below),
        cmocka_unit_test(checkerboards_and_white_noise_equal_the_twin),
        cmocka_unit_test(a_wide_roof_is_dark_under_its_middle),
        cmocka_unit_test(leaves_dim_the_sun_by_one_a_step),
        cmocka_unit_test(sky_and_bedrock_need_no_array),
        cmocka_unit_test(a_hillside_needs_an_array_only_with_a_hollow_in_or_beside_the_chunk),
        cmocka_unit_test(the_sky_overrules_blocks_that_it_does_not_know_of),
        cmocka_unit_test(the_twins_other_forms_equal_a_map_of_one_chunk),
        cmocka_unit_test(a_lighter_reports_what_it_cannot_be_made_with),
        cmocka_unit_test(a_lighter_allocates_once_and_gives_it_back),
    };
    return cmocka_run_group_tests(tests, create_lighters, destroy_lighters);
}
