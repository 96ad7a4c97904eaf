// What reaches a world's store, when, and what comes back from it.
#include "world/edits_mirror.h"
#include "world/record.h"
#include "world/saving/reading.h"
#include "world/saving_host.h"
#include "world/tasks.h"
#include "world/world.h"

#include <stdio.h>

static void edit_at_random(mirror *both, uint64_t *seed) {
    random_edit *made =
        random_edit_create(random_between(seed, KARST_EDIT_FILL, KARST_EDIT_PAINT),
                           random_voxel_in(both->desc.map, seed), KARST_GRAVEL, seed);
    assert_true(mirror_edit(both, made->edit) >= 0);
    random_edit_destroy(made);
}

TEST(a_reopened_world_has_the_same_voxels_light_and_meshes) {
    uint64_t seed = 7;
    for (int round = 0; round < 4; round++) {
        memory_store *store = memory_store_create();
        karst_terrain_desc terrain = karst_caves_defaults();
        terrain.base_height = 2;
        terrain.amplitude = 8;
        terrain.layer = round < 2 ? KARST_LAYER_BLOCKS : KARST_LAYER_GROUND;
        karst_world_desc desc = karst_world_defaults();
        desc.generator = karst_generator_caves(&terrain);
        desc.map = (karst_box){{-70, -12, -12}, {14, 12, 14}};
        desc.threads = round % 2 * 2;
        desc.store = store_of(store);
        mirror *both = mirror_create(desc);
        for (int i = 1; i <= 24; i++) {
            edit_at_random(both, &seed);
            if (i % 3 == 0) {
                assert_ok(karst_world_flush(both->game->world, NULL));
                assert_int_equal(karst_world_get_stats(both->game->world).edit_bytes, 0);
                visit(both->game, abroad);
            }
            if (i % 8 == 0) {
                both->awaited_count = 0;
                host_destroy(both->game);
                both->game = host_create(&both->desc, both->home);
                both->desc.store = (karst_store){0};
                mirror_check(both);
                both->desc.store = desc.store;
            }
        }
        mirror_destroy(both);
        memory_store_destroy(store);
    }
}

enum { GROUPS = 40, FAR_APART = 640 };

// Each group has a voxel near the viewer, two far from it and from each other, and a blob.
static karst_int3 voxel_of_group(int32_t group, int32_t part) {
    return part == 0 ? (karst_int3){group % 8, 1, group / 8}
                     : (karst_int3){FAR_APART * (group % 5 * 2 + part), 1, group};
}

static bool is_set_in(const karst_world *world, karst_int3 voxel, uint8_t *record) {
    static karst_block blocks[KARST_CHUNK_VOLUME];
    size_t size;
    record_parts parts;
    assert_ok(karst_world_encode_chunk(world, karst_chunk_at(voxel), record, &size, NULL));
    const karst_int3 cell = cell_of(voxel);
    return karst_record_split(record, size, &parts) &&
           karst_record_decode(&parts, LAYER_BLOCKS, blocks, KARST_SIMD_BEST) &&
           blocks[karst_chunk_index(cell.x, cell.y, cell.z)] == KARST_BRICK;
}

static int32_t count_whole_groups(memory_store *store) {
    memory_store *copy = memory_store_copy(store);
    const karst_world_desc desc = stored_plain(copy);
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    uint8_t *record = test_memory(KARST_CHUNK_BYTES_LIMIT);
    int32_t whole = 0;
    for (int32_t group = 0; group < GROUPS; group++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", group);
        const bool is_saved = is_set_in(world, voxel_of_group(group, 0), record);
        assert_int_equal(is_set_in(world, voxel_of_group(group, 1), record), is_saved);
        assert_int_equal(is_set_in(world, voxel_of_group(group, 2), record), is_saved);
        assert_int_equal(number_in(world, name), is_saved && group % 3 == 0);
        whole += is_saved;
    }
    free(record);
    karst_world_destroy(world);
    memory_store_destroy(copy);
    return whole;
}

// Stands in for time, which may bring a write at any moment.
static void let_time_pass(host *game, memory_store *store, uint64_t *seed) {
    if (random_between(seed, 0, 3) == 0) {
        host_frame(game);
    }
    if (random_between(seed, 0, 5) == 0) {
        assert_ok(karst_write_now(game->world, NULL));
        count_whole_groups(store);
    }
}

