// Sunlight and lamplight after edits.
#include "world/edits_mirror.h"
#include "world/scene.h"

#include <math.h>

static karst_glow lamps_at(const host *game, karst_int3 voxel) {
    karst_light_levels light = {0};
    assert_ok(karst_world_get_light(game->world, voxel, &light, NULL));
    return light.lamps;
}

static karst_glow dimmed(karst_glow glow, int32_t steps) {
    karst_glow left = 0;
    for (uint32_t colour = 0; colour < KARST_COLOUR_COUNT; colour++) {
        const int32_t level = max_i32((int32_t)karst_glow_level(glow, colour) - steps, 0);
        left |= (karst_glow)(level << 4 * colour);
    }
    return left;
}

enum { SHAFT_DEPTH = 20 * KARST_CHUNK_SIZE };

static void assert_sun_down_the_shaft(host *game, int sun) {
    for (int32_t y = -1; y >= -SHAFT_DEPTH; y--) {
        if (local_of(y) == 63) {
            host_move(game, (karst_vec3){0, y - 32, 0});
            host_settle(game);
        }
        assert_int_equal(host_sun(game, 0, y, 0), sun);
        assert_int_equal(host_sun(game, -1, y, -1), sun);
    }
}

TEST(a_shaft_capped_while_its_bottom_is_unloaded_is_dark_until_it_is_uncapped) {
    const karst_box shaft = {{-1, -SHAFT_DEPTH, -1}, {1, 0, 1}}, cap = {{-1, 0, -1}, {1, 1, 1}};
    for (int dug = 0; dug < 2; dug++) {
        scene rock = {0};
        scene_add(&rock, shaft, dug ? KARST_STONE : KARST_AIR);
        const karst_world_desc desc = scene_world(&rock, true);
        host *game = host_create(&desc, (karst_vec3){0});
        const karst_edit dig = edit_of_box(shaft, KARST_AIR);
        const karst_edit close = edit_of_box(cap, KARST_BRICK), open = edit_of_box(cap, KARST_AIR);
        assert_true(!dug || karst_world_edit(game->world, &dig, NULL, NULL) == KARST_QUEUED);
        host_settle(game);
        assert_false(karst_world_is_ready(game->world, box_of_voxel(shaft.min)));
        assert_ok(karst_world_edit(game->world, &close, NULL, NULL));
        assert_sun_down_the_shaft(game, 0);

        // Now it is the top that is unloaded.
        assert_int_equal(karst_world_edit(game->world, &open, NULL, NULL), KARST_QUEUED);
        host_settle(game);
        assert_int_equal(host_sun(game, 0, -SHAFT_DEPTH, 0), 15);
        assert_sun_down_the_shaft(game, 15);
        host_destroy(game);
    }
}

TEST(a_row_of_lamps_along_a_border_lights_both_sides_until_it_is_removed) {
    mirror *both = mirror_of_plain((karst_box){{-30, -4, -18}, {90, 18, 18}}, -2);
    const karst_box row = {{-10, 0, 0}, {70, 1, 1}};
    const karst_block blocks[] = {KARST_LAMP, KARST_AIR};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        assert_ok(mirror_edit(both, edit_of_box(row, blocks[i])));
        mirror_check(both);
        const karst_glow glow = karst_default_blocks()->types[blocks[i]].glow;
        FOR_EACH_IN_BOX (at, both->desc.map) {
            const int32_t steps = abs(at.x - clamp_i32(at.x, -10, 69)) + abs(at.y) + abs(at.z);
            assert_true(steps == 0 ||
                        lamps_at(both->game, at) == (at.y < -2 ? 0 : dimmed(glow, steps)));
        }
    }
    mirror_destroy(both);
}

TEST(a_free_lamp_never_shines_through_a_wall) {
    mirror *both = mirror_of_plain((karst_box){{-12, -4, -4}, {12, 4, 4}}, -4);
    host *game = both->game;
    assert_ok(mirror_edit(both, edit_of_box((karst_box){{0, -4, -4}, {1, 4, 4}}, KARST_BRICK)));
    const karst_glow glow = KARST_GLOW(15, 8, 3);
    for (int step = -9; step <= 9; step++) {
        const karst_vec3 position = {step / 3.0 + 0.33, 0.5, -0.5};
        const karst_int3 lamp = karst_voxel_at(position);
        assert_ok(mirror_set_lamp(both, 0, position, glow));
        host_settle(game);
        FOR_EACH_IN_BOX (at, both->desc.map) {
            const int32_t steps = abs(at.x - lamp.x) + abs(at.y - lamp.y) + abs(at.z - lamp.z);
            assert_int_equal(lamps_at(game, at), at.x * lamp.x > 0 ? dimmed(glow, steps) : 0);
        }
        karst_light_sample behind;
        assert_ok(karst_world_sample_light(
            game->world, (karst_vec3){lamp.x < 0 ? 1.01 : -0.01, 0.5, 0}, &behind, NULL));
        assert_true(behind.lamps[KARST_RED] == 0);
    }
    mirror_check(both);
    mirror_destroy(both);
}

