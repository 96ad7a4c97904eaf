// Work that must get done however busy the game keeps the world, and work that must not be done.
#include "world/far_host.h"
#include "world/tasks.h"

enum { PLAIN = 40 };

// A plain that counts its calls, and cannot be generated around a place if it has one.
typedef struct counted_plain {
    int calls;
    int32_t broken_x;
} counted_plain;

static const int32_t plain_height = PLAIN;

static karst_result fill_counted(void *context, const karst_fill *fill, karst_error *error) {
    counted_plain *counted = context;
    counted->calls++;
    if (counted->broken_x && abs(fill->region.origin.x - counted->broken_x) < 100) {
        return KARST_ERROR_GENERATOR;
    }
    const karst_generator plain = plain_generator(&plain_height, KARST_LAYER_BLOCKS);
    return plain.fill(plain.context, fill, error);
}

static karst_world_desc counted_world(counted_plain *counted, task_stack *stack) {
    karst_world_desc desc = far_world(
        (karst_generator){.fill = fill_counted, .layers = KARST_LAYER_BLOCKS, .context = counted},
        200);
    desc.map.min.y = 0;
    desc.map.max.y = KARST_CHUNK_SIZE;
    if (stack) {
        desc.tasks = (karst_task_system){submit_task, drain_tasks, stack};
    }
    return desc;
}

// The torch is at a corner of four chunks, so it has moved again before their batch is built.
TEST(full_detail_arrives_while_a_torch_never_rests) {
    for (uint32_t coarse_first = 0; coarse_first < 2; coarse_first++) {
        static task_stack stack;
        counted_plain counted = {0};
        karst_world_desc desc = counted_world(&counted, &stack);
        desc.coarse_first = coarse_first;
        far_host *game = far_host_create(&desc, (karst_vec3){0, PLAIN, 0});
        karst_lamp_id torch;
        assert_ok(karst_world_add_lamp(game->world, (karst_vec3){0}, 0xFFF, &torch, NULL));
        for (int frame = 0; !far_host_find(game, (karst_chunk_id){0}); frame++) {
            assert_true(frame < 400);
            const karst_vec3 hand = {frame % 2, PLAIN + 2, 0};
            assert_ok(karst_world_move_lamp(game->world, torch, hand, 0xFFF, NULL));
            far_host_frame(game);
            run_tasks(&stack, 3);
        }
        far_host_destroy(game);
    }
}

TEST(a_viewer_can_leave_far_terrain_that_keeps_failing) {
    counted_plain counted = {.broken_x = 128};
    const karst_world_desc desc = counted_world(&counted, NULL);
    far_host *game = far_host_create(&desc, (karst_vec3){0, PLAIN, 0});
    assert_int_equal(far_host_wait(game), KARST_ERROR_GENERATOR);
    far_host_move(game, (karst_vec3){9000, PLAIN, 0});
    for (int tries = 0; far_host_wait(game) != KARST_DONE; tries++) {
        assert_true(tries < 20);
    }
    assert_near(summit_at(game, 9000.3, 0.3, 0).height, PLAIN, 0, 0);
    far_host_destroy(game);
}

// The first step is taken while a round is letting go of the place that the viewer came from.
TEST(full_detail_keeps_up_with_a_viewer_that_creeps) {
    counted_plain counted = {0};
    const karst_world_desc desc = counted_world(&counted, NULL);
    far_host *game = far_host_create(&desc, (karst_vec3){-2000, PLAIN, 64});
    far_host_settle(game);
    far_host_move(game, (karst_vec3){87, PLAIN, 64});
    far_host_frame(game);
    for (int step = 1; step <= 2; step++) {
        far_host_move(game, (karst_vec3){87 + 7.5 * step, PLAIN, 64});
        far_host_settle(game);
    }
    assert_near(summit_at(game, 102 + LEAST_DETAIL, 64.3, 0).height, PLAIN, 0, 0);
    far_host_destroy(game);
}

TEST(destroying_a_world_runs_none_of_its_queued_jobs) {
    static task_stack stack;
    counted_plain counted = {0};
    const karst_world_desc desc = counted_world(&counted, &stack);
    far_host *game = far_host_create(&desc, (karst_vec3){0, PLAIN, 0});
    assert_int_equal(karst_world_set_block(game->world, (karst_int3){9000, 0, 0}, KARST_SAND, NULL),
                     KARST_QUEUED);
    far_host_frame(game);
    assert_true(stack.count > 1);
    far_host_destroy(game);
    assert_int_equal(counted.calls, 0);
}

TEST(a_long_queue_loads_each_chunk_once_and_many_in_an_update) {
    enum { CHUNKS = 1000 };
    counted_plain counted = {0};
    karst_world_desc desc = counted_world(&counted, NULL);
    desc.outputs = 0;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    for (int32_t i = 0; i < CHUNKS; i++) {
        const karst_int3 at = {i * KARST_CHUNK_SIZE, 0, 0};
        assert_int_equal(karst_world_set_block(world, at, KARST_SAND, NULL), KARST_QUEUED);
    }
    for (int frame = 0; karst_world_get_stats(world).queued_edits > 0; frame++) {
        assert_true(frame < CHUNKS / 20);
        assert_ok(karst_world_update(world, NULL));
    }
    assert_int_equal(karst_world_get_stats(world).edited_chunks, CHUNKS);
    assert_int_equal(counted.calls, CHUNKS);
    karst_world_destroy(world);
}

TEST(a_stamp_loads_only_the_chunks_that_its_voxels_land_in) {
    const karst_model_voxel voxels[] = {{{0, 0, 0}, 1}, {{2000, 0, 2000}, 1}};
    karst_model_builder *builder;
    karst_model *model;
    assert_ok(karst_model_builder_create(NULL, &builder, NULL));
    assert_ok(karst_model_builder_add(builder, voxels, COUNT_OF(voxels), NULL));
    assert_ok(karst_model_builder_finish(builder, &(karst_palette){0}, &model, NULL));
    karst_model_builder_destroy(builder);

    counted_plain counted = {0};
    karst_world_desc desc = counted_world(&counted, NULL);
    desc.outputs = 0;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    const karst_block to_air[KARST_BLOCK_TYPE_LIMIT] = {KARST_AIR};
    const karst_edit stamp = karst_edit_stamp(model, (karst_int3){20, 3, 20}, 1, to_air);
    karst_edit_report report;
    assert_int_equal(karst_world_edit(world, &stamp, &report, NULL), KARST_QUEUED);
    karst_model_destroy(model);
    assert_ok(karst_world_finish_edits(world, NULL));
    assert_true(karst_world_poll_report(world, &report));
    assert_int_equal(report.blocks[KARST_STONE], COUNT_OF(voxels));
    assert_int_equal(counted.calls, COUNT_OF(voxels));
    karst_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_detail_arrives_while_a_torch_never_rests),
        cmocka_unit_test(a_viewer_can_leave_far_terrain_that_keeps_failing),
        cmocka_unit_test(full_detail_keeps_up_with_a_viewer_that_creeps),
        cmocka_unit_test(destroying_a_world_runs_none_of_its_queued_jobs),
        cmocka_unit_test(a_long_queue_loads_each_chunk_once_and_many_in_an_update),
        cmocka_unit_test(a_stamp_loads_only_the_chunks_that_its_voxels_land_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
