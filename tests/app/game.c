// The sandbox's rules, with no window.
#include "play/game/building.h"
#include "support/test.h"

enum { FLOOR = 24, WIDTH = 64 };

static stock supplies;
static game g;

#define assert_near(value, expected, margin) assert_true(fabs((value) - (expected)) <= (margin))

static void settle(void) {
    karst_event event;
    karst_result result;
    while ((result = karst_world_wait(g.world, &event, NULL)) == KARST_OK) {
    }
    assert_int_equal(result, KARST_DONE);
}

static void play_for(double seconds, int frames_per_second) {
    for (int frame = 0; frame < seconds * frames_per_second; frame++) {
        game_advance(&g, 1.0 / frames_per_second);
    }
}

// Stands in the middle of a small, level map, facing -Z.
static void begin(uint32_t layer) {
    karst_world_destroy(g.world);
    stock_make(&supplies, &(source){.blocks = karst_default_blocks(), .layer = layer});
    karst_terrain_desc plain = karst_hills_defaults();
    plain.amplitude = 0;
    plain.base_height = FLOOR;
    plain.layer = layer;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(&plain);
    desc.map = (karst_box){.max = {WIDTH, WIDTH, WIDTH}};
    desc.query_distance = 2 * GAME_QUERY_DISTANCE;
    desc.threads = 0;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    const pose start = {.position = {32.5, FLOOR, 32.5}};
    assert_ok(karst_world_add_viewer(world, start.position, NULL, NULL));
    g = (game){.hotbar = hotbar_make(&supplies), .player.flight_speed = 10};
    game_enter(&g, world, (landmarks){.start = start, .has_start = true});
    play_for(0.25, 64);
    assert_string_equal(player_state(&g.player), "waiting");
    settle();
    play_for(0.25, 64);
    assert_string_equal(player_state(&g.player), "standing");
}

static int end(void **state) {
    (void)state;
    karst_world_destroy(g.world);
    return 0;
}

static void fill(karst_box box, karst_block block) {
    const karst_edit edit = karst_edit_fill(karst_shape_voxels(box), block);
    assert_ok(karst_world_edit(g.world, &edit, NULL, NULL));
}

static void click(hand which) {
    building_press(&g, which);
    building_release(&g, which);
}

static double distance_between(karst_vec3 a, karst_vec3 b) {
    return vec3_length(vec3_between(a, b));
}

static double distance_to_target(void) {
    karst_hit target;
    assert_true(game_target(&g, &target));
    return target.distance;
}

static karst_vec3 eye_after_hopping(int frames_per_second) {
    begin(KARST_LAYER_BLOCKS);
    game_hold(&g, MOTION_AHEAD, true);
    game_hold(&g, MOTION_UP, true);
    play_for(2, frames_per_second);
    return game_eye(&g).position;
}

TEST(movement_does_not_depend_on_the_frame_rate) {
    const karst_vec3 slow = eye_after_hopping(4);
    assert_true(slow.z < 26);
    assert_true(distance_between(slow, eye_after_hopping(512)) < 1e-9);
}

TEST(frames_between_steps_show_even_movement) {
    begin(KARST_LAYER_GROUND);
    game_hold(&g, MOTION_AHEAD, true);
    game_hold(&g, MOTION_RIGHT, true); // Two keys are no faster than one.
    play_for(0.5, 64);
    for (int frame = 0; frame < 50; frame++) {
        const karst_vec3 before = game_eye(&g).position;
        game_advance(&g, 0.004);
        assert_near(distance_between(before, game_eye(&g).position), WALKING_SPEED * 0.004, 1e-4);
    }
}

TEST(running_covers_nine_voxels_a_second_and_walking_five) {
    for (int runs = 0; runs < 2; runs++) {
        begin(KARST_LAYER_BLOCKS);
        game_hold(&g, MOTION_AHEAD, true);
        game_hold(&g, MOTION_FAST, runs);
        play_for(0.5, 64);
        const karst_vec3 before = game_eye(&g).position;
        play_for(1, 64);
        assert_near(distance_between(before, game_eye(&g).position), runs ? 9 : 5, 1e-3);
        assert_string_equal(player_state(&g.player), runs ? "running" : "standing");
    }
}

