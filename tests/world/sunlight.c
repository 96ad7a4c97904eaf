// Sunlight where what casts the shadow is far from what is loaded.
#include "world/host.h"
#include "world/scene.h"

enum { N = KARST_CHUNK_SIZE };

TEST(a_high_roof_gives_the_same_light_loaded_upward_downward_or_shuffled) {
    scene roof = {0};
    scene_add(&roof, (karst_box){{-40, 3 * N, -40}, {40, 3 * N + 1, 40}}, KARST_BRICK);
    const int32_t orders[][4] = {{0, 1, 2, 3}, {3, 2, 1, 0}, {2, 0, 3, 1}};
    for (size_t trial = 0; trial < 2 * COUNT_OF(orders); trial++) {
        const karst_world_desc desc = scene_world(&roof, trial % 2);
        const int32_t *order = orders[trial / 2];
        host *game = host_create(&desc, (karst_vec3){0, order[0] * N, 0});
        for (size_t step = 0; step < 4; step++) {
            const int32_t y = order[step] * N;
            host_move(game, (karst_vec3){0, y, 0});
            host_settle(game);
            const int32_t under = y < 3 * N ? y : y - 1;
            for (int32_t x = -45; x < 45; x++) {
                const int32_t steps = x < 0 ? x + 41 : 40 - x;
                assert_int_equal(host_sun(game, x, under, 0),
                                 steps <= 0 ? 15 : (steps >= 15 ? 0 : 15 - steps));
            }
        }
        host_destroy(game);
    }
}

TEST(an_island_with_no_height_bound_shades_the_ground) {
    scene island = {0};
    scene_add(&island, (karst_box){{-20, 1900, -20}, {20, 1910, 20}}, KARST_DIRT);
    for (int from_above = 0; from_above < 2; from_above++) {
        const karst_world_desc desc = scene_world(&island, false);
        host *game = host_create(&desc, (karst_vec3){0, from_above ? 1920 : 0, 0});
        host_settle(game);
        host_move(game, (karst_vec3){0, 0, 0});
        host_settle(game);
        assert_int_equal(host_sun(game, 0, 0, 0), 0);
        assert_int_equal(host_sun(game, 19, 0, 0), 14);
        assert_int_equal(host_sun(game, 20, 0, 0), 15);
        host_destroy(game);
    }
}

TEST(a_shaft_twenty_chunks_deep_is_sunlit_when_open_and_dark_when_capped) {
    for (int trial = 0; trial < 4; trial++) {
        const bool capped = trial / 2;
        scene shaft = {0};
        scene_add(&shaft, (karst_box){{63, -20 * N, 63}, {65, capped ? -1 : 0, 65}}, KARST_AIR);
        karst_world_desc desc = scene_world(&shaft, trial % 2);
        desc.view_distance = desc.query_distance = 1;
        host *game = host_create(&desc, (karst_vec3){N, -20 * N, N});
        for (int32_t y = -20 * N; y < -1; y += 5 * N - 1) {
            host_move(game, (karst_vec3){N, y, N});
            host_settle(game);
            assert_int_equal(host_sun(game, N, y, N - 1), capped ? 0 : 15);
            assert_int_equal(host_sun(game, N + 1, y, N), 0);
        }
        host_destroy(game);
    }
}

TEST(no_light_comes_into_a_cave_from_outside_the_map) {
    scene tunnel = {.ground = 40};
    scene_add(&tunnel, (karst_box){{0, 10, 10}, {30, 14, 14}}, KARST_AIR);
    karst_world_desc desc = scene_world(&tunnel, true);
    desc.map = (karst_box){{0, 0, 0}, {30, 50, 30}};
    host *game = host_create(&desc, (karst_vec3){15, 20, 15});
    host_settle(game);
    assert_int_equal(host_sun(game, -1, 11, 11), 15);
    assert_int_equal(host_sun(game, 0, 11, 11), 0);
    assert_int_equal(host_sun(game, 29, 11, 11), 0);
    assert_int_equal(host_sun(game, 29, 40, 11), 15);
    host_destroy(game);
}

TEST(light_spreads_through_a_block_that_only_stops_the_sun) {
    karst_block_table table = *karst_default_blocks();
    table.types[KARST_PLANKS].flags = KARST_BLOCK_STOPS_SUN;
    scene canopy = {0};
    scene_add(&canopy, (karst_box){{-40, 5, -40}, {40, 6, 40}}, KARST_PLANKS);
    karst_world_desc desc = scene_world(&canopy, true);
    desc.blocks = &table;
    host *game = host_create(&desc, (karst_vec3){0, 0, 0});
    host_settle(game);
    for (int32_t y = 0; y <= 6; y++) {
        assert_int_equal(host_sun(game, 0, y, 0), 9 + y);
    }
    host_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_high_roof_gives_the_same_light_loaded_upward_downward_or_shuffled),
        cmocka_unit_test(an_island_with_no_height_bound_shades_the_ground),
        cmocka_unit_test(a_shaft_twenty_chunks_deep_is_sunlit_when_open_and_dark_when_capped),
        cmocka_unit_test(no_light_comes_into_a_cave_from_outside_the_map),
        cmocka_unit_test(light_spreads_through_a_block_that_only_stops_the_sun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
