// Two saved worlds under teleports, edits, changing view distances and several viewers. It runs for
// a few rounds, or with `make soak` for as many minutes as its argument says, at 60 updates a
// second.
#include "base/memory.h"
#include "io/support/folder.h"
#include "karst/save_file.h"
#include "voxel/editing.h"
#include "world/world.h"

#include <stdio.h>
#include <time.h>

enum { SITES = 48, SITE_RADIUS = 40, VIEWERS = 4, MARKER_HEIGHT = 1500, ROUND_LIMIT = 4096 };

enum { GROWTH_ALLOWED = 1 << 20 }; // Bytes: the index of edited chunks may still be filling.

static double minutes;

typedef struct site {
    karst_int3 centre;
    karst_block marker; // What stands high over it. Each edit there changes that too.
} site;

typedef struct game {
    const char *path;
    karst_save *save;
    karst_world *world;
    uint64_t seed;
    site sites[SITES];
    karst_viewer_id viewers[VIEWERS]; // 0 where there is none.
    site *undoable;
    karst_block marker_before;
    uint64_t edits, teleports, markers_seen;
} game;

static karst_vec3 point_at(karst_int3 voxel) {
    return (karst_vec3){voxel.x, voxel.y, voxel.z};
}

static karst_int3 marker_of(const site *place) {
    return (karst_int3){place->centre.x, MARKER_HEIGHT, place->centre.z};
}

static void open_game(game *play, uint32_t layer) {
    karst_biomes_desc biomes = karst_biomes_defaults();
    biomes.terrain.layer = layer;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_biomes(&biomes);
    desc.outputs = KARST_OUTPUT_PACKED;
    desc.detail_distance = minutes > 0 ? 128 : 32;
    desc.view_distance = desc.query_distance = 16;
    desc.history_bytes = 1 << 20;
    desc.threads = 2;
    assert_ok(karst_save_open(play->path, NULL, &desc, &play->save, NULL));
    assert_ok(karst_world_create(&desc, &play->world, NULL));
    memset(play->viewers, 0, sizeof play->viewers);
}

static void close_game(game *play) {
    assert_ok(karst_world_close(play->world, NULL));
    karst_save_close(play->save);
}

static void start_game(game *play, uint32_t layer) {
    const karst_biomes_desc biomes = karst_biomes_defaults();
    for (site *next = play->sites; next < play->sites + SITES; next++) {
        const karst_xz at = {random_between(&play->seed, -9000, 9000),
                             random_between(&play->seed, -9000, 9000)};
        karst_land land;
        assert_ok(karst_land_at(&biomes, &at, 1, 1, KARST_SIMD_BEST, &land, NULL));
        next->centre = (karst_int3){at.x, (int32_t)land.height, at.z};
    }
    open_game(play, layer);
}

static site *any_site(game *play) {
    return &play->sites[random_between(&play->seed, 0, minutes > 0 ? SITES - 1 : 3)];
}

static void put_viewer(game *play, karst_viewer_id *id, karst_vec3 position) {
    assert_ok(*id ? karst_world_move_viewer(play->world, *id, position, NULL)
                  : karst_world_add_viewer(play->world, position, id, NULL));
}

static void drop_viewer(game *play, karst_viewer_id *id) {
    assert_ok(*id ? karst_world_remove_viewer(play->world, *id, NULL) : KARST_OK);
    *id = 0;
}

static void teleport(game *play) {
    karst_viewer_id *id = &play->viewers[random_between(&play->seed, 0, VIEWERS - 1)];
    const karst_box anywhere = {{-1000000000, -50, -1000000000}, {1000000000, 300, 1000000000}};
    switch (random_between(&play->seed, 0, 3)) {
    case 0: drop_viewer(play, id); break;
    case 1: put_viewer(play, id, point_at(random_voxel_in(anywhere, &play->seed))); break;
    case 2: put_viewer(play, id, point_at(marker_of(any_site(play)))); break;
    default: put_viewer(play, id, point_at(any_site(play)->centre));
    }
    play->teleports++;
}

static void edit(game *play) {
    site *place = play->undoable = any_site(play);
    const karst_box around = box_grown(box_of_voxel(place->centre), SITE_RADIUS);
    random_edit *made =
        random_edit_create(random_between(&play->seed, KARST_EDIT_FILL, KARST_EDIT_PAINT),
                           random_voxel_in(around, &play->seed), KARST_WATER + 1, &play->seed);
    play->marker_before = place->marker;
    place->marker = (karst_block)(place->marker % KARST_PLANKS + 1);
    karst_world_begin_group(play->world);
    assert_true(karst_world_edit(play->world, &made->edit, NULL, NULL) >= 0);
    assert_true(karst_world_set_block(play->world, marker_of(place), place->marker, NULL) >= 0);
    play->edits++;
    assert_ok(karst_world_set_blob(play->world, "edits", &play->edits, sizeof play->edits, NULL));
    karst_world_end_group(play->world);
    random_edit_destroy(made);
}

static void undo(game *play) {
    if (play->undoable) {
        assert_true(karst_world_undo(play->world, NULL) != KARST_DONE);
        play->undoable->marker = play->marker_before;
        play->undoable = NULL;
    }
}

