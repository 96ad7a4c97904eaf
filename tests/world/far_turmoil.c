// Random edits, lamps, journeys and failures in a world with detail levels, against a calm one.
#include "support/allocator.h"
#include "voxel/editing.h"
#include "world/far_host.h"

enum { CHECKS = 3, ACTS_PER_CHECK = 25, EDIT_LIMIT = CHECKS * ACTS_PER_CHECK };

enum { VIEW = 1000, FAR = KARST_COORDINATE_LIMIT };

// Unaligned, at a corner of all coordinates, and too small for any coarse level.
static const karst_box maps[] = {{{-300, -27, 41}, {333, 70, 75}},
                                 {{FAR - 30, -5, -FAR}, {FAR, 64, 520 - FAR}},
                                 {{63, 0, -1}, {65, 30, 0}}};

typedef struct game_of_chance {
    far_host *game;
    allocation_log log;
    karst_box map;
    uint64_t seed;
    karst_vec3 position;
    karst_lamp_id torch;
    karst_edit standing[EDIT_LIMIT]; // Those that have not been undone.
    size_t standing_count;
} game_of_chance;

static karst_vec3 point_in(karst_box box, uint64_t *seed) {
    const karst_int3 at = random_voxel_in(box, seed);
    return (karst_vec3){at.x + 0.5, at.y + 0.5, at.z + 0.5};
}

static void play_frames(game_of_chance *play, int32_t frames) {
    for (; frames > 0; frames--) {
        const karst_result result = karst_world_update(play->game->world, NULL);
        assert_true(result == KARST_OK || result == KARST_ERROR_MEMORY);
        if (random_between(&play->seed, 0, 2) > 0) {
            far_host_poll(play->game);
        }
    }
}

// Some are undone before the world has caught up with them. Each of those surely changes something.
static void edit_at_random(game_of_chance *play) {
    uint64_t *seed = &play->seed;
    const karst_shape ball =
        karst_shape_sphere(point_in(play->map, seed), random_between(seed, 1, 20));
    const karst_edit edits[] = {
        karst_edit_fill(ball, KARST_AIR), karst_edit_fill(ball, KARST_BRICK), karst_edit_dig(ball),
        karst_edit_add(ball, KARST_MATERIAL_SNOW), karst_edit_fill(ball, KARST_SNOW)};
    const int32_t chosen = random_between(seed, 0, 4);
    if (karst_world_edit(play->game->world, &edits[chosen], NULL, NULL) < 0) {
        return;
    }
    if (chosen < 4) {
        play->standing[play->standing_count++] = edits[chosen];
        return;
    }
    play_frames(play, random_between(seed, 0, 20));
    while (karst_world_undo(play->game->world, NULL) < 0) {
    }
}

static void act_at_random(game_of_chance *play) {
    const int32_t choice = random_between(&play->seed, 0, 9);
    if (choice < 3) {
        play->position = point_in(play->map, &play->seed);
        far_host_move(play->game, play->position);
    } else if (choice == 3) {
        const double view = random_between(&play->seed, 0, 1) ? VIEW : 20;
        assert_ok(karst_world_set_view_distance(play->game->world, view, NULL));
    } else if (choice < 9) {
        edit_at_random(play);
    } else if (karst_world_get_desc(play->game->world)->threads == 0) {
        play->log.failing_call = play->log.calls + (size_t)random_between(&play->seed, 1, 100);
    }
    while (karst_world_move_lamp(play->game->world, play->torch, play->position, 0xFFF, NULL) < 0) {
    }
    play_frames(play, random_between(&play->seed, 0, 6));
}

// A viewer that has come from elsewhere keeps finer levels in places, so the trees differ a little.
static void check(game_of_chance *play, karst_world_desc desc) {
    assert_ok(karst_world_set_view_distance(play->game->world, VIEW, NULL));
    while (far_host_wait(play->game) == KARST_ERROR_MEMORY) {
    }
    far_host_settle(play->game);
    assert_ground_is_closed(play->game, play->position, VIEW);

    desc.allocator = (karst_allocator){0};
    desc.coarse_first = 0;
    desc.view_distance = VIEW;
    far_host *calm = far_host_create(&desc, play->position);
    assert_ok(karst_world_remove_viewer(calm->world, calm->viewer, NULL));
    assert_ok(karst_world_add_lamp(calm->world, play->position, 0xFFF, NULL, NULL));
    for (size_t i = 0; i < play->standing_count; i++) {
        far_host_edit(calm, play->standing[i]);
    }
    far_host_settle(calm);
    assert_ok(karst_world_add_viewer(calm->world, play->position, NULL, NULL));
    far_host_settle(calm);
    size_t shared = 0;
    for (const far_mesh *mesh = calm->meshes; mesh < calm->meshes + calm->mesh_count; mesh++) {
        const karst_chunk_id id = mesh->id;
        const far_mesh *same = far_host_find(play->game, id);
        if (same && same->hash != mesh->hash) {
            fail_msg("part %d of %d, %d, %d at level %d is stale", id.part, id.x, id.y, id.z,
                     id.level);
        }
        shared += same != NULL;
    }
    assert_true(3 * shared >= calm->mesh_count);
    far_host_destroy(calm);
}

// KARST_SEED in the environment picks other acts.
TEST(every_level_ends_as_in_a_calm_world_and_nothing_leaks) {
    const char *chosen = getenv("KARST_SEED");
    for (uint32_t round = 0; round < 4; round++) {
        game_of_chance play = {.seed = 4 * (chosen ? strtoull(chosen, NULL, 10) : 0) + round};
        karst_terrain_desc terrain = karst_hills_defaults();
        terrain.layer = round % 2 ? KARST_LAYER_GROUND : KARST_LAYER_BLOCKS;
        karst_world_desc desc = far_world(karst_generator_hills(&terrain), VIEW);
        desc.map = play.map = maps[(play.seed / 4 + round) % COUNT_OF(maps)];
        desc.outputs |= random_between(&play.seed, 0, 1) ? KARST_OUTPUT_GROUND_SAMPLES : 0;
        desc.view_distance = random_between(&play.seed, 0, 1) ? VIEW : 20;
        play.position = point_in(play.map, &play.seed);
        desc.threads = round / 2 ? 2 : 0;
        desc.allocator = logging_allocator(&play.log);
        desc.coarse_first = (uint32_t)random_between(&play.seed, 0, 1);
        desc.query_distance = 100 * random_between(&play.seed, 0, 1);
        desc.jobs_per_frame = random_between(&play.seed, 1, 64);
        play.game = far_host_create(&desc, play.position);
        assert_ok(karst_world_add_lamp(play.game->world, play.position, 0xFFF, &play.torch, NULL));
        for (int act = 1; act <= EDIT_LIMIT; act++) {
            act_at_random(&play);
            if (act % ACTS_PER_CHECK == 0) {
                check(&play, desc);
            }
        }
        for (int left = random_between(&play.seed, 1, 9); left > 0; left--) {
            play.standing_count = 0;
            act_at_random(&play);
        }
        far_host_destroy(play.game);
        assert_int_equal(play.log.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_ends_as_in_a_calm_world_and_nothing_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
