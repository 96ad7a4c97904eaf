// The tree of detail levels, as a host sees it.
#include "base/coordinates.h"
#include "support/test.h"

#include <math.h>

enum { MESH_LIMIT = 8192, DETAIL = 48, VIEW = 3000, PLAIN_HEIGHT = 20 };

typedef struct watcher {
    karst_world *world;
    karst_viewer_id viewer;
    karst_chunk_id shown[MESH_LIMIT];
    size_t count, replaced, removed;
    bool in_batch;
} watcher;

// A plain has exactly one chunk with faces over each point, at whatever level.
static karst_world_desc plain_world(karst_terrain_desc *plain) {
    *plain = karst_hills_defaults();
    plain->amplitude = 0;
    plain->base_height = PLAIN_HEIGHT;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(plain);
    desc.outputs = KARST_OUTPUT_PACKED;
    desc.view_distance = VIEW;
    desc.detail_distance = DETAIL;
    desc.query_distance = 0;
    desc.threads = 0;
    return desc;
}

static watcher *watch(const karst_world_desc *desc, karst_vec3 position) {
    watcher *game = test_memory(sizeof *game);
    assert_ok(karst_world_create(desc, &game->world, NULL));
    assert_ok(karst_world_add_viewer(game->world, position, &game->viewer, NULL));
    return game;
}

static void stop_watching(watcher *game) {
    karst_world_destroy(game->world);
    free(game);
}

static void take(watcher *game, const karst_event *event) {
    size_t i = 0;
    while (i < game->count && memcmp(&game->shown[i], &event->chunk, sizeof event->chunk) != 0) {
        i++;
    }
    if (event->kind == KARST_EVENT_REMOVE) {
        assert_true(i < game->count);
        game->shown[i] = game->shown[--game->count];
        game->removed++;
    } else if (i < game->count) {
        game->replaced++;
    } else {
        assert_true(game->count < MESH_LIMIT);
        game->shown[game->count++] = event->chunk;
    }
    game->in_batch = event->batch_continues;
}

static void frame(watcher *game) {
    assert_ok(karst_world_update(game->world, NULL));
    for (karst_event event; karst_world_poll(game->world, &event);) {
        take(game, &event);
    }
    assert_false(game->in_batch);
}

static void settle(watcher *game) {
    karst_event event;
    karst_result result;
    while ((result = karst_world_wait(game->world, &event, NULL)) == KARST_OK) {
        take(game, &event);
    }
    assert_int_equal(result, KARST_DONE);
    assert_int_equal(karst_world_get_stats(game->world).meshes, game->count);
}

// The level of the one chunk that covers a point of the plain.
static int32_t level_at(const watcher *game, double x, double z) {
    const karst_int3 chunk = karst_chunk_at(karst_voxel_at((karst_vec3){x, 0, z}));
    int32_t level = -1;
    for (size_t i = 0; i < game->count; i++) {
        const karst_chunk_id id = game->shown[i];
        if (id.part == 0 && id.x == chunk.x >> id.level && id.z == chunk.z >> id.level) {
            assert_int_equal(level, -1);
            level = id.level;
        }
    }
    assert_true(level >= 0);
    return level;
}

// With a detail distance, also checks that each point is at least as fine as that promises.
static void assert_covered(const watcher *game, karst_vec3 at, double view, double detail) {
    for (int i = 0; i < 60; i++) {
        const double distance = view * pow(0.9, i);
        const int32_t level = level_at(game, at.x + distance * cos(i), at.z + distance * sin(i));
        assert_true(level == 0 || ldexp(detail, level - 1) <= distance);
    }
}

TEST(the_whole_view_comes_coarse_and_then_sharpens) {
    karst_terrain_desc plain;
    const karst_world_desc desc = plain_world(&plain);
    const karst_vec3 at = {-70, PLAIN_HEIGHT, 5000000};
    watcher *game = watch(&desc, at);
    while (game->count == 0) {
        frame(game);
    }
    int32_t level = level_at(game, at.x, at.z);
    assert_int_equal(level, 6);
    while (karst_world_get_stats(game->world).pending > 0) {
        assert_covered(game, at, VIEW, 0);
        assert_true(level_at(game, at.x, at.z) <= level);
        level = level_at(game, at.x, at.z);
        frame(game);
    }
    assert_covered(game, at, VIEW, DETAIL);
    stop_watching(game);
}