TEST(sampled_light_blends_between_voxels_but_not_across_a_diagonal_wall) {
    mirror *both = mirror_of_plain((karst_box){{-8, 0, -8}, {8, 2, 8}}, 0);
    for (int32_t i = -8; i < 8; i++) {
        assert_ok(
            mirror_edit(both, edit_of_box((karst_box){{i, 0, i}, {i + 1, 2, i + 1}}, KARST_BRICK)));
    }
    assert_ok(mirror_set_lamp(both, 0, (karst_vec3){1.5, 0.5, -2.5}, KARST_GLOW(0, 12, 0)));
    mirror_check(both);
    const karst_world *world = both->game->world;
    karst_light_sample light;
    assert_ok(karst_world_sample_light(world, (karst_vec3){2.75, 0.5, -2.5}, &light, NULL));
    assert_true(fabsf(light.lamps[KARST_GREEN] - 10.75F) < 1e-4F && light.lamps[KARST_RED] == 0);
    assert_true(fabsf(light.sun - 15) < 1e-4F);
    assert_ok(karst_world_sample_light(world, (karst_vec3){-0.05, 0.5, 0.05}, &light, NULL));
    assert_true(light.lamps[KARST_GREEN] == 0);
    assert_int_equal(karst_world_sample_light(world, (karst_vec3){NAN, 0, 0}, &light, NULL),
                     KARST_ERROR_ARGUMENT);
    mirror_destroy(both);
}

TEST(sampled_light_does_not_come_into_a_cave_from_outside_the_map) {
    const karst_box map = {{0, 0, 0}, {8, 8, 8}};
    mirror *both = mirror_of_plain(map, 0);
    assert_ok(mirror_edit(both, edit_of_box(map, KARST_BRICK)));
    assert_ok(mirror_edit(both, edit_of_box((karst_box){{0, 2, 2}, {4, 5, 5}}, KARST_AIR)));
    mirror_check(both);
    const karst_world *world = both->game->world;
    karst_light_sample light;
    assert_ok(karst_world_sample_light(world, (karst_vec3){0.1, 3.5, 3.5}, &light, NULL));
    assert_true(light.sun == 0);
    assert_ok(karst_world_sample_light(world, (karst_vec3){4.5, 7.9, 4.5}, &light, NULL));
    assert_true(light.sun == KARST_FULL_SUN); // Just under the roof's lit face.
    mirror_destroy(both);
}

TEST(light_past_the_coordinate_limit_is_full_sun) {
    karst_world_desc desc = karst_world_defaults();
    desc.threads = 0;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    for (int sign = -1; sign <= 1; sign += 2) {
        karst_light_sample light;
        assert_ok(karst_world_sample_light(world, (karst_vec3){sign * 1e12, 0, 0}, &light, NULL));
        assert_true(light.sun == KARST_FULL_SUN);
    }
    karst_world_destroy(world);
}

TEST(bad_free_lamps_are_refused) {
    mirror *both = mirror_of_plain((karst_box){{0, 0, 0}, {8, 8, 8}}, 0);
    karst_world *world = both->game->world;
    const karst_vec3 inside = {1, 1, 1};
    karst_error error;
    assert_ok(mirror_set_lamp(both, 0, inside, 15));
    assert_fails(karst_world_add_lamp(world, (karst_vec3){NAN, 0, 0}, 1, NULL, &error),
                 KARST_ERROR_ARGUMENT, error, "lamp");
    assert_true(mirror_set_lamp(both, 0, (karst_vec3){0, 0, 2e9}, 1) < 0);
    assert_int_equal(mirror_set_lamp(both, 0, inside, 0x1000), KARST_ERROR_ARGUMENT);
    assert_fails(karst_world_remove_lamp(world, 777, &error), KARST_ERROR_ARGUMENT, error, "777");
    for (int i = 1; i < KARST_FREE_LAMP_LIMIT; i++) {
        assert_ok(karst_world_add_lamp(world, (karst_vec3){-1, i, 0}, 15, NULL, NULL));
    }
    assert_int_equal(karst_world_add_lamp(world, inside, 1, NULL, NULL), KARST_ERROR_LIMIT);
    mirror_check(both);
    mirror_destroy(both);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shaft_capped_while_its_bottom_is_unloaded_is_dark_until_it_is_uncapped),
        cmocka_unit_test(a_row_of_lamps_along_a_border_lights_both_sides_until_it_is_removed),
        cmocka_unit_test(a_free_lamp_never_shines_through_a_wall),
        cmocka_unit_test(sampled_light_blends_between_voxels_but_not_across_a_diagonal_wall),
        cmocka_unit_test(sampled_light_does_not_come_into_a_cave_from_outside_the_map),
        cmocka_unit_test(light_past_the_coordinate_limit_is_full_sun),
        cmocka_unit_test(bad_free_lamps_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
