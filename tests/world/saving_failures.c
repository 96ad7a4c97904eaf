// Saving while the store, the generator or the allocator fails.
#include "support/allocator.h"
#include "world/saving_host.h"
#include "world/tasks.h"

TEST(a_failed_write_loses_nothing_and_is_tried_again) {
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    store->fails_writes = true;
    set(game, 1, 1, 1, KARST_BRICK);
    update_until(game, KARST_ERROR_SYSTEM);
    set(game, 2, 1, 1, KARST_SAND);
    karst_error error;
    assert_fails(karst_world_close(game->world, &error), KARST_ERROR_SYSTEM, error, "disk is full");
    visit(game, abroad);
    visit(game, home);
    assert_int_equal(host_block(game, 1, 1, 1), KARST_BRICK);

    store->fails_writes = false;
    update_until(game, KARST_OK);
    memory_store *copy = memory_store_copy(store);
    host_destroy(game);
    game = open_at(copy, home);
    assert_int_equal(host_block(game, 1, 1, 1), KARST_BRICK);
    assert_int_equal(host_block(game, 2, 1, 1), KARST_SAND);
    host_destroy(game);
    memory_store_destroy(copy);
    memory_store_destroy(store);
}

TEST(a_write_that_is_too_large_does_not_outlive_its_cause) {
    static const char huge[4096];
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    store->record_limit = sizeof huge - 1;
    set(game, 1, 1, 1, KARST_BRICK);
    assert_ok(karst_world_set_blob(game->world, "small", &(uint32_t){1}, 4, NULL));
    assert_ok(karst_world_set_blob(game->world, "huge", huge, sizeof huge, NULL));
    assert_int_equal(karst_world_flush(game->world, NULL), KARST_ERROR_SYSTEM);
    assert_ok(karst_world_set_blob(game->world, "huge", NULL, 0, NULL));
    assert_ok(karst_world_flush(game->world, NULL));
    host_destroy(game);

    game = open_at(store, home);
    assert_int_equal(host_block(game, 1, 1, 1), KARST_BRICK);
    assert_int_equal(number_in(game->world, "small"), 1);
    host_destroy(game);
    memory_store_destroy(store);
}

static karst_generator sound_generator;

static karst_result fill_but_the_west(void *context, const karst_fill *fill, karst_error *error) {
    return fill->region.origin.x < 0
               ? karst_fail(error, KARST_ERROR_GENERATOR, "the west is missing")
               : sound_generator.fill(context, fill, error);
}

static void fail_a_few_times(host *game) {
    for (int failures = 0; failures < 8;) {
        failures += karst_world_wait(game->world, &(karst_event){0}, NULL) < 0;
    }
}

TEST(jobs_that_fail_elsewhere_keep_no_queued_edit_from_a_save_or_a_copy) {
    static task_stack tasks;
    for (int round = 0; round < 4; round++) {
        const bool awaited_by_a_batch = round % 2, copies = round / 2;
        memory_store *store = memory_store_create(), *other = memory_store_create();
        karst_world_desc desc = stored_plain(store);
        sound_generator = desc.generator;
        desc.generator.fill = fill_but_the_west;
        desc.generator.bound = NULL;
        desc.map.min.y = -64;
        desc.map.max.y = 64;
        desc.tasks = (karst_task_system){submit_task, drain_tasks, &tasks};
        host *game = host_create(&desc, (karst_vec3){32, 0, 32});
        fail_a_few_times(game);
        if (awaited_by_a_batch) {
            set(game, 32, -1, 32, KARST_BRICK);
            fail_a_few_times(game);
        }
        assert_ok(karst_world_update(game->world, NULL));
        drain_tasks(&tasks);
        set(game, 50001, 1, 1, KARST_BRICK);
        const karst_store copy = store_of(other);
        assert_ok(copies ? karst_world_copy_to(game->world, &copy, NULL) : KARST_OK);
        host_destroy(game);
        assert_non_null(memory_store_find(copies ? other : store, KARST_RECORD_VOXELS,
                                          (karst_int3){781, 0, 0}));
        memory_store_destroy(other);
        memory_store_destroy(store);
    }
}

static karst_result fill_only_in_full(void *context, const karst_fill *fill, karst_error *error) {
    return fill->region.step > 1 ? karst_fail(error, KARST_ERROR_GENERATOR, "it has no far terrain")
                                 : sound_generator.fill(context, fill, error);
}

// A pack needs far terrain for its digest. Both kinds of edit stay first in the queue for long.
TEST(packs_that_keep_failing_cut_short_no_run_of_blocks_and_no_edit_in_parts) {
    static uint8_t record[KARST_CHUNK_BYTES_LIMIT];
    static task_stack tasks;
    const karst_int3 last = {64 * 300, 1, 1};
    for (int in_parts = 0; in_parts < 2; in_parts++) {
        memory_store *store = memory_store_create();
        karst_world_desc desc = stored_plain(store);
        sound_generator = desc.generator;
        desc.generator.fill = fill_only_in_full;
        desc.tasks = (karst_task_system){run_at_once, drain_tasks, &tasks};
        host *game = host_create(&desc, home);
        set(game, 1, 1, 1, KARST_BRICK);
        fail_a_few_times(game);
        for (int i = 0; i < 40000 && !in_parts; i++) {
            set(game, last.x, last.y, last.z, KARST_SAND);
        }
        const karst_box box = {{in_parts ? 640 : last.x, 1, 1}, {last.x + 1, 2, 2}};
        const karst_edit edit = karst_edit_fill(karst_shape_voxels(box), KARST_BRICK);
        assert_int_equal(karst_world_edit(game->world, &edit, NULL, NULL), KARST_QUEUED);
        assert_ok(karst_world_flush(game->world, NULL));
        assert_true(is_set_in(game->world, last, record));
        host_destroy(game);
        memory_store_destroy(store);
    }
}

