// What loads, in what order, and when it goes again.
#include "world/host.h"
#include "world/scene.h"

#include <math.h>
#include <stdatomic.h>

static double gap(double at, int32_t low) {
    return fmax(fmax(low - at, at - (low + KARST_CHUNK_SIZE)), 0);
}

static double distance_to_chunk(karst_vec3 from, karst_int3 origin) {
    return hypot(hypot(gap(from.x, origin.x), gap(from.y, origin.y)), gap(from.z, origin.z));
}

// A flat plain, whose meshes all lie in the chunks at height 0.
static host *plain_host(double view_distance, karst_vec3 position) {
    static scene plain = {.ground = 10};
    karst_world_desc desc = scene_world(&plain, true);
    desc.view_distance = view_distance;
    desc.detail_distance = INFINITY;
    return host_create(&desc, position);
}

static void assert_plain_shown_around(const host *game, karst_vec3 at, double view_distance) {
    const karst_int3 centre = karst_chunk_at(karst_voxel_at(at));
    for (int32_t i = 0; i < 15 * 15; i++) {
        const karst_int3 origin = {(centre.x + i % 15 - 7) * 64, 0, (centre.z + i / 15 - 7) * 64};
        const double distance = distance_to_chunk(at, origin);
        assert_true(distance > view_distance || host_find(game, origin));
        assert_true(distance <= view_distance + 48 || !host_find(game, origin));
    }
}

static void assert_same_order(const host *first, const host *second) {
    assert_int_equal(second->mesh_count, first->mesh_count);
    for (size_t i = 0; i < first->mesh_count; i++) {
        assert_memory_equal(&second->meshes[i].origin, &first->meshes[i].origin,
                            sizeof(karst_int3));
    }
}

TEST(meshes_come_nearest_first_and_in_the_same_order_with_any_threads) {
    const karst_vec3 eye = {10, 100, -20};
    scene towers = {.ground = 10};
    scene_add(&towers, (karst_box){{-10, -200, -10}, {-5, 10, -5}}, KARST_AIR);
    scene_add(&towers, (karst_box){{70, 10, 0}, {75, 400, 5}}, KARST_BRICK);
    karst_world_desc desc = scene_world(&towers, true);
    desc.view_distance = desc.detail_distance = 420;
    host *first = host_create(&desc, eye);
    host_settle(first);
    assert_true(first->mesh_count > 150);
    for (size_t i = 1; i < first->mesh_count; i++) {
        assert_true(distance_to_chunk(eye, first->meshes[i - 1].origin) <=
                    distance_to_chunk(eye, first->meshes[i].origin) + 1e-9);
    }

    desc.threads = 4;
    desc.jobs_per_frame = 7;
    host *second = host_create(&desc, eye);
    host_settle(second);
    assert_same_order(first, second);
    host_destroy(first);
    host_destroy(second);
}

static karst_result fill_counted_plain(void *fills, const karst_fill *fill, karst_error *error) {
    static scene plain = {.ground = 10};
    ++*(atomic_int *)fills;
    return scene_generator(&plain, false).fill(&plain, fill, error);
}

// A small budget leaves the cache room for few chunks, as if the map were far wider.
TEST(a_wide_map_comes_in_a_fixed_order_and_few_chunks_are_generated_twice) {
    enum { COLUMNS = 40, HALF = COLUMNS * KARST_CHUNK_SIZE / 2 };
    atomic_int fills = 0;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = (karst_generator){.fill = fill_counted_plain, .context = &fills};
    desc.map = (karst_box){{-HALF, 0, -HALF}, {HALF, 20, HALF}};
    desc.view_distance = desc.detail_distance = INFINITY;
    desc.query_distance = desc.threads = 0;
    desc.memory_budget = 256 << 20;
    host *first = host_create(&desc, (karst_vec3){0, 20, 0});
    host_settle(first);
    assert_int_equal(first->mesh_count, COLUMNS * COLUMNS);
    assert_in_range(fills, first->mesh_count, first->mesh_count * 4 / 3);

    desc.threads = 3;
    host *second = host_create(&desc, (karst_vec3){0, 20, 0});
    host_settle(second);
    assert_same_order(first, second);
    host_destroy(first);
    host_destroy(second);
}