TEST(a_write_at_any_moment_has_each_group_whole_or_not_at_all) {
    for (uint64_t round = 0; round < 4; round++) {
        uint64_t seed = round;
        memory_store *store = memory_store_create();
        karst_world_desc desc = stored_plain(store);
        desc.threads = round % 2 ? 2 : 0;
        desc.jobs_per_frame = round < 2 ? 1 : 64;
        host *game = host_create(&desc, home);
        host_settle(game);
        for (int32_t group = 0; group < GROUPS; group++) {
            karst_world_begin_group(game->world);
            const int32_t first = random_between(&seed, 0, 3);
            for (int32_t i = 0; i < 4; i++) {
                const int32_t part = (first + i) % 4;
                char name[16];
                (void)snprintf(name, sizeof name, "%d", group);
                if (part < 3) {
                    const karst_int3 at = voxel_of_group(group, part);
                    set(game, at.x, at.y, at.z, KARST_BRICK);
                } else if (group % 3 == 0) {
                    assert_ok(karst_world_set_blob(game->world, name, &(uint32_t){1}, 4, NULL));
                }
                let_time_pass(game, store, &seed);
            }
            karst_world_end_group(game->world);
            let_time_pass(game, store, &seed);
        }
        assert_true(round != 2 || count_whole_groups(store) > 0);
        host_destroy(game);
        assert_int_equal(count_whole_groups(store), GROUPS);
        memory_store_destroy(store);
    }
}

TEST(an_open_group_does_not_hold_back_earlier_edits) {
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    set(game, 1, 1, 1, KARST_BRICK);
    karst_world_begin_group(game->world);
    set(game, 2, 1, 1, KARST_SAND);
    while (store->writes == 0) {
        host_frame(game);
    }
    karst_error error;
    assert_fails(karst_world_close(game->world, &error), KARST_ERROR_ARGUMENT, error, "group");
    host_destroy(game);

    game = open_at(store, home);
    assert_int_equal(host_block(game, 1, 1, 1), KARST_BRICK);
    assert_int_equal(host_block(game, 2, 1, 1), KARST_AIR);
    host_destroy(game);
    memory_store_destroy(store);
}

TEST(destroying_a_world_inside_a_group_saves_what_was_queued_before_it) {
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    set(game, 50001, 1, 1, KARST_BRICK);
    karst_world_begin_group(game->world);
    set(game, 50002, 1, 1, KARST_SAND);
    host_destroy(game);

    game = open_at(store, abroad);
    assert_int_equal(host_block(game, 50001, 1, 1), KARST_BRICK);
    assert_int_equal(host_block(game, 50002, 1, 1), KARST_AIR);
    host_destroy(game);
    memory_store_destroy(store);
}

TEST(an_edit_in_parts_and_its_undo_are_saved_whole) {
    enum { CHUNKS = 80 };
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    const karst_edit beam = edit_of_box((karst_box){{0, 1, 1}, {64 * CHUNKS, 2, 2}}, KARST_BRICK);
    for (size_t writes = 0; writes < 2; writes++) {
        assert_int_equal(writes ? karst_world_undo(game->world, NULL)
                                : karst_world_edit(game->world, &beam, NULL, NULL),
                         KARST_QUEUED);
        while (karst_world_get_stats(game->world).queued_edits > 0) {
            assert_ok(karst_write_now(game->world, NULL));
            assert_int_equal(store->writes, writes);
            host_frame(game);
        }
        assert_ok(karst_world_flush(game->world, NULL));
        assert_int_equal(store->writes, writes + 1);
        visit(game, abroad);
    }
    host_destroy(game);
    memory_store_destroy(store);
}

TEST(groups_that_always_overlap_the_queue_are_saved_all_the_same) {
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    for (int32_t frame = 1; store->writes == 0; frame++) {
        karst_world_begin_group(game->world);
        set(game, 1, 1, 1, (karst_block)(1 + frame % 2));
        set(game, 64 * (frame + 9), 1, 0, KARST_BRICK);
        karst_world_end_group(game->world);
        host_frame(game);
        game->world->saving.not_before = 0;
        assert_true(frame < 20);
    }
    host_destroy(game);
    memory_store_destroy(store);
}

