// Reading a store: only what is needed, and past any damage.
#include "base/coordinates.h"
#include "world/far_host.h"
#include "world/memory_store.h"

#include <math.h>

static const int32_t land = 20;
static const karst_vec3 crater = {32, 20, 32};

static karst_world_desc stored_land(memory_store *store, uint32_t layer, double view_distance) {
    karst_world_desc desc = far_world(plain_generator(&land, layer), view_distance);
    desc.store = store_of(store);
    return desc;
}

// A world with no meshes, as on a server.
static karst_world *open_unseen(memory_store *store, uint32_t layer) {
    karst_world_desc desc = stored_land(store, layer, 0);
    desc.outputs = 0;
    desc.query_distance = 8;
    desc.store = store ? desc.store : (karst_store){0};
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    return world;
}

static karst_block block_after_loading(karst_world *world, karst_int3 voxel) {
    karst_viewer_id viewer;
    assert_ok(
        karst_world_add_viewer(world, (karst_vec3){voxel.x, voxel.y, voxel.z}, &viewer, NULL));
    settle_world(world);
    karst_block block;
    assert_ok(karst_world_get_block(world, voxel, &block, NULL));
    assert_ok(karst_world_remove_viewer(world, viewer, NULL));
    settle_world(world);
    return block;
}

static void dig_crater(karst_world *world, uint32_t layer) {
    const karst_edit dig = removal(layer, karst_shape_sphere(crater, 40));
    assert_true(karst_world_edit(world, &dig, NULL, NULL) >= 0);
}

static double crater_floor_from_afar(memory_store *store, uint32_t layer, size_t *damaged) {
    const karst_world_desc desc = stored_land(store, layer, 1500);
    far_host *game = far_host_create(&desc, (karst_vec3){-700, 40, 32});
    far_host_settle(game);
    const summit floor = far_host_summit(game, crater.x + 0.3, crater.z + 0.4, INFINITY);
    assert_true(floor.level >= 3);
    for (*damaged = 0; karst_world_poll_damage(game->world, &(karst_int3){0}, NULL); ++*damaged) {
    }
    far_host_destroy(game);
    return floor.height;
}

TEST(far_levels_show_stored_edits_without_reading_their_voxels) {
    FOR_EACH_LAYER (layer) {
        for (int copied = 0; copied < 2; copied++) {
            memory_store *store = memory_store_create();
            const karst_store copy = store_of(store);
            karst_world *world = open_unseen(copied ? NULL : store, layer);
            dig_crater(world, layer);
            settle_world(world);
            assert_ok(copied ? karst_world_copy_to(world, &copy, NULL) : KARST_OK);
            assert_ok(karst_world_close(world, NULL));

            size_t damaged;
            store->voxel_reads = 0;
            assert_true(crater_floor_from_afar(store, layer, &damaged) < 0);
            assert_int_equal(store->voxel_reads + damaged, 0);
            memory_store_destroy(store);
        }
    }
}

TEST(damaged_digests_are_reported_and_the_land_shows_as_generated) {
    memory_store *store = memory_store_create();
    karst_world *world = open_unseen(store, KARST_LAYER_BLOCKS);
    dig_crater(world, KARST_LAYER_BLOCKS);
    assert_ok(karst_world_close(world, NULL));
    for (size_t i = 0; i < store->count; i++) {
        store->records[i].size -= store->records[i].kind == KARST_RECORD_DIGEST;
    }
    size_t damaged;
    assert_true(crater_floor_from_afar(store, KARST_LAYER_BLOCKS, &damaged) == land);
    assert_true(damaged > 0);
    memory_store_destroy(store);
}

TEST(stored_chunks_are_listed_by_box_before_and_after_they_load) {
    enum { COUNT = 300 };
    memory_store *store = memory_store_create();
    karst_world *world = open_unseen(store, KARST_LAYER_BLOCKS);
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        const karst_int3 at = {random_between(&seed, -400, 400), random_between(&seed, 64, 400),
                               random_between(&seed, -400, 400)};
        assert_true(karst_world_set_block(world, at, KARST_BRICK, NULL) >= 0);
    }
    assert_ok(karst_world_close(world, NULL));

    world = open_unseen(store, KARST_LAYER_BLOCKS);
    for (int round = 0; round < 40; round++) {
        const karst_int3 a = {random_between(&seed, -500, 500), random_between(&seed, 0, 500),
                              random_between(&seed, -500, 500)};
        const karst_box box = box_grown(box_of_voxel(a), random_between(&seed, 0, 300));
        size_t expected = 0, count;
        for (size_t i = 0; i < store->count; i++) {
            expected += store->records[i].kind == KARST_RECORD_VOXELS &&
                        box_holds(chunks_of_box(box), store->records[i].chunk);
        }
        karst_int3 chunks[COUNT];
        assert_ok(karst_world_list_edited(world, box, chunks, COUNT, &count, NULL));
        assert_int_equal(count, expected);
        for (size_t i = 0; i < count; i++) {
            assert_non_null(memory_store_find(store, KARST_RECORD_VOXELS, chunks[i]));
        }
        assert_true(round > 0 || store->voxel_reads == 0);
        block_after_loading(world, a);
    }
    karst_world_destroy(world);
    memory_store_destroy(store);
}

