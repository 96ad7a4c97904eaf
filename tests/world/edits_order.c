// Where edits land, the order they apply in, their reports and their history.
#include "twins/random.h"
#include "world/edits_mirror.h"
#include "world/scene.h"

#include <math.h>

static const karst_box small_map = {{-10, -10, -10}, {10, 10, 10}};

// Endless stone below height 0, loaded around the origin.
static host *host_on_plain(int32_t threads, uint64_t history_bytes) {
    scene plain = {0};
    karst_world_desc desc = scene_world(&plain, true);
    desc.generator.context_size = sizeof plain;
    desc.threads = threads;
    desc.history_bytes = history_bytes;
    host *game = host_create(&desc, (karst_vec3){0});
    host_settle(game);
    return game;
}

static karst_block block_after_visit(host *game, karst_int3 at) {
    host_move(game, (karst_vec3){at.x, at.y, at.z});
    host_settle(game);
    return host_block(game, at.x, at.y, at.z);
}

TEST(blocks_at_negative_coordinates_and_at_the_limits_land_in_their_own_chunks) {
    const int32_t far = KARST_COORDINATE_LIMIT;
    const int32_t places[] = {-1, -64, -65, -far, far - 1},
                  origins[] = {-64, -64, -128, -far, far - 64};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const int32_t at = places[i];
        scene empty = {.ground = -2048};
        const karst_world_desc desc = scene_world(&empty, true);
        const karst_int3 voxel = {at, at % 1024, at};
        host *game = host_create(&desc, (karst_vec3){0});
        assert_true(karst_world_set_block(game->world, voxel, KARST_BRICK, NULL) >= 0);
        assert_int_equal(block_after_visit(game, voxel), KARST_BRICK);
        assert_int_equal(game->mesh_count, 1);
        assert_non_null(
            host_find(game, (karst_int3){origins[i], chunk_of(voxel.y) * 64, origins[i]}));
        const karst_box box =
            box_intersection(box_grown(box_of_voxel(voxel), 1), all_coordinates());
        karst_block around[27] = {0}, expected[27] = {0};
        expected[box_index(box, voxel)] = KARST_BRICK;
        assert_ok(karst_world_read_blocks(game->world, box, around, NULL));
        assert_memory_equal(around, expected, sizeof around);
        host_destroy(game);
    }
}

TEST(an_edit_is_there_after_leaving_at_once_and_returning) {
    for (int trial = 0; trial < 8; trial++) {
        host *game = host_on_plain(trial % 2 * 2, 0);
        const karst_edit mound = karst_edit_add(karst_shape_sphere((karst_vec3){0, 9, 0}, 4), 7);
        assert_ok(karst_world_set_block(game->world, (karst_int3){-1, 0, 0}, KARST_BRICK, NULL));
        assert_ok(karst_world_edit(game->world, &mound, NULL, NULL));
        host_move(game, (karst_vec3){9000, 0, 0});
        for (int frame = 0; frame < trial / 2; frame++) {
            host_frame(game);
        }
        if (trial >= 6) {
            host_settle(game);
            const karst_world_stats stats = karst_world_get_stats(game->world);
            assert_in_range(stats.edited_chunks, 4, 8);
            assert_in_range(stats.edit_bytes, 1, 40000);
        }
        assert_int_equal(block_after_visit(game, (karst_int3){-1, 0, 0}), KARST_BRICK);
        karst_ground sample = 0;
        assert_ok(karst_world_get_ground(game->world, (karst_int3){0, 9, 0}, &sample, NULL));
        assert_int_equal(karst_ground_material(sample), 7);
        assert_int_equal(host_sun(game, 0, 0, 0), 15 - 4);
        host_destroy(game);
    }
}

TEST(a_report_counts_what_was_removed) {
    host *game = host_on_plain(0, 0);
    const karst_shape cube = karst_shape_voxels((karst_box){{-2, -2, -2}, {2, 2, 2}});
    const karst_edit edits[] = {karst_edit_fill(cube, KARST_SAND),
                                karst_edit_fill(cube, KARST_SAND), karst_edit_add(cube, 9),
                                karst_edit_dig(cube), karst_edit_fill(cube, KARST_AIR)};
    karst_edit_report expected[] = {
        {.blocks[KARST_STONE] = 32}, {0}, {0}, {.ground[9] = 64}, {.blocks[KARST_SAND] = 64}};
    uint64_t first = 0;
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        karst_edit_report report;
        memset(&report, 0xEE, sizeof report);
        assert_ok(karst_world_edit(game->world, &edits[i], &report, NULL));
        first = i ? first : report.edit;
        expected[i].edit = first + i;
        assert_memory_equal(&report, &expected[i], sizeof report);
        assert_false(karst_world_poll_report(game->world, &report));
    }
    host_destroy(game);
}