TEST(a_blob_that_is_set_every_frame_behind_queued_edits_is_saved_with_its_group) {
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    for (uint32_t frame = 1; store->writes < 3; frame++) {
        karst_world_begin_group(game->world);
        set(game, 64 * ((int32_t)frame + 9), 1, 0, KARST_BRICK);
        assert_ok(karst_world_set_blob(game->world, "bricks", &frame, sizeof frame, NULL));
        karst_world_end_group(game->world);
        assert_int_equal(number_in(game->world, "bricks"), frame);
        host_frame(game);
        assert_true(karst_world_get_stats(game->world).queued_edits > 0 && frame < 40);
        game->world->saving.not_before = 0;

        memory_store *copy = memory_store_copy(store);
        const karst_world_desc desc = stored_plain(copy);
        karst_world *saved;
        assert_ok(karst_world_create(&desc, &saved, NULL));
        assert_int_equal(number_in(saved, "bricks"), karst_world_get_stats(saved).edited_chunks);
        karst_world_destroy(saved);
        memory_store_destroy(copy);
    }
    host_destroy(game);
    memory_store_destroy(store);
}

TEST(a_blob_is_not_saved_before_the_edits_made_before_it) {
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    set(game, 9000, 1, 1, KARST_BRICK);
    assert_ok(karst_world_set_blob(game->world, "bricks", &(uint32_t){9}, 4, NULL));
    assert_ok(karst_write_now(game->world, NULL));
    assert_int_equal(store->count, 0);
    update_until(game, KARST_OK);
    assert_int_equal(store->writes, 1);
    assert_int_equal(number_in(game->world, "bricks"), 9);
    host_destroy(game);
    memory_store_destroy(store);
}

TEST(blobs_are_set_measured_replaced_and_removed) {
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    karst_world *world = game->world;
    const char *names[] = {"m", "a'; drop", "zoë", "b"};
    for (uint32_t i = 0; i < 2 * COUNT_OF(names); i++) {
        assert_ok(karst_world_set_blob(world, names[i % 4], &i, sizeof i, NULL));
        assert_int_equal(number_in(world, names[i % 4]), i);
        assert_ok(i % 3 ? KARST_OK : karst_world_flush(world, NULL));
    }
    assert_ok(karst_world_set_blob(world, "b", NULL, 0, NULL));
    assert_ok(karst_world_flush(world, NULL));
    assert_int_equal(store->count, 3);
    assert_int_equal(number_in(world, "zoë"), 6);

    size_t size;
    karst_error error;
    assert_ok(karst_world_get_blob(world, "m", NULL, 0, &size, NULL));
    assert_int_equal(size, 4);
    assert_fails(karst_world_get_blob(world, "m", (char[3]){0}, 3, &size, &error),
                 KARST_ERROR_LIMIT, error, "4 bytes");
    assert_ok(karst_world_get_blob(world, "b", NULL, 0, &size, NULL));
    assert_int_equal(size, 0);
    assert_fails(karst_world_set_blob(world, "", "", 1, &error), KARST_ERROR_ARGUMENT, error,
                 "name");
    assert_fails(karst_world_set_blob(world, "m", "", KARST_BLOB_BYTES_LIMIT + 1, &error),
                 KARST_ERROR_LIMIT, error, "limit");
    host_destroy(game);
    memory_store_destroy(store);
}

TEST(a_stalled_store_holds_up_neither_frames_nor_edits) {
    memory_store *store = memory_store_create();
    karst_world_desc desc = stored_plain(store);
    desc.threads = 1;
    host *game = host_create(&desc, home);
    pthread_mutex_lock(&store->gate);
    for (karst_block block = KARST_STONE; block <= (karst_block)KARST_BRICK; block++) {
        set(game, -1, 1, -1, block);
        visit(game, abroad);
        visit(game, home);
        assert_int_equal(host_block(game, -1, 1, -1), block);
    }
    assert_int_equal(karst_world_save_status(game->world, NULL), KARST_QUEUED);
    pthread_mutex_unlock(&store->gate);
    host_destroy(game);

    game = open_at(store, home);
    assert_int_equal(host_block(game, -1, 1, -1), KARST_BRICK);
    host_destroy(game);
    memory_store_destroy(store);
}