static const karst_int3 spoiled = {1, 19, 1}, sound = {65, 19, 1};

static memory_store *store_of_two_bricks(void) {
    memory_store *store = memory_store_create();
    karst_world *world = open_unseen(store, KARST_LAYER_BLOCKS);
    assert_true(karst_world_set_block(world, spoiled, KARST_BRICK, NULL) >= 0);
    assert_true(karst_world_set_block(world, sound, KARST_BRICK, NULL) >= 0);
    assert_ok(karst_world_close(world, NULL));
    return store;
}

static void assert_one_report(karst_world *world) {
    karst_int3 chunk;
    karst_error cause;
    assert_true(karst_world_poll_damage(world, &chunk, &cause));
    assert_fails(cause.code, KARST_ERROR_FORMAT, cause, "chunk 0, 0, 0");
    assert_false(karst_world_poll_damage(world, &chunk, NULL));
}

TEST(every_truncation_of_a_chunk_is_reported_once_and_the_rest_loads) {
    memory_store *store = store_of_two_bricks();
    kept_record *record = memory_store_find(store, KARST_RECORD_VOXELS, (karst_int3){0});
    const size_t writes = store->writes;
    while (record->size-- > 0) {
        karst_world *world = open_unseen(store, KARST_LAYER_BLOCKS);
        assert_int_equal(block_after_loading(world, spoiled), KARST_GRASS);
        assert_int_equal(block_after_loading(world, sound), KARST_BRICK);
        assert_one_report(world);
        assert_ok(karst_world_close(world, NULL));
    }
    assert_int_equal(store->writes, writes);
    memory_store_destroy(store);
}

TEST(building_on_a_damaged_chunk_has_the_store_set_it_aside) {
    memory_store *store = store_of_two_bricks();
    memory_store_find(store, KARST_RECORD_VOXELS, (karst_int3){0})->bytes[4] = 1; // Its X.
    karst_world *world = open_unseen(store, KARST_LAYER_BLOCKS);
    for (karst_block block = KARST_SAND; block <= (karst_block)KARST_SNOW; block++) {
        assert_true(karst_world_set_block(world, spoiled, block, NULL) >= 0);
        assert_ok(karst_world_flush(world, NULL));
        assert_int_equal(store->set_aside, 1);
        assert_int_equal(block_after_loading(world, spoiled), block);
    }
    assert_one_report(world);
    karst_world_destroy(world);
    memory_store_destroy(store);
}

TEST(a_chunk_with_blocks_that_the_table_lacks_is_damaged) {
    memory_store *store = store_of_two_bricks();
    karst_block_table fewer = *karst_default_blocks();
    fewer.count = KARST_BRICK;
    karst_world_desc desc = stored_land(store, KARST_LAYER_BLOCKS, 0);
    desc.blocks = &fewer;
    desc.map.max.x = KARST_CHUNK_SIZE;
    desc.query_distance = 8;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    assert_int_equal(block_after_loading(world, spoiled), KARST_GRASS);
    assert_one_report(world);
    karst_world_destroy(world);
    memory_store_destroy(store);
}

TEST(a_failed_read_is_no_damage_and_an_edit_waits_for_it) {
    memory_store *store = store_of_two_bricks();
    karst_world *world = open_unseen(store, KARST_LAYER_BLOCKS);
    store->fails_reads = true;
    assert_int_equal(karst_world_set_block(world, (karst_int3){2, 19, 1}, KARST_SAND, NULL),
                     KARST_QUEUED);
    karst_error error;
    assert_fails(karst_world_flush(world, &error), KARST_ERROR_SYSTEM, error, "unplugged");
    store->fails_reads = false;
    assert_ok(karst_world_flush(world, NULL));
    assert_int_equal(block_after_loading(world, spoiled), KARST_BRICK);
    assert_int_equal(block_after_loading(world, (karst_int3){2, 19, 1}), KARST_SAND);
    assert_false(karst_world_poll_damage(world, &(karst_int3){0}, NULL));
    karst_world_destroy(world);
    memory_store_destroy(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(far_levels_show_stored_edits_without_reading_their_voxels),
        cmocka_unit_test(damaged_digests_are_reported_and_the_land_shows_as_generated),
        cmocka_unit_test(stored_chunks_are_listed_by_box_before_and_after_they_load),
        cmocka_unit_test(every_truncation_of_a_chunk_is_reported_once_and_the_rest_loads),
        cmocka_unit_test(building_on_a_damaged_chunk_has_the_store_set_it_aside),
        cmocka_unit_test(a_chunk_with_blocks_that_the_table_lacks_is_damaged),
        cmocka_unit_test(a_failed_read_is_no_damage_and_an_edit_waits_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