TEST(an_edit_waits_for_those_that_it_overlaps_and_for_no_others) {
    host *game = host_on_plain(0, 1 << 20);
    karst_world *world = game->world;
    const karst_edit trench = edit_of_box((karst_box){{0, -1, 0}, {1000, 0, 1}}, KARST_SAND);
    const karst_edit over = edit_of_box((karst_box){{5, -1, 0}, {7, 0, 2}}, KARST_BRICK);
    karst_edit_report first, second, polled;
    assert_int_equal(karst_world_edit(world, &trench, &first, NULL), KARST_QUEUED);
    assert_int_equal(karst_world_edit(world, &over, &second, NULL), KARST_QUEUED);
    assert_int_equal(karst_world_set_block(world, (karst_int3){6, -1, 1}, KARST_SNOW, NULL),
                     KARST_QUEUED);
    assert_ok(karst_world_set_block(world, (karst_int3){-30, 5, -30}, KARST_SNOW, NULL));
    assert_int_equal(karst_world_get_stats(world).queued_edits, 3);
    assert_int_equal(host_block(game, 0, -1, 0), KARST_STONE);
    assert_false(karst_world_poll_report(world, &polled));

    assert_ok(karst_world_finish_edits(world, NULL));
    assert_int_equal(host_block(game, 4, -1, 0), KARST_SAND);
    assert_int_equal(host_block(game, 6, -1, 0), KARST_BRICK);
    assert_int_equal(host_block(game, 6, -1, 1), KARST_SNOW);
    assert_true(karst_world_poll_report(world, &polled));
    assert_true(polled.edit == first.edit && polled.blocks[KARST_STONE] == 1000);
    assert_true(karst_world_poll_report(world, &polled));
    assert_true(polled.edit == second.edit && polled.blocks[KARST_SAND] == 2);
    assert_false(karst_world_poll_report(world, &polled));

    // History is in the order of the calls, though the last edit was applied first.
    assert_true(karst_world_undo(world, NULL) >= 0);
    assert_ok(karst_world_finish_edits(world, NULL));
    assert_int_equal(host_block(game, -30, 5, -30), KARST_AIR);
    assert_int_equal(host_block(game, 6, -1, 1), KARST_SNOW);
    assert_int_equal(block_after_visit(game, (karst_int3){999, -1, 0}), KARST_SAND);
    host_destroy(game);
}

TEST(edits_need_no_viewer) {
    host *game = host_on_plain(1, 1 << 20);
    assert_ok(karst_world_remove_viewer(game->world, game->viewer, NULL));
    host_settle(game);
    const karst_int3 at = {700, -3, 0};
    karst_block block = KARST_SAND;
    const karst_edit write = karst_edit_write_blocks(box_of_voxel(at), &block);
    assert_int_equal(karst_world_edit(game->world, &write, NULL, NULL), KARST_QUEUED);
    block = KARST_SNOW;
    assert_ok(karst_world_finish_edits(game->world, NULL));
    assert_int_equal(karst_world_get_stats(game->world).edited_chunks, 1);
    assert_int_equal(karst_world_read_blocks(game->world, write.box, &block, NULL),
                     KARST_NOT_READY);
    assert_int_equal(block, KARST_SNOW);
    assert_ok(karst_world_add_viewer(game->world, (karst_vec3){0}, &game->viewer, NULL));
    assert_int_equal(block_after_visit(game, at), KARST_SAND);
    // A world may be destroyed with edits still queued.
    const karst_edit far = karst_edit_write_blocks(box_of_voxel((karst_int3){-9000, 0, 0}), &block);
    assert_int_equal(karst_world_edit(game->world, &far, NULL, NULL), KARST_QUEUED);
    host_destroy(game);
}

