// Applying chunks, and listing those of a step of history.
#include "karst/network.h"

#include "base/coordinates.h"
#include "support/allocator.h"
#include "world/host.h"
#include "world/memory_store.h"
#include "world/scene.h"

typedef struct message {
    uint8_t bytes[KARST_CHUNK_BYTES_LIMIT];
    size_t size;
} message;

static const karst_box whole_map = {{0, 0, 0}, {128, 64, 64}};
static const karst_int3 lamp = {5, 40, 5}, next_door = {64, 40, 5};

// Stone below 32.
static karst_world_desc plain(void) {
    static scene ground = {.ground = 32};
    karst_world_desc desc = scene_world(&ground, true);
    desc.map = whole_map;
    desc.outputs = 0;
    desc.query_distance = 128;
    return desc;
}

static host *loaded(karst_world_desc desc) {
    host *game = host_create(&desc, (karst_vec3){0});
    host_settle(game);
    return game;
}

static karst_ground ground_in(const host *game, karst_int3 voxel) {
    karst_ground sample = 0;
    assert_ok(karst_world_get_ground(game->world, voxel, &sample, NULL));
    return sample;
}

// The first chunk with a lamp in it, and a ball of ground that reaches into the second.
static message *edited_chunk(void) {
    host *server = loaded(plain());
    const karst_edit ball = karst_edit_add(karst_shape_sphere((karst_vec3){64, 40, 5}, 2), 1);
    assert_ok(karst_world_set_block(server->world, lamp, KARST_LAMP, NULL));
    assert_ok(karst_world_edit(server->world, &ball, NULL, NULL));
    message *sent = test_memory(sizeof *sent);
    assert_ok(
        karst_world_encode_chunk(server->world, (karst_int3){0}, sent->bytes, &sent->size, NULL));
    host_destroy(server);
    return sent;
}

static karst_result apply(host *game, const message *sent, karst_error *error) {
    return karst_world_apply_chunk(game->world, sent->bytes, sent->size, error);
}

static void assert_untouched(const host *game) {
    const karst_world_stats stats = karst_world_get_stats(game->world);
    assert_int_equal(stats.queued_edits + stats.edited_chunks, 0);
}

TEST(a_chunk_replaces_its_own_voxels_and_no_others) {
    message *sent = edited_chunk();
    host *client = loaded(plain());
    assert_ok(karst_world_set_block(client->world, (karst_int3){9, 9, 9}, KARST_AIR, NULL));
    assert_ok(apply(client, sent, NULL));
    assert_int_equal(host_block(client, lamp.x, lamp.y, lamp.z), KARST_LAMP);
    assert_int_equal(host_block(client, 9, 9, 9), KARST_STONE);
    assert_int_not_equal(ground_in(client, (karst_int3){63, 40, 5}), KARST_GROUND_AIR);
    assert_int_equal(ground_in(client, next_door), KARST_GROUND_AIR);
    host_destroy(client);
    free(sent);
}

TEST(a_chunk_leaves_nothing_to_undo_or_redo) {
    message *sent = edited_chunk();
    const karst_world_desc desc = plain();
    for (int is_loaded = 0; is_loaded < 2; is_loaded++) {
        host *client = is_loaded ? loaded(desc) : host_create(&desc, (karst_vec3){0});
        assert_true(karst_world_set_block(client->world, next_door, KARST_BRICK, NULL) >= 0);
        assert_true(karst_world_set_block(client->world, next_door, KARST_SAND, NULL) >= 0);
        assert_true(karst_world_undo(client->world, NULL) >= 0);
        assert_int_equal(apply(client, sent, NULL), is_loaded ? KARST_OK : KARST_QUEUED);
        assert_int_equal(karst_world_redo(client->world, NULL), KARST_DONE);
        assert_true(karst_world_set_block(client->world, lamp, KARST_AIR, NULL) >= 0);
        assert_true(karst_world_undo(client->world, NULL) >= 0);
        assert_int_equal(karst_world_undo(client->world, NULL), KARST_DONE);
        assert_true(apply(client, sent, NULL) >= 0);
        host_settle(client);
        assert_int_equal(karst_world_get_stats(client->world).history_bytes, 0);
        assert_int_equal(host_block(client, lamp.x, lamp.y, lamp.z), KARST_LAMP);
        assert_int_equal(host_block(client, next_door.x, next_door.y, next_door.z), KARST_BRICK);
        host_destroy(client);
    }
    free(sent);
}

TEST(a_chunk_is_saved) {
    message *sent = edited_chunk();
    memory_store *store = memory_store_create();
    karst_world_desc desc = plain();
    desc.store = store_of(store);
    host *client = host_create(&desc, (karst_vec3){0});
    karst_world_begin_group(client->world);
    assert_int_equal(apply(client, sent, NULL), KARST_QUEUED);
    karst_world_end_group(client->world);
    assert_ok(karst_world_flush(client->world, NULL));
    host_destroy(client);

    client = loaded(desc);
    assert_int_equal(host_block(client, lamp.x, lamp.y, lamp.z), KARST_LAMP);
    host_destroy(client);
    memory_store_destroy(store);
    free(sent);
}