TEST(undo_leaves_alone_a_chunk_that_was_lost_after_its_edit) {
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    for (karst_block block = KARST_SAND; block <= (karst_block)KARST_SNOW; block++) {
        karst_world_begin_group(game->world);
        set(game, 1, 1, 1, block);
        set(game, -1, 1, 1, block);
        karst_world_end_group(game->world);
    }
    assert_ok(karst_world_flush(game->world, NULL));
    visit(game, abroad);
    memory_store_find(store, KARST_RECORD_VOXELS, (karst_int3){0})->size = 1;
    assert_int_equal(karst_world_undo(game->world, NULL), KARST_QUEUED);
    visit(game, home);
    assert_int_equal(host_block(game, 1, 1, 1), KARST_AIR);
    assert_int_equal(host_block(game, -1, 1, 1), KARST_SNOW - 1);
    host_destroy(game);
    assert_int_equal(store->set_aside, 0);
    memory_store_destroy(store);
}

TEST(a_chunk_that_is_damaged_again_is_reported_and_set_aside_again) {
    memory_store *store = memory_store_create();
    host *game = open_at(store, home);
    for (size_t round = 0; round < 3; round++) {
        set(game, 1, 1, 1, KARST_BRICK);
        assert_ok(karst_world_flush(game->world, NULL));
        assert_int_equal(store->set_aside, round);
        visit(game, abroad);
        memory_store_find(store, KARST_RECORD_VOXELS, (karst_int3){0})->size = 1;
        visit(game, home);
        assert_true(karst_world_poll_damage(game->world, &(karst_int3){0}, NULL));
    }
    host_destroy(game);
    memory_store_destroy(store);
}

// Gives the number of allocations that it made.
static size_t add_to_a_copy(memory_store *original, size_t failing_call) {
    memory_store *store = memory_store_copy(original), *other = memory_store_create();
    allocation_log log = {.failing_call = failing_call};
    karst_world_desc desc = stored_plain(store);
    desc.map = (karst_box){{0, -4, 0}, {70, 8, 8}};
    desc.allocator = logging_allocator(&log);
    host game = {0};
    INSIST(karst_world_create(&desc, &game.world, NULL));
    INSIST(karst_world_set_block(game.world, (karst_int3){2, 1, 1}, KARST_SAND, NULL));
    INSIST(karst_world_set_blob(game.world, "new", &(uint32_t){2}, 4, NULL));
    INSIST(karst_world_flush(game.world, NULL));
    INSIST(karst_world_add_viewer(game.world, home, NULL, NULL));
    INSIST(host_wait(&game));
    INSIST(karst_world_set_block(game.world, (karst_int3){3, 1, 1}, KARST_SNOW, NULL));
    const karst_store copy = store_of(other);
    INSIST(karst_world_copy_to(game.world, &copy, NULL));
    INSIST(karst_world_close(game.world, NULL));
    assert_int_equal(log.bytes, 0);

    for (int i = 0; i < 2; i++) {
        desc.store = store_of(i ? other : store);
        desc.allocator = (karst_allocator){0};
        host *reopened = host_create(&desc, home);
        host_settle(reopened);
        assert_int_equal(host_block(reopened, 1, 1, 1), KARST_BRICK);
        assert_int_equal(host_block(reopened, 2, 1, 1), KARST_SAND);
        assert_int_equal(host_block(reopened, 3, 1, 1), KARST_SNOW);
        assert_int_equal(number_in(reopened->world, "old") + number_in(reopened->world, "new"), 3);
        assert_int_equal(karst_world_get_stats(reopened->world).edited_chunks, 2);
        host_destroy(reopened);
    }
    memory_store_destroy(other);
    memory_store_destroy(store);
    return log.calls;
}

TEST(no_failed_allocation_loses_an_edit_or_leaks) {
    memory_store *original = memory_store_create();
    host *game = open_at(original, home);
    set(game, 1, 1, 1, KARST_BRICK);
    set(game, 65, 1, 1, KARST_BRICK);
    assert_ok(karst_world_set_blob(game->world, "old", &(uint32_t){1}, 4, NULL));
    host_destroy(game);
    for (size_t call = add_to_a_copy(original, 0); call > 0; call--) {
        add_to_a_copy(original, call);
    }
    memory_store_destroy(original);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_write_loses_nothing_and_is_tried_again),
        cmocka_unit_test(a_write_that_is_too_large_does_not_outlive_its_cause),
        cmocka_unit_test(jobs_that_fail_elsewhere_keep_no_queued_edit_from_a_save_or_a_copy),
        cmocka_unit_test(packs_that_keep_failing_cut_short_no_run_of_blocks_and_no_edit_in_parts),
        cmocka_unit_test(undo_leaves_alone_a_chunk_that_was_lost_after_its_edit),
        cmocka_unit_test(a_chunk_that_is_damaged_again_is_reported_and_set_aside_again),
        cmocka_unit_test(no_failed_allocation_loses_an_edit_or_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