static void check_markers(game *play) {
    for (const site *next = play->sites;
         next < play->sites + SITES && !karst_world_get_stats(play->world).queued_edits; next++) {
        karst_block block;
        if (karst_world_get_block(play->world, marker_of(next), &block, NULL) == KARST_OK) {
            assert_int_equal(block, next->marker);
            play->markers_seen++;
        }
    }
}

static void play_frame(game *play) {
    static const double distances[] = {0, 40, 100, 300, 2000, 16000, 65536};
    const int32_t choice = random_between(&play->seed, 0, minutes > 0 ? 120 : 50);
    if (choice < 20) {
        edit(play);
    } else if (choice < 24) {
        undo(play);
    } else if (choice < 30) {
        teleport(play);
    } else if (choice < 32) {
        const int32_t last = minutes > 0 ? (int32_t)COUNT_OF(distances) - 1 : 3;
        const double distance = distances[random_between(&play->seed, 0, last)];
        assert_ok(karst_world_set_view_distance(play->world, distance, NULL));
    } else if (choice == 32) {
        assert_ok(karst_world_flush(play->world, NULL));
    }
    assert_ok(karst_world_update(play->world, NULL));
    for (karst_event event; karst_world_poll(play->world, &event);) {
    }
    assert_true(karst_world_save_status(play->world, NULL) >= 0);
    check_markers(play);
}

// With no viewer and all saved, and its spare memory dropped, a world holds little but its history.
static uint64_t bytes_at_rest(game *play) {
    for (size_t i = 0; i < VIEWERS; i++) {
        drop_viewer(play, &play->viewers[i]);
    }
    assert_ok(karst_world_flush(play->world, NULL));
    settle_world(play->world);
    karst_release_scratch(&play->world->memory, &play->world->pool);
    karst_release_scratch(&play->world->memory, &play->world->saving.writer);
    karst_lighter_destroy(play->world->edits.lighter);
    play->world->edits.lighter = NULL;
    karst_heap_drop_spares(&play->world->memory);
    const karst_world_stats stats = karst_world_get_stats(play->world);
    assert_int_equal(stats.meshes + stats.host_bytes + stats.edit_bytes, 0);
    // These grow to fit the largest edit so far.
    const edits *scratch = &play->world->edits;
    return stats.bytes - memory_size(scratch->staged.bytes) - memory_size(scratch->before) -
           memory_size(scratch->changes);
}

static uint64_t play_round(game *play) {
    for (int frame = 0; frame < (minutes > 0 ? 900 : 40); frame++) {
        play_frame(play);
        nanosleep(&(struct timespec){.tv_nsec = minutes > 0 ? 16000000 : 2000000}, NULL);
    }
    return bytes_at_rest(play);
}

static void check_reopened(game *play, uint32_t layer) {
    close_game(play);
    open_game(play, layer);
    uint64_t saved = 0;
    assert_ok(karst_world_get_blob(play->world, "edits", &saved, sizeof saved, &(size_t){0}, NULL));
    assert_true(saved > 0 && saved == play->edits);
    for (const site *next = play->sites; next < play->sites + SITES; next++) {
        if (next->marker) {
            const uint64_t seen = play->markers_seen;
            put_viewer(play, play->viewers, point_at(marker_of(next)));
            settle_world(play->world);
            check_markers(play);
            assert_true(play->markers_seen > seen);
        }
    }
    karst_save_report report;
    assert_ok(karst_save_check(play->save, &report, NULL));
    assert_ok(report.first_fault.code);
    close_game(play);
}

TEST(memory_stays_flat_and_every_edit_is_kept) {
    static game games[] = {{.path = "blocks.karst", .seed = 1},
                           {.path = "smooth.karst", .seed = 2}};
    static uint64_t held[ROUND_LIMIT];
    start_game(&games[0], KARST_LAYER_BLOCKS);
    start_game(&games[1], KARST_LAYER_GROUND);
    const time_t start = time(NULL);
    size_t rounds = 0;
    while (rounds < 4 || (rounds < ROUND_LIMIT && difftime(time(NULL), start) < 60 * minutes)) {
        held[rounds++] = play_round(&games[0]) + play_round(&games[1]);
        const uint64_t peak = karst_world_get_stats(games[0].world).peak_bytes +
                              karst_world_get_stats(games[1].world).peak_bytes;
        print_message("%4.0f s: %.1f MB at rest, %.0f MB at most; %.0f edits, %.0f teleports\n",
                      difftime(time(NULL), start), (double)held[rounds - 1] / 1e6,
                      (double)peak / 1e6, (double)(games[0].edits + games[1].edits),
                      (double)(games[0].teleports + games[1].teleports));
    }
    const uint64_t half_way = held[rounds / 2 - 1];
    assert_in_range(held[rounds - 1], 0, half_way + GROWTH_ALLOWED);
    check_reopened(&games[0], KARST_LAYER_BLOCKS);
    check_reopened(&games[1], KARST_LAYER_GROUND);
}

int main(int argc, char **argv) {
    minutes = argc > 1 ? strtod(argv[1], NULL) : 0;
    const struct CMUnitTest tests[] = {TEST_IN_FOLDER(memory_stays_flat_and_every_edit_is_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
