// Everything at once: viewers that come, go and jump, jobs that fail, and a host that seldom polls.
#include "support/allocator.h"
#include "world/host.h"

enum { SEEDS = 4, VIEWERS = 4, VIEW_DISTANCE = 70, QUERY_DISTANCE = 20 };

static const karst_box map = {{-150, -40, -100}, {190, 70, 100}};

// Caves that fail on every seventh call until they are mended.
typedef struct flaky {
    karst_generator caves;
    atomic_uint calls;
    atomic_bool mended;
} flaky;

static bool fails_now(flaky *terrain) {
    return ++terrain->calls % 7 == 0 && !terrain->mended;
}

static karst_result fill_flaky(void *context, const karst_fill *fill, karst_error *error) {
    flaky *terrain = context;
    return fails_now(terrain) ? KARST_ERROR_SYSTEM
                              : terrain->caves.fill(terrain->caves.context, fill, error);
}

static karst_result bound_flaky(void *context, const karst_region *region, karst_simd simd,
                                karst_span *span, karst_error *error) {
    flaky *terrain = context;
    return fails_now(terrain)
               ? KARST_ERROR_SYSTEM
               : terrain->caves.bound(terrain->caves.context, region, simd, span, error);
}

static karst_vec3 random_place(uint64_t *seed) {
    const int32_t x = random_between(seed, map.min.x - 100, map.max.x + 100);
    const int32_t y = random_between(seed, map.min.y - 100, map.max.y + 100);
    return (karst_vec3){x, y, random_between(seed, map.min.z - 100, map.max.z + 100)};
}

// `viewer` is 0 while there is none.
static void disturb(host *game, karst_viewer_id *viewer, uint64_t *seed) {
    const int32_t choice = random_between(seed, 0, 9);
    if (!*viewer) {
        assert_ok(karst_world_add_viewer(game->world, random_place(seed), viewer, NULL));
    } else if (choice == 0) {
        assert_ok(karst_world_remove_viewer(game->world, *viewer, NULL));
        *viewer = 0;
    } else if (choice == 1) {
        assert_ok(karst_world_set_view_distance(game->world, random_between(seed, 0, 150), NULL));
    } else if (choice < 5) {
        assert_ok(karst_world_move_viewer(game->world, *viewer, random_place(seed), NULL));
    }
}

// Gives the number of failures.
static int run_turmoil(host *game, uint64_t *seed) {
    karst_viewer_id viewers[VIEWERS] = {0};
    int failures = 0;
    for (int frame = 0; frame < 100; frame++) {
        disturb(game, &viewers[frame % VIEWERS], seed);
        failures += karst_world_update(game->world, NULL) == KARST_ERROR_SYSTEM;
        karst_event event;
        if (frame % 2 == 0) {
            const karst_result result = karst_world_wait(game->world, &event, NULL);
            failures += result == KARST_ERROR_SYSTEM;
            if (result == KARST_OK) {
                host_take(game, &event);
            }
        }
    }
    for (int i = 0; i < VIEWERS; i++) {
        assert_true(!viewers[i] ||
                    karst_world_remove_viewer(game->world, viewers[i], NULL) == KARST_OK);
    }
    return failures;
}

// A job that failed before the generator was mended may still be reported.
static void settle_after_failures(host *game) {
    karst_event event;
    for (karst_result result;
         (result = karst_world_wait(game->world, &event, NULL)) != KARST_DONE;) {
        if (result == KARST_OK) {
            host_take(game, &event);
        }
    }
}

static void assert_shows_all_of(const host *game, const host *calm, karst_int3 near) {
    assert_true(calm->mesh_count > 0);
    for (size_t i = 0; i < calm->mesh_count; i++) {
        const shown_mesh *shown = host_find(game, calm->meshes[i].origin);
        assert_true(shown && shown->hash == calm->meshes[i].hash);
    }
    for (int32_t step = -QUERY_DISTANCE / 2; step <= QUERY_DISTANCE / 2; step++) {
        const karst_int3 at = {near.x + step, near.y + step, near.z - step};
        assert_int_equal(host_block(game, at.x, at.y, at.z), host_block(calm, at.x, at.y, at.z));
        assert_int_equal(host_sun(game, at.x, at.y, at.z), host_sun(calm, at.x, at.y, at.z));
    }
}

static void assert_recovers(uint32_t layer, uint32_t outputs, int32_t threads, uint64_t seed) {
    karst_terrain_desc caves = karst_caves_defaults();
    caves.layer = layer;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_caves(&caves);
    desc.map = map;
    desc.view_distance = VIEW_DISTANCE;
    desc.query_distance = QUERY_DISTANCE;
    desc.outputs = outputs;
    desc.threads = threads;
    desc.jobs_per_frame = random_between(&seed, 1, 12);
    const karst_vec3 home = {0, 20, 0};
    host *calm = host_create(&desc, home);
    host_settle(calm);

    flaky terrain = {.caves = desc.generator};
    allocation_log log = {0};
    desc.generator = (karst_generator){
        .fill = fill_flaky, .bound = bound_flaky, .layers = layer, .context = &terrain};
    desc.allocator = logging_allocator(&log);
    host *game = host_create(&desc, random_place(&seed));
    assert_true(run_turmoil(game, &seed) > 0);

    terrain.mended = true;
    host_move(game, (karst_vec3){1000, 0, 0});
    assert_ok(karst_world_set_view_distance(game->world, VIEW_DISTANCE, NULL));
    assert_ok(karst_world_add_viewer(game->world, home, NULL, NULL));
    settle_after_failures(game);
    assert_int_equal(karst_world_get_stats(game->world).meshes, game->mesh_count);
    assert_shows_all_of(game, calm, karst_voxel_at(home));
    host_destroy(game);
    host_destroy(calm);
    assert_int_equal(log.bytes, 0);
}

TEST(after_any_turmoil_a_world_shows_what_a_calm_one_does) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const int32_t threads = seed % 2 ? 3 : 0;
        assert_recovers(KARST_LAYER_BLOCKS, KARST_OUTPUT_PACKED, threads, seed);
        assert_recovers(KARST_LAYER_GROUND, KARST_OUTPUT_TRIANGLES, threads, seed);
        assert_recovers(KARST_LAYER_GROUND, KARST_OUTPUT_GROUND_SAMPLES, threads, seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_turmoil_a_world_shows_what_a_calm_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