TEST(a_tap_between_two_steps_still_jumps_and_a_freeze_holds_it_in_the_air) {
    begin(KARST_LAYER_BLOCKS);
    game_hold(&g, MOTION_UP, true);
    game_hold(&g, MOTION_UP, false);
    play_for(0.125, 512);
    g.is_frozen = true;
    play_for(2, 64);
    assert_string_equal(player_state(&g.player), "in the air");
    g.is_frozen = false;
    play_for(1, 64);
    assert_string_equal(player_state(&g.player), "standing");
}

TEST(the_eye_eases_up_a_ledge) {
    begin(KARST_LAYER_BLOCKS);
    const int32_t top = (int32_t)lround(g.player.body.position.y);
    fill((karst_box){{0, top, 0}, {WIDTH, top + 1, 31}}, KARST_BRICK);
    game_hold(&g, MOTION_AHEAD, true);
    for (int frame = 0; frame < 60; frame++) {
        const double before = game_eye(&g).position.y;
        game_advance(&g, 1.0 / 60);
        assert_true(game_eye(&g).position.y - before < 0.3);
    }
    assert_near(game_eye(&g).position.y, top + 1 + EYE_HEIGHT, 0.02);
}

TEST(flight_keeps_level_and_only_fast_flight_enters_the_ground) {
    begin(KARST_LAYER_BLOCKS);
    const double height = g.player.body.position.y;
    player_toggle_flight(&g.player);
    player_turn(&g.player, (heading){0, 5});
    assert_near(heading_forward(g.player.facing).y, 1, 1e-6);
    game_hold(&g, MOTION_AHEAD, true);
    play_for(0.5, 64);
    game_hold(&g, MOTION_DOWN, true);
    play_for(0.5, 64);
    assert_near(g.player.body.position.y, height, 0.01);
    game_hold(&g, MOTION_FAST, true);
    play_for(0.25, 64);
    assert_true(g.player.body.position.y < height - 5);
}

static void fall_until_caught(void) {
    g.notice = (notice){0};
    for (int frame = 0; frame < 2000 && !g.notice.is_new; frame++) {
        game_advance(&g, 1.0 / 64);
    }
    assert_non_null(strstr(g.notice.text, "put back"));
}

TEST(a_player_who_falls_off_is_put_back_near_the_edge_or_flies_if_that_is_gone) {
    begin(KARST_LAYER_BLOCKS);
    game_hold(&g, MOTION_AHEAD, true);
    fall_until_caught();
    game_hold(&g, MOTION_AHEAD, false);
    play_for(1, 64);
    assert_string_equal(player_state(&g.player), "standing");
    assert_in_range(g.player.body.position.z, 1, 8);
    fill(karst_world_get_desc(g.world)->map, KARST_AIR);
    fall_until_caught();
    play_for(1, 64);
    assert_string_equal(player_state(&g.player), "flying");
}

static double depth_of_stroke(int frames_per_second) {
    begin(KARST_LAYER_GROUND);
    g.player.facing.pitch = -PI / 2;
    g.is_frozen = true;
    const double before = distance_to_target();
    building_press(&g, HAND_REMOVE);
    play_for(1, frames_per_second);
    const double depth = distance_to_target() - before;
    building_undo(&g);
    assert_near(distance_to_target(), before, 0);
    building_undo(&g);
    assert_string_equal(g.notice.text, "Nothing to undo");
    building_redo(&g);
    assert_near(distance_to_target(), before + depth, 1e-9);
    return depth;
}

TEST(a_held_stroke_is_one_step_of_history_and_as_deep_at_any_frame_rate) {
    const double slow = depth_of_stroke(4);
    assert_true(slow > 5);
    assert_near(depth_of_stroke(512), slow, 1e-9);
}

TEST(no_tool_ever_puts_terrain_inside_the_player) {
    uint64_t seed = 4;
    for (uint32_t layer = KARST_LAYER_BLOCKS; layer <= KARST_LAYER_GROUND; layer++) {
        begin(layer);
        for (int i = 0; i < 600; i++) {
            g.player.facing = (heading){random_between(&seed, 0, 359) * DEGREE,
                                        random_between(&seed, -90, 30) * DEGREE};
            hotbar_choose(&g.hotbar, random_between(&seed, 4, 8));
            g.hotbar.size = random_between(&seed, 0, 3);
            click(HAND_USE);
            assert_ok(karst_overlap_box(g.world, player_bounds(&g.player), 0, NULL));
            game_hold(&g, MOTION_AHEAD, true);
            game_hold(&g, MOTION_AHEAD, false);
            play_for(0.25, 4);
        }
        assert_true(karst_world_get_stats(g.world).edited_chunks > 0);
    }
}