TEST(queued_chunks_stay_compressed) {
    message *sent = edited_chunk();
    const karst_world_desc desc = plain();
    host *client = host_create(&desc, (karst_vec3){0});
    assert_int_equal(apply(client, sent, NULL), KARST_QUEUED);
    const uint64_t before = karst_world_get_stats(client->world).bytes;
    assert_int_equal(apply(client, sent, NULL), KARST_QUEUED);
    assert_true(karst_world_get_stats(client->world).bytes - before < sent->size + 2048);
    host_destroy(client);
    free(sent);
}

TEST(every_truncation_and_extension_is_refused) {
    message *sent = edited_chunk();
    host *client = loaded(plain());
    for (size_t size = 0; size <= sent->size + 1; size++) {
        uint8_t *copy = memcpy(test_memory(size + !size), sent->bytes, size);
        assert_true(size == sent->size ||
                    karst_world_apply_chunk(client->world, copy, size, NULL) == KARST_ERROR_FORMAT);
        free(copy);
    }
    assert_untouched(client);
    host_destroy(client);
    free(sent);
}

TEST(a_chunk_of_another_kind_of_world_is_refused) {
    message *sent = edited_chunk();
    karst_error error;
    karst_world_desc desc = plain();
    desc.map.min.x = 100;
    host *client = loaded(desc);
    assert_fails(apply(client, sent, &error), KARST_ERROR_ARGUMENT, error, "outside the map");
    assert_untouched(client);
    host_destroy(client);

    karst_block_table table = *karst_default_blocks();
    table.count = KARST_LAMP;
    desc = plain();
    desc.blocks = &table;
    client = host_create(&desc, (karst_vec3){0});
    assert_fails(apply(client, sent, &error), KARST_ERROR_ARGUMENT, error, "is unknown");
    assert_fails(karst_world_apply_chunk(client->world, NULL, 9, &error), KARST_ERROR_ARGUMENT,
                 error, "NULL");
    assert_untouched(client);
    host_destroy(client);
    free(sent);
}

TEST(running_out_of_memory_changes_neither_layer) {
    message *sent = edited_chunk();
    karst_result result = KARST_ERROR_MEMORY;
    for (size_t failing = 1; result == KARST_ERROR_MEMORY; failing++) {
        allocation_log log = {0};
        karst_world_desc desc = plain();
        desc.allocator = logging_allocator(&log);
        host *client = loaded(desc);
        log.failing_call = log.calls + failing;
        result = apply(client, sent, NULL);
        if (result < 0) {
            assert_untouched(client);
        }
        host_destroy(client);
        assert_int_equal(log.bytes, 0);
    }
    assert_ok(result);
    free(sent);
}

TEST(a_step_lists_each_of_its_chunks_once) {
    const karst_world_desc desc = plain();
    host *game = host_create(&desc, (karst_vec3){0});
    karst_world *world = game->world;
    karst_world_begin_group(world);
    for (int32_t i = 0; i < 4; i++) {
        const karst_int3 voxel = {i % 2 * 64, 40, i};
        assert_int_equal(karst_world_set_block(world, voxel, KARST_BRICK, NULL), KARST_QUEUED);
    }
    karst_world_end_group(world);
    assert_int_equal(karst_world_set_block(world, lamp, KARST_AIR, NULL), KARST_QUEUED);

    karst_int3 chunks[2] = {{9, 9, 9}, {9, 9, 9}};
    size_t count = 9;
    assert_int_equal(karst_world_list_undo(world, chunks, 2, &count, NULL), KARST_NOT_READY);
    assert_int_equal(count, 0);
    host_settle(game);
    assert_ok(karst_world_list_undo(world, chunks, 1, &count, NULL));
    assert_true(count == 2 && chunks[0].x == 0 && chunks[1].x == 9);
    assert_ok(karst_world_undo(world, NULL));
    assert_ok(karst_world_list_undo(world, NULL, 0, &count, NULL));
    assert_int_equal(count, 0);
    assert_ok(karst_world_list_redo(world, chunks, 2, &count, NULL));
    assert_true(count == 2 && chunks[0].x == 0 && chunks[1].x == 1);
    assert_int_equal(karst_world_list_redo(world, NULL, 2, &count, NULL), KARST_ERROR_ARGUMENT);
    host_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chunk_replaces_its_own_voxels_and_no_others),
        cmocka_unit_test(a_chunk_leaves_nothing_to_undo_or_redo),
        cmocka_unit_test(a_chunk_is_saved),
        cmocka_unit_test(queued_chunks_stay_compressed),
        cmocka_unit_test(every_truncation_and_extension_is_refused),
        cmocka_unit_test(a_chunk_of_another_kind_of_world_is_refused),
        cmocka_unit_test(running_out_of_memory_changes_neither_layer),
        cmocka_unit_test(a_step_lists_each_of_its_chunks_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
