#include "light/fixture.h"

static karst_glow expected[KARST_LIGHT_VOLUME];

// Holds every instruction set to the twin, and returns whether any cell has lamplight.
static bool check_lamps(void) {
    static const karst_glow dark[KARST_LIGHT_VOLUME];
    scene_finish(&world);
    twin_flood_lamps(twin, &world.input, expected);
    const bool is_lit = memcmp(expected, dark, sizeof dark) != 0;
    FOR_EACH_SIMD(simd) {
        const karst_light light = karst_flood_light(lighters[simd], &world.input);
        assert_int_equal(light.lamps != NULL, is_lit);
        if (light.lamps && memcmp(light.lamps, expected, sizeof expected) != 0) {
            assert_memory_equal(light.lamps, expected, sizeof expected);
        }
    }
    return is_lit;
}

static karst_glow glow_at(int32_t x, int32_t y, int32_t z) {
    return expected[karst_light_index(x, y, z)];
}

static karst_glow random_glow(uint64_t *seed) {
    return (karst_glow)random_between(seed, 0, 0xFFF);
}

TEST(random_lamps_equal_the_twin) {
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        build_random_scene(&seed);
        const karst_glow common = round % 3 ? 0 : random_glow(&seed);
        for (int32_t count = 1 << round % 11; count > 0; count--) {
            set_lamp(random_cell(&seed, -20, 84), common ? common : random_glow(&seed));
        }
        karst_free_lamp free_lamps[8];
        for (size_t i = 0; i < COUNT_OF(free_lamps); i++) {
            free_lamps[i].cell = random_cell(&seed, -20, 84);
            free_lamps[i].glow = random_glow(&seed);
        }
        world.input.free_lamps = free_lamps;
        world.input.free_lamp_count = round % 2 ? COUNT_OF(free_lamps) : 0;
        const karst_box map = {random_cell(&seed, -30, 20), random_cell(&seed, 40, 100)};
        world.input.map = round % 4 ? NULL : &map;
        check_lamps();
    }
}

TEST(a_lake_of_lamps_equals_the_twin) {
    uint64_t seed = 2;
    scene_reset(&world, AIR);
    const karst_box lake = {{-20, 20, -20}, {84, 26, 84}};
    scene_fill(&world, lake, ROCK);
    FOR_EACH_IN_BOX (cell, lake) {
        set_lamp(cell, cell.y % 2 ? random_glow(&seed) & 0xF77 : KARST_GLOW(15, 9, 2));
    }
    assert_true(check_lamps());
}

TEST(rows_of_like_and_unlike_lamps_with_gaps_equal_the_twin) {
    uint64_t seed = 3;
    for (int round = 0; round < 12; round++) {
        build_random_scene(&seed);
        for (int row = 0; row < 40; row++) {
            const karst_glow glow = random_glow(&seed);
            const int32_t widest_gap = random_between(&seed, 1, row % 4 ? 50 : 6);
            for (karst_int3 cell = random_cell(&seed, -30, 84); cell.x < 90;
                 cell.x += random_between(&seed, 1, widest_gap)) {
                set_lamp(cell, row % 8 ? glow : random_glow(&seed));
            }
        }
        const karst_box map = {random_cell(&seed, -30, 20), random_cell(&seed, 40, 100)};
        world.input.map = round % 2 ? NULL : &map;
        assert_true(check_lamps());
    }
}

TEST(each_colour_loses_one_a_step_and_the_highest_wins) {
    scene_reset(&world, AIR);
    scene_set(&world, (karst_int3){10, 10, 10}, ROCK);
    set_lamp((karst_int3){10, 10, 10}, KARST_GLOW(15, 4, 0));
    set_lamp((karst_int3){16, 10, 10}, KARST_GLOW(0, 6, 12));
    check_lamps();
    assert_int_equal(glow_at(10, 10, 10), KARST_GLOW(15, 4, 0));
    assert_int_equal(glow_at(11, 10, 10), KARST_GLOW(14, 3, 7));
    assert_int_equal(glow_at(14, 11, 10), KARST_GLOW(10, 3, 9));
}