TEST(a_group_is_one_step_and_a_new_edit_ends_what_can_be_redone) {
    mirror *both = mirror_of_plain(small_map, 0);
    assert_int_equal(mirror_undo(both), KARST_DONE);
    mirror_begin_group(both);
    mirror_begin_group(both);
    assert_ok(mirror_edit(both, edit_of_box(box_grown((karst_box){0}, 3), KARST_SAND)));
    mirror_end_group(both);
    assert_int_equal(mirror_undo(both), KARST_ERROR_ARGUMENT);
    assert_ok(mirror_edit(both, karst_edit_add(karst_shape_sphere((karst_vec3){0}, 5), 1)));
    mirror_end_group(both);
    assert_ok(mirror_edit(both, edit_of_box(box_grown((karst_box){0}, 1), KARST_SAND)));
    assert_ok(mirror_undo(both));
    assert_int_equal(mirror_undo(both), KARST_DONE);
    mirror_check(both);
    assert_ok(mirror_redo(both));
    mirror_check(both);
    assert_ok(mirror_undo(both));
    assert_ok(mirror_edit(both, edit_of_box(small_map, KARST_SNOW)));
    assert_int_equal(mirror_redo(both), KARST_DONE);
    mirror_check(both);
    mirror_destroy(both);
}

TEST(history_forgets_its_oldest_steps_to_stay_under_its_cap) {
    enum { STEPS = 1600, CAP = 10000 };
    host *game = host_on_plain(0, CAP);
    for (int32_t i = 0; i < STEPS; i++) {
        assert_ok(karst_world_set_block(game->world, (karst_int3){i % 40 - 20, 0, i / 40 - 20},
                                        KARST_BRICK, NULL));
        assert_in_range(karst_world_get_stats(game->world).history_bytes, 1, CAP);
    }
    int32_t undone = 0;
    while (karst_world_undo(game->world, NULL) == KARST_OK) {
        undone++;
    }
    assert_in_range(undone, 20, STEPS - 1);
    for (int32_t i = 0; i < STEPS; i++) {
        assert_int_equal(host_block(game, i % 40 - 20, 0, i / 40 - 20),
                         i < STEPS - undone ? KARST_BRICK : KARST_AIR);
    }
    host_destroy(game);
}

TEST(a_step_too_large_for_history_is_applied_and_never_half_undone) {
    enum { CAP = 2000 };
    host *game = host_on_plain(0, CAP);
    assert_ok(karst_world_set_block(game->world, (karst_int3){0}, KARST_BRICK, NULL));
    karst_world_begin_group(game->world);
    for (int32_t radius = 26; radius > 0; radius--) {
        const karst_edit ball = karst_edit_fill(karst_shape_sphere((karst_vec3){0}, radius),
                                                (karst_block)(KARST_DIRT + radius % 2));
        assert_ok(karst_world_edit(game->world, &ball, NULL, NULL));
    }
    karst_world_end_group(game->world);
    assert_true(karst_world_get_stats(game->world).history_bytes <= CAP);
    assert_int_equal(karst_world_undo(game->world, NULL), KARST_DONE);
    assert_int_equal(host_block(game, 0, 0, 0), KARST_GRASS);
    host_destroy(game);
}

TEST(history_stays_under_its_cap_between_the_parts_of_an_edit) {
    enum { CAP = 2000 };
    host *game = host_on_plain(0, CAP);
    const karst_edit ball = karst_edit_fill(karst_shape_sphere((karst_vec3){0}, 100), KARST_BRICK);
    assert_int_equal(karst_world_edit(game->world, &ball, NULL, NULL), KARST_QUEUED);
    while (karst_world_get_stats(game->world).queued_edits > 0) {
        host_frame(game);
        assert_in_range(karst_world_get_stats(game->world).history_bytes, 0, CAP);
    }
    assert_int_equal(karst_world_undo(game->world, NULL), KARST_DONE);
    host_destroy(game);
}

