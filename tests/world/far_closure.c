// Levels join without a gap, after every update.
#include "world/far_host.h"

#include <math.h>
#include <sched.h>

enum { LEGS = SHORTENED ? 2 : 6 }; // Of each path.

static karst_terrain_desc steep_terrain(uint32_t layer) {
    karst_terrain_desc terrain = karst_caves_defaults();
    terrain.layer = layer;
    terrain.base_height = 50;
    terrain.amplitude = 120;
    terrain.carve_depth = 12;
    return terrain;
}

static double between(uint64_t *seed, double low, double high) {
    return low + (high - low) * (double)(random_bits(seed) >> 40) / (1 << 24);
}

static karst_vec3 place_in(uint64_t *seed, karst_box box) {
    const double x = between(seed, box.min.x, box.max.x), y = between(seed, box.min.y, box.max.y);
    return (karst_vec3){x, y, between(seed, box.min.z, box.max.z)};
}

// Near a viewer, and on an edge or a corner of the chunks of some level.
static karst_edit edit_at_boundary(uint64_t *seed, karst_vec3 near, karst_box map) {
    const double size = 128 << random_bits(seed) % 2;
    const karst_vec3 centre = {fmin(fmax(round(near.x / size) * size, map.min.x), map.max.x),
                               64.0 * (double)(random_bits(seed) % 3),
                               fmin(fmax(round(near.z / size) * size, map.min.z), map.max.z)};
    const karst_shape ball = karst_shape_sphere(centre, between(seed, 5, 22));
    switch (random_bits(seed) % 4) {
    case 0: return karst_edit_dig(ball);
    case 1: return karst_edit_add(ball, KARST_MATERIAL_SNOW);
    case 2: return karst_edit_fill(ball, KARST_AIR);
    default: return karst_edit_fill(ball, KARST_BRICK);
    }
}

static void assert_is_closed(const far_host *game) {
    assert_ground_is_closed(game, (karst_vec3){0}, INFINITY);
    assert_blocks_are_closed(game);
}

// Stops short of the end at times, so that moves and edits also come in the middle of the work.
static void run_frames(far_host *game, int most_changes) {
    while (most_changes > 0 && karst_world_get_stats(game->world).pending > 0) {
        if (far_host_frame(game)) {
            assert_is_closed(game);
            most_changes--;
        } else {
            sched_yield();
        }
    }
}

// Its sides and its floor are off the grid of every level, and the terrain meets its ceiling.
static const karst_box island = {{-205, 3, -141}, {395, 133, 173}};

static void wander(uint32_t layer, int32_t threads, int viewer_count, uint64_t seed) {
    const karst_terrain_desc terrain = steep_terrain(layer);
    karst_world_desc desc = far_world(karst_generator_caves(&terrain), INFINITY);
    desc.map = island;
    desc.threads = threads;
    desc.coarse_first = 1;
    const karst_box range = {{-500, -100, -300}, {700, 250, 300}};
    far_host *game = far_host_create(&desc, place_in(&seed, island));
    karst_viewer_id viewers[2] = {game->viewer};
    if (viewer_count > 1) {
        assert_ok(karst_world_add_viewer(game->world, place_in(&seed, range), &viewers[1], NULL));
    }
    uint32_t seam_levels = 0;
    for (int leg = 0; leg < LEGS; leg++) {
        const karst_vec3 goal = place_in(&seed, leg % 3 == 2 ? range : island);
        assert_ok(karst_world_move_viewer(game->world, viewers[leg % viewer_count], goal, NULL));
        for (int edit = 0; edit < 2; edit++) {
            far_host_edit(game, edit_at_boundary(&seed, goal, island));
            far_host_frame(game);
            assert_is_closed(game);
            run_frames(game, 1 + (int)(random_bits(&seed) % 4));
            seam_levels |= far_host_levels(game, true);
        }
    }
    run_frames(game, INT32_MAX);
    far_host_settle(game);
    assert_is_closed(game);
    assert_int_equal(seam_levels & 6, 6);
    far_host_destroy(game);
}

TEST(ground_stays_closed_while_a_viewer_wanders_and_edits) {
    wander(KARST_LAYER_GROUND, 0, 1, 1);
}

TEST(ground_stays_closed_with_threads_and_two_viewers) {
    wander(KARST_LAYER_GROUND, 2, 2, 2);
}

TEST(blocks_stay_closed_while_a_viewer_wanders_and_edits) {
    wander(KARST_LAYER_BLOCKS, 0, 1, 3);
}

TEST(blocks_stay_closed_with_threads_and_two_viewers) {
    wander(KARST_LAYER_BLOCKS, 2, 2, 4);
}

// Whether chunks of three levels have surfaces and touch a point.
static bool three_levels_meet(const far_host *game, karst_int3 point) {
    uint32_t levels = 0;
    for (const far_mesh *mesh = game->meshes; mesh < game->meshes + game->mesh_count; mesh++) {
        const int32_t half = KARST_CHUNK_SIZE / 2 << mesh->id.level;
        const bool touches = abs(point.x - mesh->origin.x - half) <= half &&
                             abs(point.y - mesh->origin.y - half) <= half &&
                             abs(point.z - mesh->origin.z - half) <= half;
        levels |= (uint32_t)(touches && mesh->id.part == 0) << mesh->id.level;
    }
    return __builtin_popcount(levels) >= 3;
}

static size_t count_meetings(const far_host *game) {
    size_t count = 0;
    for (size_t i = 0; i < game->mesh_count; i++) {
        count += three_levels_meet(game, game->meshes[i].origin);
    }
    return count;
}

TEST(endless_ground_is_closed_within_the_view_where_three_levels_meet) {
    enum { VIEW = 500 };
    karst_terrain_desc terrain = steep_terrain(KARST_LAYER_GROUND);
    terrain.base_height = 0;
    const karst_world_desc desc = far_world(karst_generator_ridged(&terrain), VIEW);
    karst_vec3 position = {90, 90, 90};
    far_host *game = far_host_create(&desc, position);
    far_host_settle(game);
    size_t meetings = 0;
    for (int leg = 0; leg < LEGS; leg++) {
        position = (karst_vec3){position.x + 30, position.y - 25, position.z + 15};
        far_host_move(game, position);
        do {
            far_host_frame(game);
            assert_ground_is_closed(game, position, VIEW);
        } while (karst_world_get_stats(game->world).pending > 0);
        meetings += count_meetings(game);
    }
    assert_true(meetings > 0);
    far_host_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_stays_closed_while_a_viewer_wanders_and_edits),
        cmocka_unit_test(ground_stays_closed_with_threads_and_two_viewers),
        cmocka_unit_test(blocks_stay_closed_while_a_viewer_wanders_and_edits),
        cmocka_unit_test(blocks_stay_closed_with_threads_and_two_viewers),
        cmocka_unit_test(endless_ground_is_closed_within_the_view_where_three_levels_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