TEST(for_tools_each_mesh_is_final_and_the_end_is_the_same) {
    karst_terrain_desc plain;
    karst_world_desc desc = plain_world(&plain);
    const karst_vec3 at = {10, PLAIN_HEIGHT, -300};
    watcher *gradual = watch(&desc, at);
    desc.coarse_first = 0;
    desc.threads = 2;
    watcher *direct = watch(&desc, at);
    settle(gradual);
    settle(direct);
    assert_true(gradual->removed > 0);
    assert_int_equal(direct->removed + direct->replaced, 0);
    assert_int_equal(direct->count, gradual->count);
    assert_covered(direct, at, VIEW, DETAIL);
    stop_watching(gradual);
    stop_watching(direct);
}

TEST(each_point_in_view_has_one_chunk_after_every_batch) {
    karst_terrain_desc plain;
    karst_world_desc desc = plain_world(&plain);
    desc.query_distance = 20;
    karst_vec3 at = {0, PLAIN_HEIGHT, 0};
    watcher *game = watch(&desc, at);
    settle(game);
    for (int step = 0; step < 120; step++) {
        at.x += 9;
        at.z -= 4;
        assert_ok(karst_world_move_viewer(game->world, game->viewer, at, NULL));
        assert_ok(karst_world_update(game->world, NULL));
        karst_event event;
        for (int i = 0; i < 12 && karst_world_poll(game->world, &event); i++) {
            take(game, &event);
            if (!game->in_batch) {
                assert_covered(game, at, VIEW, 0);
            }
        }
    }
    settle(game);
    assert_covered(game, at, VIEW, DETAIL);
    stop_watching(game);
}

TEST(a_wavering_viewer_rebuilds_nothing) {
    karst_terrain_desc plain;
    const karst_world_desc desc = plain_world(&plain);
    watcher *game = watch(&desc, (karst_vec3){0, PLAIN_HEIGHT, 0});
    uint64_t jobs = 0;
    for (int swing = 0; swing < 6; swing++) {
        jobs = swing <= 2 ? karst_world_get_stats(game->world).jobs_started : jobs;
        const karst_vec3 at = {66 + swing % 2 * 12, PLAIN_HEIGHT, 0};
        assert_ok(karst_world_move_viewer(game->world, game->viewer, at, NULL));
        settle(game);
    }
    assert_int_equal(karst_world_get_stats(game->world).jobs_started, jobs);
    stop_watching(game);
}

TEST(each_viewer_gets_full_detail_and_takes_it_away_on_leaving) {
    karst_terrain_desc plain;
    const karst_world_desc desc = plain_world(&plain);
    const karst_vec3 places[] = {
        {0, PLAIN_HEIGHT, 0}, {1500, PLAIN_HEIGHT, 0}, {-1e8, PLAIN_HEIGHT, 1e9}};
    watcher *game = watch(&desc, places[0]);
    karst_viewer_id others[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(karst_world_add_viewer(game->world, places[1 + i], &others[i], NULL));
    }
    settle(game);
    for (int i = 0; i < 3; i++) {
        assert_covered(game, places[i], VIEW, DETAIL);
    }
    for (int i = 0; i < 2; i++) {
        assert_ok(karst_world_remove_viewer(game->world, others[i], NULL));
    }
    settle(game);
    assert_true(level_at(game, places[1].x, places[1].z) >= 3);
    assert_ok(karst_world_remove_viewer(game->world, game->viewer, NULL));
    settle(game);
    assert_int_equal(game->count, 0);
    assert_int_equal(karst_world_get_stats(game->world).host_bytes, 0);
    stop_watching(game);
}