TEST(the_view_is_whole_and_no_wider_wherever_a_viewer_wanders) {
    uint64_t seed = 1;
    karst_vec3 at = {0, 20, 0};
    host *game = plain_host(130, at);
    for (int step = 0; step < 200; step++) {
        const int32_t stride = step % 10 == 0 ? 150 : 6;
        at.x += random_between(&seed, -stride, stride);
        at.z += random_between(&seed, -stride, stride);
        host_move(game, at);
        host_frame(game);
        if (step % 3 == 0) {
            host_settle(game);
            assert_plain_shown_around(game, at, 130);
            assert_int_equal(host_block(game, (int32_t)at.x + 45, 9, (int32_t)at.z), KARST_STONE);
        }
    }
    host_destroy(game);
}

static void assert_wavering_reloads_nothing(host *game) {
    uint64_t jobs = 0;
    for (int step = 0; step < 20; step++) {
        host_move(game, (karst_vec3){step % 2 ? 15 : -15, 20, 0});
        host_settle(game);
        jobs = step < 2 ? karst_world_get_stats(game->world).jobs_started : jobs;
    }
    assert_int_equal(karst_world_get_stats(game->world).jobs_started, jobs);
    assert_int_equal(game->removals, 0);
    host_destroy(game);
}

TEST(a_viewer_wavering_at_the_edge_reloads_nothing) {
    assert_wavering_reloads_nothing(plain_host(128, (karst_vec3){0, 20, 0}));
}

TEST(ground_that_turned_out_to_have_no_surface_is_not_generated_again) {
    karst_terrain_desc hills = karst_hills_defaults();
    hills.layer = KARST_LAYER_GROUND;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(&hills);
    desc.query_distance = 0;
    assert_wavering_reloads_nothing(host_create(&desc, (karst_vec3){0, 20, 0}));
}

TEST(each_of_several_viewers_has_its_view_until_it_is_removed) {
    const karst_vec3 places[] = {{0, 20, 0}, {-3000, 20, 900}, {7000, 20, 0}};
    host *game = plain_host(100, places[0]);
    karst_viewer_id second;
    karst_viewer_id twin;
    assert_ok(karst_world_add_viewer(game->world, places[1], &second, NULL));
    assert_ok(karst_world_add_viewer(game->world, places[2], NULL, NULL));
    assert_ok(karst_world_add_viewer(game->world, places[0], &twin, NULL));
    host_settle(game);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_plain_shown_around(game, places[i], 100);
    }

    assert_ok(karst_world_remove_viewer(game->world, game->viewer, NULL));
    host_settle(game);
    assert_int_equal(game->removals, 0);
    assert_ok(karst_world_remove_viewer(game->world, second, NULL));
    host_settle(game);
    assert_null(host_find(game, (karst_int3){-3008, 0, 896}));
    assert_plain_shown_around(game, places[0], 100);
    assert_plain_shown_around(game, places[2], 100);
    host_destroy(game);
}

TEST(the_view_distance_can_grow_and_shrink) {
    const karst_vec3 at = {5, 20, 5};
    host *game = plain_host(64, at);
    const double distances[] = {300, 30, 200};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        assert_ok(karst_world_set_view_distance(game->world, distances[i], NULL));
        host_settle(game);
        assert_plain_shown_around(game, at, distances[i]);
    }
    host_destroy(game);
}

TEST(a_mesh_that_is_gone_before_it_is_polled_is_never_heard_of) {
    host *game = plain_host(64, (karst_vec3){0, 20, 0});
    while (karst_world_get_stats(game->world).pending > 0) {
        assert_ok(karst_world_update(game->world, NULL));
    }
    assert_true(karst_world_get_stats(game->world).meshes > 0);
    host_move(game, (karst_vec3){9000, 20, 0});
    host_settle(game);
    assert_int_equal(game->removals, 0);
    assert_null(host_find(game, (karst_int3){0, 0, 0}));
    host_destroy(game);
}

