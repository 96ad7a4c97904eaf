// What reaches a world's store, when, and what comes back from it.
#include "world/edits_mirror.h"
#include "world/saving/reading.h"
#include "world/saving_host.h"
#include "world/tasks.h"
#include "world/world.h"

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

TEST(a_reader_that_edits_a_chunk_keeps_a_layer_that_the_writer_has_added_to_it) {
    const karst_int3 voxel = {9, 9, 9};
    const karst_edit pebble = karst_edit_write_ground(box_of_voxel(voxel), &(karst_ground){7});
    for (int is_loaded = 0; is_loaded < 2; is_loaded++) {
        memory_store *store = memory_store_create();
        host *writer = open_at(store, home);
        set(writer, 1, 1, 1, KARST_BRICK);
        assert_ok(karst_world_flush(writer->world, NULL));
        karst_world_desc desc = stored_plain(store);
        desc.store.write = NULL;
        host *reader = host_create(&desc, abroad);
        assert_true(karst_world_edit(writer->world, &pebble, NULL, NULL) >= 0);
        host_destroy(writer);

        visit(reader, is_loaded ? home : abroad);
        set(reader, 2, 1, 1, KARST_SAND);
        visit(reader, abroad);
        visit(reader, home);
        karst_ground found = 0;
        assert_ok(karst_world_get_ground(reader->world, voxel, &found, NULL));
        assert_int_equal(found, 7);
        assert_int_equal(host_block(reader, 2, 1, 1), KARST_SAND);
        host_destroy(reader);
        memory_store_destroy(store);
    }
}

TEST(a_reader_copies_a_chunk_with_the_summary_and_digest_that_the_writer_has_since_given_it) {
    memory_store *store = memory_store_create(), *copy = memory_store_create();
    host *writer = open_at(store, home);
    const karst_edit unseen =
        karst_edit_write_ground(box_of_voxel((karst_int3){9, 9, 9}), &(karst_ground){254});
    assert_true(karst_world_edit(writer->world, &unseen, NULL, NULL) >= 0);
    assert_ok(karst_world_flush(writer->world, NULL));
    assert_null(memory_store_find(store, KARST_RECORD_DIGEST, (karst_int3){0}));
    karst_world_desc desc = stored_plain(store);
    desc.store.write = NULL;
    host *reader = host_create(&desc, abroad);
    const karst_edit hill = karst_edit_add(karst_shape_sphere((karst_vec3){32, 32, 32}, 20), 1);
    assert_true(karst_world_edit(writer->world, &hill, NULL, NULL) >= 0);
    host_destroy(writer);

    const karst_store other = store_of(copy);
    assert_ok(karst_world_copy_to(reader->world, &other, NULL));
    host_destroy(reader);
    for (karst_record_kind kind = KARST_RECORD_VOXELS; kind <= KARST_RECORD_DIGEST; kind++) {
        const kept_record *found = memory_store_find(copy, kind, (karst_int3){0});
        const kept_record *wanted = memory_store_find(store, kind, (karst_int3){0});
        assert_true(found && found->size == wanted->size && found->summary == wanted->summary);
    }
    memory_store_destroy(copy);
    memory_store_destroy(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reopened_world_has_the_same_voxels_light_and_meshes),
        cmocka_unit_test(blobs_are_set_measured_replaced_and_removed),
        cmocka_unit_test(a_stalled_store_holds_up_neither_frames_nor_edits),
        cmocka_unit_test(flushing_needs_no_help_from_the_hosts_tasks),
        cmocka_unit_test(wrong_arguments_are_refused),
        cmocka_unit_test(a_chunk_whose_edits_are_undone_leaves_the_store_and_can_be_redone),
        cmocka_unit_test(a_write_goes_ahead_without_packs_that_never_get_their_turn),
        cmocka_unit_test(many_chunks_that_edits_have_left_are_written_before_a_write_is_due),
        cmocka_unit_test(a_job_that_finds_an_undone_chunk_gone_from_the_store_sees_no_damage),
        cmocka_unit_test(a_reader_that_edits_a_chunk_keeps_a_layer_that_the_writer_has_added_to_it),
        cmocka_unit_test(
            a_reader_copies_a_chunk_with_the_summary_and_digest_that_the_writer_has_since_given_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