TEST(flushing_needs_no_help_from_the_hosts_tasks) {
    static task_stack tasks;
    memory_store *store = memory_store_create();
    karst_world_desc desc = stored_plain(store);
    desc.tasks = (karst_task_system){submit_task, drain_tasks, &tasks};
    host *game = host_create(&desc, home);
    set(game, 1, 1, 1, KARST_BRICK);
    assert_ok(karst_world_flush(game->world, NULL));
    assert_non_null(memory_store_find(store, KARST_RECORD_VOXELS, (karst_int3){0}));
    host_destroy(game);
    memory_store_destroy(store);
}

TEST(wrong_arguments_are_refused) {
    karst_error error;
    karst_world *world;
    karst_world_desc desc = stored_plain(NULL);
    desc.store = (karst_store){.write = desc.store.write};
    assert_fails(karst_world_create(&desc, &world, &error), KARST_ERROR_ARGUMENT, error, "store");
    desc.store.write = NULL;
    assert_ok(karst_world_create(&desc, &world, NULL));
    assert_fails(karst_world_flush(world, &error), KARST_ERROR_ARGUMENT, error, "no store");
    assert_fails(karst_world_copy_to(world, NULL, &error), KARST_ERROR_ARGUMENT, error, "NULL");
    assert_fails(karst_world_flush(NULL, &error), KARST_ERROR_ARGUMENT, error, "NULL");
    assert_fails(karst_world_save_status(NULL, &error), KARST_ERROR_ARGUMENT, error, "NULL");
    assert_false(karst_world_poll_damage(NULL, &(karst_int3){0}, NULL));
    assert_ok(karst_world_close(world, NULL));
    assert_ok(karst_world_close(NULL, NULL));
}

// Whatever the group does first, and whether or not a write falls due before it begins.
TEST(destroying_a_world_inside_a_group_that_has_changed_things_saves_all_before_it) {
    for (uint32_t round = 0; round < 8; round++) {
        memory_store *store = memory_store_create();
        host *game = open_at(store, home);
        set(game, 50001, 1, 1, KARST_BRICK);
        assert_ok(karst_world_set_blob(game->world, "bricks", &(uint32_t){1}, 4, NULL));
        assert_ok(round < 4 ? KARST_OK : karst_write_now(game->world, NULL));
        set(game, 49983, 1, 1, KARST_BRICK);
        assert_ok(karst_world_set_blob(game->world, "bricks", &(uint32_t){2}, 4, NULL));
        karst_world_begin_group(game->world);
        for (uint32_t turn = round; turn < round + 4; turn++) {
            static const int32_t places[] = {1, 50002, 49982};
            if (turn % 4 < COUNT_OF(places)) {
                set(game, places[turn % 4], 1, 1, KARST_SAND);
            } else {
                assert_ok(karst_world_set_blob(game->world, "bricks", &(uint32_t){3}, 4, NULL));
            }
        }
        host_destroy(game);

        game = open_at(store, abroad);
        assert_int_equal(karst_world_get_stats(game->world).edited_chunks, 2);
        assert_int_equal(number_in(game->world, "bricks"), 2);
        assert_int_equal(host_block(game, 50001, 1, 1), KARST_BRICK);
        assert_int_equal(host_block(game, 49983, 1, 1), KARST_BRICK);
        assert_int_equal(host_block(game, 50002, 1, 1), KARST_AIR);
        assert_int_equal(host_block(game, 49982, 1, 1), KARST_AIR);
        host_destroy(game);
        memory_store_destroy(store);
    }
}

TEST(a_chunk_whose_edits_are_undone_leaves_the_store_and_can_be_redone) {
    static uint8_t record[KARST_CHUNK_BYTES_LIMIT];
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    const karst_edit boulder = karst_edit_add(karst_shape_sphere((karst_vec3){0, 9, 9}, 6), 1);
    karst_world_begin_group(game->world);
    set(game, 1, 1, 1, KARST_BRICK);
    assert_true(karst_world_edit(game->world, &boulder, NULL, NULL) >= 0);
    karst_world_end_group(game->world);
    for (int round = 0; round < 4; round++) {
        const bool is_done = round % 2 == 0;
        assert_ok(karst_world_flush(game->world, NULL));
        assert_int_equal(store->count > 0, is_done);
        visit(game, abroad);
        size_t size;
        assert_ok(karst_world_encode_chunk(game->world, (karst_int3){0}, record, &size, NULL));
        assert_true(size > 0);
        assert_int_equal(is_set_in(game->world, (karst_int3){1, 1, 1}, record), is_done);
        visit(game, home);
        assert_int_equal(host_block(game, 1, 1, 1), is_done ? KARST_BRICK : KARST_AIR);
        assert_true((is_done ? karst_world_undo : karst_world_redo)(game->world, NULL) >= 0);
    }
    assert_false(karst_world_poll_damage(game->world, &(karst_int3){0}, NULL));
    host_destroy(game);
    memory_store_destroy(store);
}

