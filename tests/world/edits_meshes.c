// Which meshes an edit makes, and when they come.
#include "world/edits_mirror.h"
#include "world/scene.h"

// Takes the next batch that is waiting, and gives the number of its events.
static int take_batch(host *game) {
    karst_event event = {.batch_continues = 1};
    int count = 0;
    for (; event.batch_continues && karst_world_poll(game->world, &event); count++) {
        host_take(game, &event);
    }
    assert_true(count == 0 || !event.batch_continues);
    return count;
}

// Updates until a batch comes, which must be the only one.
static int only_batch(host *game) {
    int count = 0;
    for (int frame = 0; frame < 20; frame++) {
        assert_ok(karst_world_update(game->world, NULL));
        count = count ? count : take_batch(game);
        assert_int_equal(take_batch(game), 0);
    }
    return count;
}

TEST(one_block_at_each_corner_of_a_chunk_leaves_all_26_neighbours_as_fresh_ones) {
    mirror *both = mirror_of_plain((karst_box){{-3, -3, -3}, {67, 67, 67}}, -3);
    const karst_box corners = {.max = {2, 2, 2}}, around = {{-1, -1, -1}, {2, 2, 2}};
    // Blocks in every neighbour, whose faces the corners hide, shade or light.
    FOR_EACH_IN_BOX (corner, corners) {
        const karst_int3 at = {corner.x * 63, corner.y * 63, corner.z * 63};
        FOR_EACH_IN_BOX (way, around) {
            if (abs(way.x) + abs(way.y) + abs(way.z) >= 2 || way.y < 0 ||
                way.x == 2 * corner.x - 1) {
                assert_ok(
                    mirror_edit(both, edit_of_box(box_moved(box_of_voxel(at), way), KARST_SAND)));
            }
        }
    }
    mirror_check(both);
    FOR_EACH_IN_BOX (corner, corners) {
        const karst_int3 at = {corner.x * 63, corner.y * 63, corner.z * 63};
        assert_ok(mirror_edit(
            both, edit_of_box(box_of_voxel(at), corner.x == corner.z ? KARST_BRICK : KARST_LAMP)));
        mirror_check(both);
    }
    mirror_destroy(both);
}

TEST(only_chunks_that_change_are_meshed_again) {
    mirror *both = mirror_of_plain((karst_box){{-70, 0, -20}, {70, 40, 40}}, 30);
    const struct {
        karst_int3 at;
        karst_block block;
        int meshes;
    } steps[] = {
        {{32, 30, 20}, KARST_BRICK, 1}, {{32, 30, 20}, KARST_BRICK, 0},
        {{32, 30, 20}, KARST_AIR, 1},   {{60, 30, 20}, KARST_BRICK, 1},
        {{63, 30, 20}, KARST_BRICK, 2}, {{0, 30, 0}, KARST_BRICK, 4},
        {{-8, 30, 20}, KARST_LAMP, 2},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_ok(mirror_edit(both, edit_of_box(box_of_voxel(steps[i].at), steps[i].block)));
        assert_int_equal(only_batch(both->game), steps[i].meshes);
    }
    mirror_check(both);
    mirror_destroy(both);
}

enum { CARVING_FRAMES = 120 };

// Each takes a box about the corner out of all eight chunks, and is a little larger than the last.
static karst_edit carving(int32_t frame, uint32_t layer) {
    if (layer == KARST_LAYER_GROUND) {
        return karst_edit_dig(karst_shape_sphere((karst_vec3){0}, 2 + frame / 8.0));
    }
    const karst_int3 half = {1 + (frame + 2) / 3, 1 + (frame + 1) / 3, 1 + frame / 3};
    return edit_of_box((karst_box){{-half.x, -half.y, -half.z}, half}, KARST_AIR);
}

