// Which edits and blobs reach a store together.
#include "world/saving_host.h"
#include "world/world.h"

#include <stdio.h>

enum { GROUPS = 40, FAR_APART = 640 };

// Each group has a voxel near the viewer, two far from it and from each other, and a blob.
static karst_int3 voxel_of_group(int32_t group, int32_t part) {
    return part == 0 ? (karst_int3){group % 8, 1, group / 8}
                     : (karst_int3){FAR_APART * (group % 5 * 2 + part), 1, group};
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
    const karst_edit beam = karst_edit_fill(
        karst_shape_voxels((karst_box){{0, 1, 1}, {64 * CHUNKS, 2, 2}}), KARST_BRICK);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_at_any_moment_has_each_group_whole_or_not_at_all),
        cmocka_unit_test(an_open_group_does_not_hold_back_earlier_edits),
        cmocka_unit_test(destroying_a_world_inside_a_group_saves_what_was_queued_before_it),
        cmocka_unit_test(an_edit_in_parts_and_its_undo_are_saved_whole),
        cmocka_unit_test(groups_that_always_overlap_the_queue_are_saved_all_the_same),
        cmocka_unit_test(
            a_blob_that_is_set_every_frame_behind_queued_edits_is_saved_with_its_group),
        cmocka_unit_test(a_blob_is_not_saved_before_the_edits_made_before_it),
        cmocka_unit_test(
            destroying_a_world_inside_a_group_that_has_changed_things_saves_all_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