// The edits of one chunk end first, which leaves thin gaps among the steps of all the rest.
TEST(steps_made_while_a_long_queue_drains_hold_no_more_memory_than_the_cap) {
    enum { QUEUED = 1 << 17, PERIOD = 64, LATER = 1000, CAP = 300000 };
    host *game = host_on_plain(0, CAP);
    for (int32_t i = 0; i < QUEUED; i++) {
        const karst_int3 far = {i % PERIOD ? 9000 : -9000, 0, 0};
        assert_int_equal(karst_world_set_block(game->world, far, KARST_BRICK, NULL), KARST_QUEUED);
    }
    while (karst_world_get_stats(game->world).queued_edits == QUEUED) {
        host_frame(game);
    }
    for (int32_t i = 0; i < LATER; i++) {
        const karst_int3 near = {i % 40, 0, i / 40};
        assert_ok(karst_world_set_block(game->world, near, KARST_BRICK, NULL));
    }
    host_settle(game);
    const uint64_t before = karst_world_get_stats(game->world).bytes;
    karst_world_clear_history(game->world);
    assert_in_range(before - karst_world_get_stats(game->world).bytes, CAP / 4, CAP);
    host_destroy(game);
}

TEST(a_refused_edit_changes_nothing_and_keeps_what_can_be_redone) {
    mirror *both = mirror_of_plain(small_map, 0);
    karst_world *world = both->game->world;
    assert_ok(mirror_edit(both, edit_of_box(small_map, KARST_SAND)));
    assert_ok(mirror_undo(both));
    const karst_block blocks[] = {KARST_BRICK, 200};
    const karst_edit refused[] = {
        edit_of_box(small_map, 200),
        edit_of_box(box_of_voxel(small_map.max), KARST_BRICK),
        karst_edit_write_blocks((karst_box){{-1, 0, 0}, {1, 1, 1}}, blocks),
        karst_edit_add(karst_shape_sphere((karst_vec3){0}, 1000), 1),
        karst_edit_add(karst_shape_sphere((karst_vec3){0, NAN, 0}, 3), 1),
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_true(mirror_edit(both, refused[i]) < 0);
    }
    assert_true(karst_world_set_block(world, (karst_int3){INT32_MAX, 0, INT32_MIN}, 1, NULL) < 0);
    assert_int_equal(karst_world_set_block(world, (karst_int3){0}, 200, NULL),
                     KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_world_edit(world, NULL, NULL, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_world_edit(NULL, refused, NULL, NULL), KARST_ERROR_ARGUMENT);
    mirror_check(both);
    assert_ok(mirror_redo(both));
    mirror_check(both);
    mirror_destroy(both);
}

TEST(finishing_ends_however_the_queued_edits_are_scattered) {
    scene plain = {.ground = 0};
    const karst_world_desc desc = scene_world(&plain, true);
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    enum { CHUNKS = 300 };
    for (int32_t i = 0; i < CHUNKS; i++) {
        const karst_int3 at = {i % 20 * KARST_CHUNK_SIZE, 1, i / 20 * KARST_CHUNK_SIZE};
        assert_int_equal(karst_world_set_block(world, at, KARST_BRICK, NULL), KARST_QUEUED);
    }
    assert_ok(karst_world_finish_edits(world, NULL));
    const karst_world_stats stats = karst_world_get_stats(world);
    assert_int_equal(stats.edited_chunks, CHUNKS);
    assert_in_range(stats.jobs_started, CHUNKS, 2 * CHUNKS); // A wake and a pack for each.
    karst_world_destroy(world);
}

TEST(queued_edits_of_one_chunk_wake_it_once) {
    scene plain = {.ground = 0};
    const karst_world_desc desc = scene_world(&plain, true);
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    enum { CHUNKS = 600, ROUNDS = 4 };
    for (int32_t i = 0; i < CHUNKS * ROUNDS; i++) {
        const karst_int3 at = {i % CHUNKS * KARST_CHUNK_SIZE, 1, 0};
        assert_true(karst_world_set_block(world, at, (karst_block)(1 + i / CHUNKS), NULL) >= 0);
    }
    assert_ok(karst_world_finish_edits(world, NULL));
    const karst_world_stats stats = karst_world_get_stats(world);
    assert_in_range(stats.jobs_started, CHUNKS, 2 * CHUNKS);
    assert_in_range(stats.peak_bytes, 0, CHUNKS * KARST_CHUNK_VOLUME * 5 / 6); // Never all awake.
    assert_ok(karst_world_add_viewer(world, (karst_vec3){0}, NULL, NULL));
    settle_world(world);
    karst_block last;
    assert_ok(karst_world_get_block(world, (karst_int3){0, 1, 0}, &last, NULL));
    assert_int_equal(last, ROUNDS);
    karst_world_destroy(world);
}

static void assert_row_is(const host *game, karst_box row, const karst_block expected[4]) {
    karst_block found[4];
    assert_ok(karst_world_read_blocks(game->world, row, found, NULL));
    assert_memory_equal(found, expected, sizeof found);
}

TEST(queued_single_blocks_take_little_room_and_keep_their_order_and_their_steps) {
    enum { EDITS = 3000 };
    static karst_block states[EDITS + 1][4];
    const karst_box row = {{8958, 1, 0}, {8962, 2, 1}}; // Two of its voxels in each of two chunks.
    host *game = host_on_plain(0, 1 << 24);
    const uint64_t before = karst_world_get_stats(game->world).bytes;
    uint64_t seed = 1;
    for (int i = 1; i <= EDITS; i++) {
        const int32_t x = random_between(&seed, 0, 2 + (i % 100 != 0)), width = 1 + (i % 100 == 0);
        const karst_block block = (karst_block)(1 + states[i - 1][x] % KARST_PLANKS);
        memcpy(states[i], states[i - 1], sizeof states[i]);
        memset(&states[i][x], block, (size_t)width);
        const karst_edit edit =
            edit_of_box((karst_box){{row.min.x + x, 1, 0}, {row.min.x + x + width, 2, 1}}, block);
        assert_int_equal(karst_world_edit(game->world, &edit, NULL, NULL), KARST_QUEUED);
    }
    const karst_world_stats queued = karst_world_get_stats(game->world);
    assert_int_equal(queued.queued_edits, EDITS);
    assert_in_range(queued.bytes - before, 0, EDITS * 130);
    host_move(game, (karst_vec3){row.min.x, 0, 0});
    host_settle(game);
    for (int i = EDITS; i > 0; i--) {
        assert_row_is(game, row, states[i]);
        assert_ok(karst_world_undo(game->world, NULL));
    }
    assert_row_is(game, row, states[0]);
    host_destroy(game);
}

// Gives the number of updates in which it was applied. None but the last may bring a mesh.
static int updates_to_apply(mirror *both, karst_result submitted) {
    assert_int_equal(submitted, KARST_QUEUED);
    int updates = 0;
    for (host *game = both->game; karst_world_get_stats(game->world).queued_edits; updates++) {
        assert_int_equal(game->replacements, 0);
        host_frame(game);
    }
    mirror_check(both);
    assert_true(both->game->replacements > 0);
    both->game->replacements = 0;
    return updates;
}

TEST(a_large_edit_and_its_undo_take_several_updates_and_show_at_once) {
    mirror *both = mirror_of_plain((karst_box){{0, 1, 0}, {500, 7, 500}}, 3);
    const karst_shape slab = karst_shape_box((karst_vec3){3, 2, 3}, (karst_vec3){490, 5, 490});
    assert_true(updates_to_apply(both, mirror_edit(both, karst_edit_add(slab, 2))) > 1);
    assert_true(updates_to_apply(both, mirror_undo(both)) > 1);
    mirror_destroy(both);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_at_negative_coordinates_and_at_the_limits_land_in_their_own_chunks),
        cmocka_unit_test(an_edit_is_there_after_leaving_at_once_and_returning),
        cmocka_unit_test(a_report_counts_what_was_removed),
        cmocka_unit_test(an_edit_waits_for_those_that_it_overlaps_and_for_no_others),
        cmocka_unit_test(edits_need_no_viewer),
        cmocka_unit_test(a_group_is_one_step_and_a_new_edit_ends_what_can_be_redone),
        cmocka_unit_test(history_forgets_its_oldest_steps_to_stay_under_its_cap),
        cmocka_unit_test(a_step_too_large_for_history_is_applied_and_never_half_undone),
        cmocka_unit_test(history_stays_under_its_cap_between_the_parts_of_an_edit),
        cmocka_unit_test(steps_made_while_a_long_queue_drains_hold_no_more_memory_than_the_cap),
        cmocka_unit_test(a_refused_edit_changes_nothing_and_keeps_what_can_be_redone),
        cmocka_unit_test(finishing_ends_however_the_queued_edits_are_scattered),
        cmocka_unit_test(queued_edits_of_one_chunk_wake_it_once),
        cmocka_unit_test(
            queued_single_blocks_take_little_room_and_keep_their_order_and_their_steps),
        cmocka_unit_test(a_large_edit_and_its_undo_take_several_updates_and_show_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