// The hash of the meshes after each edit, from a world that settles in between.
static void record_carving(karst_world_desc desc, uint32_t layer, uint64_t *hashes) {
    host *game = host_create(&desc, (karst_vec3){0});
    for (int32_t frame = 0; frame < CARVING_FRAMES; frame++) {
        const karst_edit edit = carving(frame, layer);
        assert_true(karst_world_edit(game->world, &edit, NULL, NULL) >= 0);
        host_settle(game);
        hashes[frame] = host_hash(game, (karst_int3){0});
    }
    host_destroy(game);
}

// Gives the most frames that an edit took to show.
static int32_t carve_every_frame(karst_world_desc desc, uint32_t layer, const uint64_t *hashes) {
    host *game = host_create(&desc, (karst_vec3){0});
    host_settle(game);
    int32_t shown = 0, longest = 0;
    for (int32_t frame = 0; shown < CARVING_FRAMES; frame++) {
        const karst_edit edit = carving(frame, layer);
        assert_true(frame >= CARVING_FRAMES ||
                    karst_world_edit(game->world, &edit, NULL, NULL) == KARST_OK);
        assert_ok(karst_world_update(game->world, NULL));
        // After each batch, the meshes are all of the same edit.
        while (take_batch(game)) {
            const uint64_t hash = host_hash(game, (karst_int3){0});
            while (shown < CARVING_FRAMES && hashes[shown] != hash) {
                shown++;
            }
            assert_true(shown++ < CARVING_FRAMES);
        }
        longest = max_i32(longest, frame + 1 - shown);
    }
    host_destroy(game);
    return longest;
}

TEST(carving_at_a_corner_on_every_frame_shows_whole_edits_with_a_delay_that_does_not_grow) {
    for (uint32_t layer = KARST_LAYER_BLOCKS; layer <= KARST_LAYER_GROUND; layer++) {
        karst_terrain_desc buried = karst_hills_defaults();
        buried.base_height = 500;
        buried.layer = layer;
        karst_world_desc desc = karst_world_defaults();
        desc.generator = karst_generator_hills(&buried);
        desc.map = box_grown((karst_box){0}, 44);
        desc.threads = 0;
        uint64_t hashes[CARVING_FRAMES];
        record_carving(desc, layer, hashes);
        assert_in_range(carve_every_frame(desc, layer, hashes), 0, 2);
        desc.jobs_per_frame = 3;
        assert_in_range(carve_every_frame(desc, layer, hashes), 0, 20);
        desc.threads = 2; // Their delay in frames depends on the clock.
        carve_every_frame(desc, layer, hashes);
    }
}

TEST(an_edits_meshes_come_ahead_of_streaming) {
    scene plain = {.ground = 20};
    karst_world_desc desc = scene_world(&plain, true);
    desc.jobs_per_frame = 2;
    host *game = host_create(&desc, (karst_vec3){0});
    host_settle(game);
    // Another viewer, with hundreds of chunks to load that are nearer to it than the edit is to
    // any.
    assert_ok(karst_world_set_view_distance(game->world, 400, NULL));
    assert_ok(karst_world_add_viewer(game->world, (karst_vec3){5000, 20, 0}, NULL, NULL));
    host_frame(game);
    const uint64_t before = host_find(game, (karst_int3){0})->hash;
    assert_ok(karst_world_set_block(game->world, (karst_int3){30, 20, 30}, KARST_BRICK, NULL));
    for (int frame = 0; frame < 2; frame++) {
        host_frame(game);
    }
    assert_int_not_equal(host_find(game, (karst_int3){0})->hash, before);
    assert_true(karst_world_get_stats(game->world).pending > 100);
    host_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            one_block_at_each_corner_of_a_chunk_leaves_all_26_neighbours_as_fresh_ones),
        cmocka_unit_test(only_chunks_that_change_are_meshed_again),
        cmocka_unit_test(
            carving_at_a_corner_on_every_frame_shows_whole_edits_with_a_delay_that_does_not_grow),
        cmocka_unit_test(an_edits_meshes_come_ahead_of_streaming),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