TEST(lamplight_goes_14_steps_and_not_15) {
    for (int32_t side = 0; side < 6; side++) {
        for (int32_t steps = 14; steps <= 15; steps++) {
            int32_t at[3] = {31, 32, 33};
            at[side / 2] = side % 2 ? SIZE + steps : -1 - steps;
            scene_reset(&world, AIR);
            set_lamp((karst_int3){at[0], at[1], at[2]}, KARST_GLOW(0, 0, 15));
            assert_int_equal(check_lamps(), steps == 14);
        }
    }
}

TEST(a_lamp_behind_a_wall_needs_no_array) {
    scene_reset(&world, AIR);
    fill_layer(-3, -1, ROCK);
    set_lamp((karst_int3){5, -4, 5}, 0xFFF);
    assert_false(check_lamps());
}

TEST(a_free_lamp_is_dark_in_a_wall_and_outside_the_map) {
    static const karst_box map = {{0, 0, 0}, {20, 20, 20}};
    static const karst_free_lamp lamps[] = {{{5, 5, 5}, 0xFFF},
                                            {{20, 5, 5}, 0xFFF},
                                            {{INT32_MIN, INT32_MAX, 0}, 0xFFF},
                                            {{6, 5, 5}, 0x00F}};
    scene_reset(&world, AIR);
    scene_set(&world, lamps[0].cell, ROCK);
    world.input.map = &map;
    world.input.free_lamps = lamps;
    world.input.free_lamp_count = 3;
    assert_false(check_lamps());
    world.input.free_lamp_count = 4;
    assert_true(check_lamps());
    assert_int_equal(glow_at(4, 5, 5), 11);
}

TEST(lamps_are_found_in_order_and_counted_beyond_the_room) {
    static karst_block blocks[KARST_CHUNK_VOLUME];
    static karst_lamp listed[KARST_CHUNK_VOLUME], found[KARST_CHUNK_VOLUME];
    static karst_block_table table = {.count = 200};
    uint64_t seed = 3;
    for (int round = 0; round < 6; round++) {
        table.types[round < 2 ? round + 1 : random_between(&seed, 1, 199)].glow =
            random_glow(&seed);
        table.types[220].glow = 0xFFF;
        uint32_t count = 0;
        for (uint32_t i = 0; i < KARST_CHUNK_VOLUME; i++) {
            blocks[i] = (karst_block)random_bits(&seed);
            if (blocks[i] < table.count && table.types[blocks[i]].glow) {
                listed[count++] = i * 4096 + table.types[blocks[i]].glow;
            }
        }
        FOR_EACH_SIMD(simd) {
            const uint32_t room = round % 2 ? count / 2 : count;
            memset(found, 0, sizeof found);
            assert_int_equal(karst_find_lamps(blocks, &table, found, room, simd), count);
            assert_memory_equal(found, listed, room * sizeof *found);
            assert_int_equal(found[room], 0);
            assert_int_equal(karst_find_lamps(blocks, &table, NULL, 0, simd), count);
        }
    }
    assert_int_equal(karst_find_lamps(NULL, &table, found, 1, KARST_SIMD_BEST), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_lamps_equal_the_twin),
        cmocka_unit_test(a_lake_of_lamps_equals_the_twin),
        cmocka_unit_test(rows_of_like_and_unlike_lamps_with_gaps_equal_the_twin),
        cmocka_unit_test(each_colour_loses_one_a_step_and_the_highest_wins),
        cmocka_unit_test(lamplight_goes_14_steps_and_not_15),
        cmocka_unit_test(a_lamp_behind_a_wall_needs_no_array),
        cmocka_unit_test(a_free_lamp_is_dark_in_a_wall_and_outside_the_map),
        cmocka_unit_test(lamps_are_found_in_order_and_counted_beyond_the_room),
    };
    return cmocka_run_group_tests(tests, create_lighters, destroy_lighters);
}
