// Each allocation failing in turn while a world is edited.
#include "support/allocator.h"
#include "world/edits_mirror.h"
#include "world/scene.h"

typedef struct trial {
    mirror *both;
    int failures;
} trial;

// Counts a failure, which must have changed nothing.
static bool failed(trial *run, karst_result result) {
    if (result >= 0) {
        return false;
    }
    assert_int_equal(result, KARST_ERROR_MEMORY);
    run->failures++;
    const karst_world *world = run->both->game->world;
    if (karst_world_is_ready(world, run->both->desc.map) &&
        !karst_world_get_stats(world).queued_edits) {
        mirror_check_voxels(run->both);
    }
    return true;
}

// Only one allocation fails, so a second try must work.
#define SURVIVE(run, call) assert_false(failed((run), (call)) && failed((run), (call)))

static void visit(trial *run, karst_vec3 position) {
    host_move(run->both->game, position);
    SURVIVE(run, host_wait(run->both->game));
}

static void edit_loaded_terrain(trial *run) {
    mirror *both = run->both;
    SURVIVE(run, mirror_edit(both, edit_of_box(box_of_voxel((karst_int3){0}), KARST_LAMP)));
    SURVIVE(run, mirror_set_lamp(both, 0, (karst_vec3){-2, 2, 2}, KARST_GLOW(0, 9, 15)));
    visit(run, both->home);
    mirror_begin_group(both);
    SURVIVE(run, mirror_edit(both, edit_of_box((karst_box){{-3, -2, 1}, {3, 3, 3}}, KARST_BRICK)));
    SURVIVE(run,
            mirror_edit(both, karst_edit_add(karst_shape_sphere((karst_vec3){0, 1, 4}, 2), 3)));
    mirror_end_group(both);
    SURVIVE(run, mirror_undo(both));
    SURVIVE(run, mirror_redo(both));
    SURVIVE(run, mirror_set_lamp(both, 0, (karst_vec3){3, 3, 0}, KARST_GLOW(0, 9, 15)));
    visit(run, both->home);
}

static void edit_unloaded_terrain(trial *run) {
    mirror *both = run->both;
    const karst_block blocks[] = {KARST_SAND, KARST_AIR, KARST_RED_LAMP, KARST_SNOW};
    const karst_box box = {{-1, -1, 2}, {1, 1, 3}};
    karst_model *model = NULL;
    assert_ok(karst_model_from_array(blocks, box, karst_default_palette(), NULL, &model, NULL));
    SURVIVE(run,
            mirror_edit(both, karst_edit_add(karst_shape_sphere((karst_vec3){0, 1, 4}, 2), 3)));
    visit(run, (karst_vec3){9000, 0, 0});
    SURVIVE(run, mirror_edit(both, karst_edit_write_blocks(box, blocks)));
    SURVIVE(run, mirror_edit(both, karst_edit_stamp(model, (karst_int3){-1, 0, 1}, 5, NULL)));
    karst_model_destroy(model);
    SURVIVE(run,
            mirror_edit(both, karst_edit_smooth(karst_shape_sphere((karst_vec3){0, 2, 4}, 4), 1)));
    SURVIVE(run, mirror_undo(both));
    SURVIVE(run, karst_world_finish_edits(both->game->world, NULL));
    SURVIVE(run, mirror_redo(both));
    visit(run, both->home);
}

// Gives the number of allocations that the script made.
static size_t run_script(void (*script)(trial *run), size_t failing_call) {
    scene plain = {.ground = -1};
    allocation_log log = {0};
    karst_world_desc desc = scene_world(&plain, true);
    desc.map = (karst_box){{-5, -4, 0}, {5, 5, 7}};
    desc.outputs = KARST_OUTPUT_PACKED;
    desc.allocator = logging_allocator(&log);
    trial run = {mirror_create(desc), 0};
    host_settle(run.both->game);
    log.calls = 0;
    log.failing_call = failing_call;
    script(&run);
    const size_t calls = log.calls;
    log.failing_call = 0;
    assert_true(run.failures <= (failing_call != 0));
    mirror_check(run.both);
    while (run.both->present > 0) {
        assert_ok(mirror_undo(run.both));
        mirror_check_voxels(run.both);
    }
    mirror_destroy(run.both);
    assert_int_equal(log.bytes, 0);
    return calls;
}

static void assert_survives_each_failure(void (*script)(trial *run)) {
    const size_t calls = run_script(script, 0);
    assert_true(calls > 20);
    for (size_t call = 1; call <= calls; call++) {
        run_script(script, call);
    }
}

TEST(edits_of_loaded_terrain_survive_each_allocation_failing) {
    assert_survives_each_failure(edit_loaded_terrain);
}

TEST(queued_edits_and_unloading_survive_each_allocation_failing) {
    assert_survives_each_failure(edit_unloaded_terrain);
}

TEST(a_block_that_finds_no_room_in_the_queue_is_refused_alone) {
    scene plain = {0};
    allocation_log log = {0};
    karst_world_desc desc = scene_world(&plain, true);
    desc.allocator = logging_allocator(&log);
    host *game = host_create(&desc, (karst_vec3){0});
    karst_block expected[KARST_CHUNK_SIZE], found[KARST_CHUNK_SIZE];
    size_t refused = 0;
    for (int32_t x = 0; x < KARST_CHUNK_SIZE; x++) {
        // After the first edit, only those that grow the queue allocate anything.
        log.failing_call = x % 3 == 2 ? log.calls + 1 : 0;
        const karst_result result =
            karst_world_set_block(game->world, (karst_int3){x, 0, 0}, KARST_BRICK, NULL);
        expected[x] = result == KARST_QUEUED ? KARST_BRICK : KARST_AIR;
        refused += result < 0;
    }
    log.failing_call = 0;
    assert_true(refused > 0);
    host_settle(game);
    const karst_box row = {{0, 0, 0}, {KARST_CHUNK_SIZE, 1, 1}};
    assert_ok(karst_world_read_blocks(game->world, row, found, NULL));
    assert_memory_equal(found, expected, sizeof found);
    host_destroy(game);
    assert_int_equal(log.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_of_loaded_terrain_survive_each_allocation_failing),
        cmocka_unit_test(queued_edits_and_unloading_survive_each_allocation_failing),
        cmocka_unit_test(a_block_that_finds_no_room_in_the_queue_is_refused_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
