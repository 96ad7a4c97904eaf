// Bad settings, failing generators and failing allocations.
#include "support/allocator.h"
#include "world/host.h"
#include "world/scene.h"

#include <math.h>

#define assert_refused(field, value, code, words)                                                  \
    do {                                                                                           \
        karst_world_desc desc = karst_world_defaults();                                            \
        desc.generator = karst_generator_hills(NULL);                                              \
        desc.field = (value);                                                                      \
        karst_world *world;                                                                        \
        karst_error error = {0};                                                                   \
        assert_fails(karst_world_create(&desc, &world, &error), (code), error, (words));           \
        assert_null(world);                                                                        \
    } while (0)

TEST(bad_settings_are_refused_by_name) {
    assert_refused(view_distance, NAN, KARST_ERROR_ARGUMENT, "view distance");
    assert_refused(view_distance, INFINITY, KARST_ERROR_LIMIT, "view distance");
    assert_refused(view_distance, KARST_VIEW_DISTANCE_LIMIT + 1, KARST_ERROR_LIMIT,
                   "view distance");
    assert_refused(detail_distance, 8, KARST_ERROR_ARGUMENT, "detail distance");
    assert_refused(memory_budget, 0, KARST_ERROR_ARGUMENT, "memory budget");
    assert_refused(query_distance, -1, KARST_ERROR_ARGUMENT, "query distance");
    assert_refused(query_distance, 1e6, KARST_ERROR_LIMIT, "query distance");
    assert_refused(map.max.y, -2048, KARST_ERROR_ARGUMENT, "empty");
    assert_refused(map.max.y, 1000000, KARST_ERROR_LIMIT, "tall");
    assert_refused(map.min.x, INT32_MIN, KARST_ERROR_LIMIT, "must lie");
    assert_refused(jobs_per_frame, 0, KARST_ERROR_ARGUMENT, "jobs per frame");
    assert_refused(threads, 100000, KARST_ERROR_ARGUMENT, "threads");
    assert_refused(iso, 255, KARST_ERROR_ARGUMENT, "iso level");
    assert_refused(generator.layers, 4, KARST_ERROR_ARGUMENT, "layers");
    assert_refused(outputs, 64, KARST_ERROR_ARGUMENT, "outputs");
    assert_refused(simd, 9, KARST_ERROR_ARGUMENT, "instruction set");
    assert_refused(generator.fill, NULL, KARST_ERROR_ARGUMENT, "fill");
}

TEST(bad_viewers_are_refused) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    host *game = host_create(&desc, (karst_vec3){0});
    karst_error error;
    assert_fails(
        karst_world_move_viewer(game->world, game->viewer, (karst_vec3){0, NAN, 0}, &error),
        KARST_ERROR_ARGUMENT, error, "finite");
    assert_fails(karst_world_remove_viewer(game->world, 77, &error), KARST_ERROR_ARGUMENT, error,
                 "77");
    for (int i = 1; i < KARST_VIEWER_LIMIT; i++) {
        assert_ok(karst_world_add_viewer(game->world, (karst_vec3){0}, NULL, NULL));
    }
    assert_fails(karst_world_add_viewer(game->world, (karst_vec3){0}, NULL, &error),
                 KARST_ERROR_LIMIT, error, "viewers");
    host_destroy(game);
}

typedef enum fault {
    NO_FAULT,
    FAILS_WITH_WORDS,
    FAILS_SILENTLY,
    IS_NOT_READY,
    WRITES_UNKNOWN_BLOCK,
} fault;

static karst_result fill_faulty(void *context, const karst_fill *fill, karst_error *error) {
    switch (*(fault *)context) {
    case FAILS_WITH_WORDS: return karst_fail(error, KARST_ERROR_SYSTEM, "the disk is on fire");
    case FAILS_SILENTLY: return KARST_ERROR_GENERATOR;
    case IS_NOT_READY: return KARST_NOT_READY;
    case WRITES_UNKNOWN_BLOCK: fill->blocks[5] = 200; return KARST_OK;
    default: fill->blocks[5] = KARST_SAND; return KARST_OK;
    }
}

TEST(a_generators_failure_reaches_the_caller_and_the_world_recovers) {
    const char *const words[] = {NULL, "on fire", "the generator failed", "returned 1",
                                 "block 200"};
    for (int kind = FAILS_WITH_WORDS; kind <= WRITES_UNKNOWN_BLOCK; kind++) {
        fault present = (fault)kind;
        karst_world_desc desc = karst_world_defaults();
        desc.generator = (karst_generator){.fill = fill_faulty, .context = &present};
        desc.map = (karst_box){{0, 0, 0}, {64, 64, 64}};
        desc.threads = 0;
        host *game = host_create(&desc, (karst_vec3){0});
        karst_event event;
        karst_error error;
        assert_fails(karst_world_wait(game->world, &event, &error),
                     kind == FAILS_WITH_WORDS ? KARST_ERROR_SYSTEM : KARST_ERROR_GENERATOR, error,
                     words[kind]);
        present = NO_FAULT;
        host_settle(game);
        assert_int_equal(host_block(game, 5, 0, 0), KARST_SAND);
        host_destroy(game);
    }
}