TEST(changing_the_view_distance_leaves_near_terrain_as_it_is) {
    karst_terrain_desc plain;
    karst_world_desc desc = plain_world(&plain);
    desc.view_distance = DETAIL;
    const karst_vec3 at = {30, PLAIN_HEIGHT, 30};
    watcher *game = watch(&desc, at);
    settle(game);
    const double distances[] = {VIEW, 200, 20000, DETAIL};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        assert_ok(karst_world_set_view_distance(game->world, distances[i], NULL));
        while (karst_world_get_stats(game->world).pending > 0) {
            frame(game);
            assert_covered(game, at, DETAIL, DETAIL);
        }
        assert_covered(game, at, distances[i], DETAIL);
    }
    assert_int_equal(game->replaced, 0);
    stop_watching(game);
}

static uint64_t memory_used(const watcher *game) {
    const karst_world_stats stats = karst_world_get_stats(game->world);
    return stats.bytes + stats.host_bytes;
}

TEST(detail_drops_to_fit_the_memory_budget_and_returns_when_it_can) {
    karst_terrain_desc plain;
    karst_world_desc desc = plain_world(&plain);
    plain.layer = KARST_LAYER_GROUND;
    desc.generator = karst_generator_hills(&plain);
    desc.detail_distance = 256;
    desc.memory_budget = 48 << 20;
    karst_vec3 at = {0, PLAIN_HEIGHT, 0};
    watcher *game = watch(&desc, at);
    settle(game);
    const double detail = karst_world_get_stats(game->world).detail_distance;
    assert_true(detail < desc.detail_distance);
    assert_true(memory_used(game) <= desc.memory_budget);
    assert_covered(game, at, VIEW, detail);

    at.y = 1900; // From here nothing is near enough to cost much.
    assert_ok(karst_world_move_viewer(game->world, game->viewer, at, NULL));
    settle(game);
    assert_true(karst_world_get_stats(game->world).detail_distance > detail);
    stop_watching(game);
}

TEST(edits_past_the_memory_budget_are_refused_and_none_is_lost) {
    karst_terrain_desc plain;
    karst_world_desc desc = plain_world(&plain);
    desc.view_distance = 0;
    desc.query_distance = 1;
    desc.memory_budget = 200000;
    watcher *game = watch(&desc, (karst_vec3){1e6, 0, 0});
    static karst_block noise[2][KARST_CHUNK_VOLUME];
    uint64_t seed = 1;
    for (size_t i = 0; i < KARST_CHUNK_VOLUME; i++) {
        noise[0][i] = (karst_block)random_between(&seed, 0, KARST_PLANKS);
    }
    karst_error error;
    int32_t written = 0;
    for (karst_result result = KARST_OK; result >= 0; written += result >= 0) {
        assert_true(written < 8);
        const karst_edit edit =
            karst_edit_write_blocks(box_of_chunk((karst_int3){4 * written, 1, 0}), noise[0]);
        result = karst_world_edit(game->world, &edit, NULL, &error);
        settle(game);
    }
    assert_true(written > 0);
    assert_int_equal(error.code, KARST_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "memory budget"));
    for (int32_t i = 0; i < written; i++) {
        const karst_vec3 inside = {256 * i + 32, 96, 32};
        assert_ok(karst_world_move_viewer(game->world, game->viewer, inside, NULL));
        settle(game);
        assert_ok(karst_world_read_blocks(game->world, box_of_chunk((karst_int3){4 * i, 1, 0}),
                                          noise[1], NULL));
        assert_memory_equal(noise[0], noise[1], KARST_CHUNK_VOLUME);
    }
    stop_watching(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_view_comes_coarse_and_then_sharpens),
        cmocka_unit_test(for_tools_each_mesh_is_final_and_the_end_is_the_same),
        cmocka_unit_test(each_point_in_view_has_one_chunk_after_every_batch),
        cmocka_unit_test(a_wavering_viewer_rebuilds_nothing),
        cmocka_unit_test(each_viewer_gets_full_detail_and_takes_it_away_on_leaving),
        cmocka_unit_test(changing_the_view_distance_leaves_near_terrain_as_it_is),
        cmocka_unit_test(detail_drops_to_fit_the_memory_budget_and_returns_when_it_can),
        cmocka_unit_test(edits_past_the_memory_budget_are_refused_and_none_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