TEST(a_lamp_on_ground_is_never_buried_and_a_brick_never_floats) {
    begin(KARST_LAYER_GROUND);
    const karst_edit shelf = karst_edit_add(
        karst_shape_box((karst_vec3){0, 0, 0}, (karst_vec3){WIDTH, FLOOR + 0.8, 31}), 0);
    assert_ok(karst_world_edit(g.world, &shelf, NULL, NULL));
    g.player.facing.pitch = -10 * DEGREE;
    karst_hit target;
    assert_true(game_target(&g, &target) && target.adjacent.y == FLOOR);
    hotbar_choose(&g.hotbar, 3);
    assert_true(game_target(&g, &target) && target.adjacent.y == FLOOR + 1);
}

TEST(the_third_person_camera_stays_out_of_walls) {
    begin(KARST_LAYER_BLOCKS);
    game_toggle_person(&g);
    play_for(1, 64);
    assert_true(distance_between(game_camera(&g).position, game_eye(&g).position) > 4);
    fill((karst_box){{30, FLOOR, 30}, {36, FLOOR + 6, 36}}, KARST_BRICK);
    fill((karst_box){{31, FLOOR, 31}, {35, FLOOR + 4, 33}}, KARST_AIR);
    for (int i = 0; i < 500; i++) {
        g.player.facing = (heading){i * 0.11, 1.5 * sin(i * 0.07)};
        game_advance(&g, 1.0 / 64);
        const karst_vec3 camera = game_camera(&g).position;
        assert_ok(karst_overlap_box(g.world, karst_bounds_around(camera, 0.1), 0, NULL));
        assert_true(camera.x > 31 && camera.x < 35 && camera.z > 31 && camera.z < 33);
    }
}

static uint32_t red_light_at_eye(void) {
    settle();
    karst_light_levels light;
    assert_ok(karst_world_get_light(g.world, karst_voxel_at(game_eye(&g).position), &light, NULL));
    return karst_glow_level(light.lamps, KARST_RED);
}

TEST(the_torch_follows_the_player) {
    begin(KARST_LAYER_GROUND);
    game_toggle_torch(&g);
    const uint32_t lit = red_light_at_eye();
    assert_true(lit > 10);
    game_hold(&g, MOTION_LEFT, true);
    play_for(2, 64);
    assert_int_equal(red_light_at_eye(), lit);
    game_toggle_torch(&g);
    assert_int_equal(red_light_at_eye(), 0);
}

TEST(the_light_on_a_moving_body_never_rounds_past_full_sun) {
    begin(KARST_LAYER_GROUND);
    g.player.facing.yaw = 0.7;
    game_hold(&g, MOTION_AHEAD, true);
    for (int frame = 0; frame < 200; frame++) {
        game_advance(&g, 0.01);
        karst_light_sample light;
        assert_ok(karst_world_sample_light(g.world, game_eye(&g).position, &light, NULL));
        assert_true(light.sun == KARST_FULL_SUN);
    }
}

static void stock_model(uint32_t colours) {
    static karst_block_table table = {.count = KARST_BLOCK_TYPE_LIMIT};
    uint8_t used[KARST_BLOCK_TYPE_LIMIT] = {0};
    for (uint32_t block = 1; block < KARST_BLOCK_TYPE_LIMIT; block++) {
        table.types[block] = karst_solid_block("colour", (karst_rgba){(uint8_t)block, 0, 0, 255});
        used[block] = block * 7 % 255 < colours;
    }
    stock_make(&supplies,
               &(source){.blocks = &table, .colours_used = used, .layer = KARST_LAYER_BLOCKS});
    assert_ok(karst_block_table_check(&supplies.blocks, NULL));
    for (uint32_t block = 1; block < KARST_BLOCK_TYPE_LIMIT; block++) {
        assert_true(!used[block] || supplies.blocks.types[block].colours[0].r == block);
    }
    const hotbar bar = hotbar_make(&supplies);
    for (int i = 0; i < SLOT_COUNT; i++) {
        assert_true(bar.slots[i].tool != TOOL_BLOCK || supplies.has_block[bar.slots[i].kind]);
    }
}