static karst_result check_silently(void *context, const karst_block_table *blocks,
                                   karst_error *error) {
    (void)context;
    (void)blocks;
    (void)error;
    return KARST_ERROR_FORMAT;
}

TEST(a_check_that_fails_without_a_word_still_gets_a_message) {
    assert_refused(generator.check, check_silently, KARST_ERROR_FORMAT, "check failed");
}

TEST(the_world_keeps_its_own_copy_of_a_generators_settings) {
    karst_terrain_desc hills = karst_hills_defaults();
    hills.base_height = 500;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(&hills);
    desc.view_distance = desc.query_distance = 1;
    host *game = host_create(&desc, (karst_vec3){0, 300, 0});
    hills.base_height = 0;
    host_settle(game);
    assert_int_equal(host_block(game, 0, 300, 0), KARST_STONE);
    host_destroy(game);
}

// Loads a small map, carrying on past failures, and gives the hash of its meshes.
static uint64_t load_despite_failures(const karst_world_desc *desc, int *failures) {
    host *game = test_memory(sizeof *game);
    karst_error error = {0};
    while (karst_world_create(desc, &game->world, &error) != KARST_OK) {
        ++*failures;
    }
    assert_ok(karst_world_add_viewer(game->world, (karst_vec3){0}, NULL, NULL));
    karst_event event;
    for (karst_result result;
         (result = karst_world_wait(game->world, &event, &error)) != KARST_DONE;) {
        if (result == KARST_OK) {
            host_take(game, &event);
        } else {
            ++*failures;
        }
    }
    assert_int_equal(error.code, *failures ? KARST_ERROR_MEMORY : KARST_OK);
    const uint64_t hash = host_hash(game, (karst_int3){0});
    host_destroy(game);
    return hash;
}

static void assert_survives_each_failure(karst_world_desc desc) {
    desc.map = (karst_box){{-10, -10, 1}, {10, 10, 10}};
    desc.threads = 0;
    allocation_log log = {0};
    desc.allocator = logging_allocator(&log);
    int failures = 0;
    const uint64_t expected = load_despite_failures(&desc, &failures);
    const size_t calls = log.calls;
    assert_true(calls > 20);
    for (size_t call = 1; call <= calls; call++) {
        log = (allocation_log){.failing_call = call};
        failures = 0;
        assert_int_equal(load_despite_failures(&desc, &failures), expected);
        assert_int_equal(failures, 1);
        assert_int_equal(log.bytes, 0);
    }
}

TEST(each_allocation_for_blocks_can_fail_and_is_reported_with_nothing_lost_or_leaked) {
    scene cave = {.ground = 5};
    scene_add(&cave, (karst_box){{-5, -9, 2}, {5, 0, 8}}, KARST_AIR);
    scene_add(&cave, (karst_box){{0, 0, 3}, {1, 5, 4}}, KARST_AIR);
    assert_survives_each_failure(scene_world(&cave, true));
}

TEST(each_allocation_for_ground_can_fail_likewise) {
    karst_terrain_desc caves = karst_caves_defaults();
    caves.layer = KARST_LAYER_GROUND;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_caves(&caves);
    assert_survives_each_failure(desc);
}

TEST(the_bytes_that_it_reports_are_those_that_the_allocator_gave) {
    allocation_log log = {0};
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    desc.allocator = logging_allocator(&log);
    host *game = host_create(&desc, (karst_vec3){0, 30, 0});
    host_settle(game);
    assert_int_equal(karst_world_get_stats(game->world).bytes, log.bytes);
    host_move(game, (karst_vec3){200, 30, 0});
    host_frame(game);
    host_destroy(game);
    assert_int_equal(log.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_settings_are_refused_by_name),
        cmocka_unit_test(bad_viewers_are_refused),
        cmocka_unit_test(a_generators_failure_reaches_the_caller_and_the_world_recovers),
        cmocka_unit_test(a_check_that_fails_without_a_word_still_gets_a_message),
        cmocka_unit_test(the_world_keeps_its_own_copy_of_a_generators_settings),
        cmocka_unit_test(
            each_allocation_for_blocks_can_fail_and_is_reported_with_nothing_lost_or_leaked),
        cmocka_unit_test(each_allocation_for_ground_can_fail_likewise),
        cmocka_unit_test(the_bytes_that_it_reports_are_those_that_the_allocator_gave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