TEST(a_write_goes_ahead_without_packs_that_never_get_their_turn) {
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    for (int32_t round = 0; round < 2; round++) {
        set(game, 1 - 2 * round, 1, 1, KARST_BRICK);
        for (int turn = 0; turn < 2; turn++) {
            game->world->saving.not_before = 0;
            karst_saving_advance(game->world); // Unlike an update, this runs no other job.
        }
        assert_int_equal(store->writes, round + 1);
    }
    visit(game, abroad);
    visit(game, home);
    assert_int_equal(game->world->saving.packs_awaited, 0);
    assert_int_equal(host_block(game, 1, 1, 1), KARST_BRICK);
    assert_int_equal(host_block(game, -1, 1, 1), KARST_BRICK);
    host_destroy(game);
    memory_store_destroy(store);
}

TEST(many_chunks_that_edits_have_left_are_written_before_a_write_is_due) {
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    game->world->saving.not_before = INFINITY;
    for (int32_t i = 1; store->writes == 0; i++) {
        set(game, 64 * i, 1, 1000, KARST_BRICK);
        host_frame(game);
        assert_true(i < 400);
    }
    assert_true(store->count >= 256);
    host_destroy(game);
    memory_store_destroy(store);
}

TEST(a_job_that_finds_an_undone_chunk_gone_from_the_store_sees_no_damage) {
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    karst_world *world = game->world;
    set(game, 1, 1, 1, KARST_BRICK);
    assert_ok(karst_world_flush(world, NULL));
    assert_ok(karst_world_undo(world, NULL));
    chunk_source source;
    karst_archive_share(&world->edits.chunks, box_of_voxel((karst_int3){0}), 0, &source);
    assert_ok(karst_world_flush(world, NULL));
    assert_int_equal(store->count, 0);
    assert_ok(karst_fetch_voxels(&world->jobs, &source, &(record_parts){0}, &(karst_error){0}));
    assert_int_equal(source.damage, 0);
    karst_source_release(&world->memory, &source);
    host_destroy(game);
    memory_store_destroy(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reopened_world_has_the_same_voxels_light_and_meshes),
        cmocka_unit_test(a_write_at_any_moment_has_each_group_whole_or_not_at_all),
        cmocka_unit_test(an_open_group_does_not_hold_back_earlier_edits),
        cmocka_unit_test(destroying_a_world_inside_a_group_saves_what_was_queued_before_it),
        cmocka_unit_test(an_edit_in_parts_and_its_undo_are_saved_whole),
        cmocka_unit_test(groups_that_always_overlap_the_queue_are_saved_all_the_same),
        cmocka_unit_test(
            a_blob_that_is_set_every_frame_behind_queued_edits_is_saved_with_its_group),
        cmocka_unit_test(a_blob_is_not_saved_before_the_edits_made_before_it),
        cmocka_unit_test(blobs_are_set_measured_replaced_and_removed),
        cmocka_unit_test(a_stalled_store_holds_up_neither_frames_nor_edits),
        cmocka_unit_test(flushing_needs_no_help_from_the_hosts_tasks),
        cmocka_unit_test(wrong_arguments_are_refused),
        cmocka_unit_test(
            destroying_a_world_inside_a_group_that_has_changed_things_saves_all_before_it),
        cmocka_unit_test(a_chunk_whose_edits_are_undone_leaves_the_store_and_can_be_redone),
        cmocka_unit_test(a_write_goes_ahead_without_packs_that_never_get_their_turn),
        cmocka_unit_test(many_chunks_that_edits_have_left_are_written_before_a_write_is_due),
        cmocka_unit_test(a_job_that_finds_an_undone_chunk_gone_from_the_store_sees_no_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
