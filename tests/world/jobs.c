// Where jobs run, how many start, and which are cancelled.
#include "world/host.h"
#include "world/tasks.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

// Hills that note how they are called.
typedef struct watched {
    pthread_t owner;
    atomic_int calls, calls_off_owner, calls_near_origin;
} watched;

static karst_result fill_watched(void *context, const karst_fill *fill, karst_error *error) {
    watched *watch = context;
    watch->calls++;
    watch->calls_off_owner += !pthread_equal(pthread_self(), watch->owner);
    watch->calls_near_origin += abs(fill->region.origin.x) < 1000;
    const karst_generator hills = karst_generator_hills(NULL);
    return hills.fill(hills.context, fill, error);
}

static karst_world_desc watched_world(watched *watch) {
    *watch = (watched){.owner = pthread_self()};
    karst_world_desc desc = karst_world_defaults();
    desc.generator = (karst_generator){.fill = fill_watched, .context = watch};
    desc.map.min.y = -128;
    desc.map.max.y = 128;
    desc.view_distance = 100;
    desc.query_distance = 0;
    return desc;
}

static void run_frames(host *game, task_stack *stack) {
    while (karst_world_get_stats(game->world).pending > 0) {
        host_frame(game);
        if (stack) {
            drain_tasks(stack);
        }
    }
}

TEST(jobs_run_on_the_pool_the_caller_or_the_hosts_tasks_to_the_same_end) {
    static task_stack stack;
    watched watch;
    uint64_t hashes[4];
    for (int way = 0; way < 4; way++) {
        karst_world_desc desc = watched_world(&watch);
        desc.threads = way == 0 ? 0 : 3;
        if (way >= 2) {
            desc.tasks =
                (karst_task_system){way == 2 ? submit_task : run_at_once, drain_tasks, &stack};
        }
        host *game = host_create(&desc, (karst_vec3){0, 30, 0});
        run_frames(game, &stack);
        assert_true(game->mesh_count > 0);
        assert_int_equal(watch.calls_off_owner, way == 1 ? watch.calls : 0);
        hashes[way] = host_hash(game, (karst_int3){0});
        assert_int_equal(hashes[way], hashes[0]);
        host_destroy(game);
    }
}

TEST(an_update_starts_no_more_jobs_than_it_may) {
    watched watch;
    karst_world_desc desc = watched_world(&watch);
    desc.threads = 0;
    desc.jobs_per_frame = 3;
    host *game = host_create(&desc, (karst_vec3){0, 30, 0});
    for (uint64_t before = 0; karst_world_get_stats(game->world).pending > 0;) {
        host_frame(game);
        const uint64_t started = karst_world_get_stats(game->world).jobs_started;
        assert_in_range(started - before, 0, 3);
        before = started;
    }
    assert_true(game->mesh_count > 0);
    host_destroy(game);
}

TEST(queued_work_that_nobody_needs_any_more_never_runs) {
    static task_stack stack;
    watched watch;
    karst_world_desc desc = watched_world(&watch);
    desc.tasks = (karst_task_system){submit_task, drain_tasks, &stack};
    host *game = host_create(&desc, (karst_vec3){0, 30, 0});
    host_frame(game);
    drain_tasks(&stack);
    host_frame(game);
    const uint64_t queued = karst_world_get_stats(game->world).jobs_running;
    assert_true(queued > 10);

    host_move(game, (karst_vec3){50000, 30, 0});
    run_frames(game, &stack);
    assert_int_equal(karst_world_get_stats(game->world).jobs_cancelled, queued);
    assert_int_equal(watch.calls_near_origin, 0);
    assert_true(watch.calls > 0);
    host_destroy(game);
}

static karst_result fill_checkerboard(void *context, const karst_fill *fill, karst_error *error) {
    (void)context, (void)error;
    const karst_int3 size = fill->region.size;
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        const int32_t parity = (i % size.x + i / size.x % size.z + i / size.x / size.z) % 2;
        fill->blocks[i] = parity ? KARST_STONE : KARST_AIR;
    }
    return KARST_OK;
}

static karst_world *create_row_of_large_meshes(karst_world_desc desc) {
    desc.map = (karst_box){.max = {48 * KARST_CHUNK_SIZE, 6, KARST_CHUNK_SIZE}};
    desc.view_distance = desc.detail_distance = INFINITY;
    desc.query_distance = 0;
    desc.triangle_shading = 0;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    assert_ok(karst_world_add_viewer(world, (karst_vec3){0}, NULL, NULL));
    return world;
}