TEST(a_model_keeps_its_colours_and_lamps_take_its_spare_entries_first) {
    stock_model(10);
    assert_true(stock_find_block(&supplies, KARST_BRICK) &&
                stock_find_block(&supplies, KARST_BLUE_LAMP));
    stock_model(254);
    assert_true(stock_find_block(&supplies, KARST_LAMP) &&
                !stock_find_block(&supplies, KARST_BRICK));
    stock_model(255);
    assert_int_equal(stock_find_block(&supplies, KARST_LAMP), KARST_AIR);
}

TEST(the_player_floats_dives_and_builds_through_water) {
    begin(KARST_LAYER_BLOCKS);
    fill((karst_box){{20, FLOOR - 4, 20}, {44, FLOOR, 44}}, KARST_WATER);
    play_for(6, 64);
    assert_string_equal(player_state(&g.player), "swimming");
    assert_near(g.player.body.position.y, FLOOR - 1.5, 0.01);

    g.player.facing.pitch = -PI / 2;
    const karst_int3 on_bed = {32, FLOOR - 4, 32};
    click(HAND_USE);
    assert_int_equal(game_block_at(&g, on_bed), KARST_BRICK);
    click(HAND_REMOVE);
    assert_int_equal(game_block_at(&g, on_bed), KARST_WATER);

    g.hotbar.slots[0].kind = KARST_WATER;
    click(HAND_REMOVE);
    assert_int_equal(game_block_at(&g, (karst_int3){32, FLOOR - 1, 32}), KARST_AIR);
    building_undo(&g);

    game_hold(&g, MOTION_DOWN, true);
    play_for(3, 64);
    assert_near(g.player.body.position.y, FLOOR - 4, 0.01);
}

TEST(a_block_takes_the_place_of_a_plant_and_a_plant_may_go_where_the_player_stands) {
    begin(KARST_LAYER_BLOCKS);
    const karst_int3 ahead = {32, FLOOR, 30};
    fill((karst_box){ahead, {33, FLOOR + 1, 31}}, KARST_TALL_GRASS);
    g.player.facing.pitch = -0.5;
    click(HAND_USE);
    assert_int_equal(game_block_at(&g, ahead), KARST_BRICK);

    g.player.facing.pitch = -PI / 2;
    g.hotbar.slots[0].kind = KARST_RED_FLOWER;
    click(HAND_USE);
    assert_int_equal(game_block_at(&g, (karst_int3){32, FLOOR, 32}), KARST_RED_FLOWER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_floats_dives_and_builds_through_water),
        cmocka_unit_test(
            a_block_takes_the_place_of_a_plant_and_a_plant_may_go_where_the_player_stands),
        cmocka_unit_test(movement_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(frames_between_steps_show_even_movement),
        cmocka_unit_test(running_covers_nine_voxels_a_second_and_walking_five),
        cmocka_unit_test(a_tap_between_two_steps_still_jumps_and_a_freeze_holds_it_in_the_air),
        cmocka_unit_test(the_eye_eases_up_a_ledge),
        cmocka_unit_test(flight_keeps_level_and_only_fast_flight_enters_the_ground),
        cmocka_unit_test(a_player_who_falls_off_is_put_back_near_the_edge_or_flies_if_that_is_gone),
        cmocka_unit_test(a_held_stroke_is_one_step_of_history_and_as_deep_at_any_frame_rate),
        cmocka_unit_test(no_tool_ever_puts_terrain_inside_the_player),
        cmocka_unit_test(a_lamp_on_ground_is_never_buried_and_a_brick_never_floats),
        cmocka_unit_test(the_third_person_camera_stays_out_of_walls),
        cmocka_unit_test(the_torch_follows_the_player),
        cmocka_unit_test(the_light_on_a_moving_body_never_rounds_past_full_sun),
        cmocka_unit_test(a_model_keeps_its_colours_and_lamps_take_its_spare_entries_first),
    };
    return cmocka_run_group_tests(tests, NULL, end);
}