TEST(what_is_not_loaded_is_not_air) {
    host *game = plain_host(300, (karst_vec3){0, 20, 0});
    karst_block block;
    karst_light_levels level;
    assert_int_equal(karst_world_get_block(game->world, (karst_int3){0, 20, 0}, &block, NULL),
                     KARST_NOT_READY);
    host_settle(game);
    assert_int_equal(host_block(game, 0, 20, 0), KARST_AIR);
    assert_int_equal(karst_world_get_block(game->world, (karst_int3){250, 20, 0}, &block, NULL),
                     KARST_NOT_READY);
    assert_int_equal(karst_world_get_light(game->world, (karst_int3){0, 900, 0}, &level, NULL),
                     KARST_NOT_READY);
    host_destroy(game);
}

TEST(a_server_gets_voxels_and_no_meshes) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    desc.outputs = 0;
    host *game = host_create(&desc, (karst_vec3){0, 0, 0});
    host_settle(game);
    assert_int_equal(game->mesh_count, 0);
    assert_int_equal(host_block(game, 0, -100, 0), KARST_STONE);
    assert_int_equal(host_sun(game, 0, -100, 0), 0);
    assert_int_equal(host_sun(game, 0, 100, 0), 15);
    host_destroy(game);
}

static void assert_memory_flat_in_flight(uint32_t layer, uint32_t outputs, uint64_t limit) {
    karst_terrain_desc hills = karst_hills_defaults();
    hills.layer = layer;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(&hills);
    desc.view_distance = desc.detail_distance = 512;
    desc.outputs = outputs;
    host *game = host_create(&desc, (karst_vec3){0, 60, 0});
    uint64_t early_peak = 0;
    for (int step = 0; step < 48; step++) {
        host_move(game, (karst_vec3){step * 48, 60, step * 17});
        host_settle(game);
        early_peak = step < 24 ? karst_world_get_stats(game->world).peak_bytes : early_peak;
    }
    const uint64_t peak = karst_world_get_stats(game->world).peak_bytes;
    assert_in_range(peak, early_peak, early_peak + early_peak / 8);
    assert_in_range(peak, 1, limit);
    host_destroy(game);
}

TEST(blocks_out_to_512_voxels_stay_flat_under_128_megabytes_in_flight) {
    assert_memory_flat_in_flight(KARST_LAYER_BLOCKS, KARST_OUTPUT_PACKED, 128000000);
}

TEST(ground_out_to_512_voxels_stays_flat_under_256_megabytes_in_flight) {
    assert_memory_flat_in_flight(KARST_LAYER_GROUND, KARST_OUTPUT_PACKED, 256000000);
    assert_memory_flat_in_flight(KARST_LAYER_GROUND, KARST_OUTPUT_GROUND_SAMPLES, 256000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_come_nearest_first_and_in_the_same_order_with_any_threads),
        cmocka_unit_test(a_wide_map_comes_in_a_fixed_order_and_few_chunks_are_generated_twice),
        cmocka_unit_test(the_view_is_whole_and_no_wider_wherever_a_viewer_wanders),
        cmocka_unit_test(a_viewer_wavering_at_the_edge_reloads_nothing),
        cmocka_unit_test(ground_that_turned_out_to_have_no_surface_is_not_generated_again),
        cmocka_unit_test(each_of_several_viewers_has_its_view_until_it_is_removed),
        cmocka_unit_test(the_view_distance_can_grow_and_shrink),
        cmocka_unit_test(a_mesh_that_is_gone_before_it_is_polled_is_never_heard_of),
        cmocka_unit_test(what_is_not_loaded_is_not_air),
        cmocka_unit_test(a_server_gets_voxels_and_no_meshes),
        cmocka_unit_test(blocks_out_to_512_voxels_stay_flat_under_128_megabytes_in_flight),
        cmocka_unit_test(ground_out_to_512_voxels_stays_flat_under_256_megabytes_in_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