static void check_few_meshes_wait(karst_world *world) {
    settle_world(world);
    const karst_world_stats stats = karst_world_get_stats(world);
    assert_in_range(stats.host_bytes, 400 << 20, 600 << 20);
    assert_in_range(stats.peak_bytes, 1, 200 << 20);
    karst_world_destroy(world);
}

// Tasks that run at once stand for workers that are far faster than the reader.
TEST(waiting_builds_only_a_few_large_meshes_ahead_of_its_reader) {
    static task_stack stack;
    karst_world_desc desc = karst_world_defaults();
    desc.tasks = (karst_task_system){run_at_once, drain_tasks, &stack};
    desc.generator = (karst_generator){.fill = fill_checkerboard};
    check_few_meshes_wait(create_row_of_large_meshes(desc));
}

// The ninth chunk cannot be made until it has been asked for this many times.
enum { LATE_X = 8 * KARST_CHUNK_SIZE, REFUSALS = 200 };

static karst_result fill_one_late(void *context, const karst_fill *fill, karst_error *error) {
    int *refusals = context;
    if (fill->region.origin.x == LATE_X && *refusals < REFUSALS) {
        ++*refusals;
        return karst_fail(error, KARST_ERROR_SYSTEM, "not yet");
    }
    return fill_checkerboard(NULL, fill, error);
}

// A job that keeps failing holds up the meshes behind it as a slow one does, but takes no time.
TEST(waiting_builds_only_a_few_large_meshes_ahead_of_one_that_is_late) {
    int refusals = 0;
    karst_world_desc desc = karst_world_defaults();
    desc.threads = 0;
    desc.generator = (karst_generator){.fill = fill_one_late, .context = &refusals};
    karst_world *world = create_row_of_large_meshes(desc);
    karst_event event;
    while (refusals < REFUSALS) {
        const karst_result result = karst_world_wait(world, &event, NULL);
        assert_true(result == KARST_OK ? event.origin.x < LATE_X : result == KARST_ERROR_SYSTEM);
    }
    check_few_meshes_wait(world);
}

TEST(waiting_and_destroying_work_though_the_host_never_runs_its_tasks) {
    static task_stack stack;
    watched watch;
    karst_world_desc desc = watched_world(&watch);
    desc.tasks = (karst_task_system){submit_task, drain_tasks, &stack};
    host *game = host_create(&desc, (karst_vec3){0, 30, 0});
    host_settle(game);
    assert_true(game->mesh_count > 0);
    host_move(game, (karst_vec3){300, 30, 0});
    host_frame(game);
    host_destroy(game);
    assert_int_equal(stack.count, 0);
}

// While it gets on with edits it leaves jobs to the host, so it must notice when that stops.
TEST(queued_edits_are_finished_though_the_host_never_runs_its_tasks) {
    static task_stack stack;
    watched watch;
    karst_world_desc desc = watched_world(&watch);
    desc.tasks = (karst_task_system){submit_task, drain_tasks, &stack};
    host *game = host_create(&desc, (karst_vec3){0, 30, 0});
    enum { CHUNKS = 150 };
    for (int32_t i = 1; i <= 2 * CHUNKS; i++) {
        const karst_int3 far = {i * KARST_CHUNK_SIZE, 0, 9000};
        assert_int_equal(karst_world_set_block(game->world, far, KARST_BRICK, NULL), KARST_QUEUED);
        if (i == CHUNKS) {
            assert_ok(karst_world_finish_edits(game->world, NULL));
            assert_int_equal(karst_world_get_stats(game->world).edited_chunks, CHUNKS);
        }
    }
    host_settle(game);
    assert_int_equal(karst_world_get_stats(game->world).edited_chunks, 2 * CHUNKS);
    host_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_run_on_the_pool_the_caller_or_the_hosts_tasks_to_the_same_end),
        cmocka_unit_test(an_update_starts_no_more_jobs_than_it_may),
        cmocka_unit_test(queued_work_that_nobody_needs_any_more_never_runs),
        cmocka_unit_test(waiting_builds_only_a_few_large_meshes_ahead_of_its_reader),
        cmocka_unit_test(waiting_builds_only_a_few_large_meshes_ahead_of_one_that_is_late),
        cmocka_unit_test(waiting_and_destroying_work_though_the_host_never_runs_its_tasks),
        cmocka_unit_test(queued_edits_are_finished_though_the_host_never_runs_its_tasks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
