// A world's life: creation, updates and destruction.
#include "world/world.h"

#include "base/coordinates.h"
#include "base/memory.h"
#include "base/result.h"
#include "terrain/shortcuts.h"

// Past this many events or their bytes, waiting starts no more jobs: a slow reader must not fill
// memory.
enum { EVENT_BACKLOG = 32, BACKLOG_BYTES = 128 << 20 };

enum { BUDGET_PER_CACHED_ARRAY = 6 << 20 };

enum { BUDGET_PER_MEMO_BYTE = 16 };

static karst_result prepare_generator(karst_world *world, karst_error *error) {
    world->job_desc = world->desc;
    const size_t size = karst_memo_size(&world->desc.generator);
    if (size == 0 || size > world->desc.memory_budget / BUDGET_PER_MEMO_BYTE) {
        return KARST_OK;
    }
    world->memo = memory_allocate(&world->memory.allocator, size);
    if (!world->memo) {
        return out_of_memory(error);
    }
    karst_lend_memo(&world->job_desc.generator, world->memo);
    return KARST_OK;
}

karst_result karst_world_create(const karst_world_desc *desc, karst_world **created,
                                karst_error *error) {
    REQUIRE(created, error, "the place for the world is NULL");
    *created = NULL;
    TRY(karst_world_desc_check(desc, error));

    const size_t context_size = desc->generator.context_size;
    karst_world *world = memory_allocate_zeroed(&desc->allocator, sizeof *world + context_size);
    if (!world) {
        return out_of_memory(error);
    }
    world->desc = *desc;
    world->blocks = desc->blocks ? *desc->blocks : *karst_default_blocks();
    world->desc.blocks = &world->blocks;
    if (context_size) {
        world->desc.generator.context =
            memcpy(world->generator_context, desc->generator.context, context_size);
    }
    karst_heap_start(&world->memory, &desc->allocator, memory_size(world) + MEMORY_OVERHEAD);
    world->jobs = (job_context){&world->job_desc, &world->memory};
    const karst_allocator *allocator = &world->memory.allocator;
    world->columns.records.allocator = world->edits.chunks.records.allocator = allocator;
    world->events.allocator = world->levels.nodes.allocator = allocator;
    world->levels.detail_distance = desc->detail_distance;
    const uint64_t affordable = desc->memory_budget / BUDGET_PER_CACHED_ARRAY;
    world->arrays.capacity = affordable < ARRAYS_CACHED ? (size_t)affordable + 1 : ARRAYS_CACHED;
    world->edits.past = (history){.allocator = allocator, .limit = desc->history_bytes};
    world->columns.extent = chunks_of_box(meshed_box(desc));

    karst_result result = karst_workers_start(&world->pool, desc->threads, &desc->tasks,
                                              karst_job_run, &world->jobs, error);
    if (desc->threads == KARST_THREADS_AUTO && !desc->tasks.submit) {
        world->desc.threads = world->pool.thread_count;
    }
    result = result < 0 ? result : prepare_generator(world, error);
    result = result < 0 ? result : karst_saving_start(world, error);
    if (result < 0) {
        karst_world_destroy(world);
        return result;
    }
    *created = world;
    return KARST_OK;
}

void karst_world_destroy(karst_world *world) {
    if (!world) {
        return;
    }
    if (world->saving.has_writer) {
        karst_save_all(world, NULL);
    }
    karst_levels_finish(world);
    world->plan.number++; // A plan that claims no column.
    karst_unload_unwanted(world);
    karst_workers_stop(&world->pool);

    for (list_node *work; (work = node_queue_pop(&world->pool.finished));) {
        karst_job_destroy(&world->memory, &world->events, (job *)work);
    }
    karst_release_scratch(&world->memory, &world->pool);
    karst_saving_finish(world);
    karst_edits_finish(world);
    karst_events_finish(&world->events);
    karst_table_finish(&world->columns.records);
    memory_release(&world->memory.allocator, world->plan.columns.heap);
    memory_release(&world->memory.allocator, world->plan.chunks.heap);
    memory_release(&world->memory.allocator, world->memo);
    karst_heap_finish(&world->memory);
    memory_release(&world->desc.allocator, world);
}

static karst_result take_in(karst_world *world, karst_error *error) {
    TRY(karst_collect_jobs(world, error));
    karst_commit_repairs(world);
    return KARST_OK;
}

static karst_result stream(karst_world *world, job_quota most, karst_error *error) {
    karst_heap_trim(&world->memory);
    if (world->plan.outdated || world->plan.has_leftovers) {
        TRY(karst_plan_renew(world, error));
    }
    TRY(take_in(world, error));
    // A round that fails to start must not hold up edits.
    const karst_result round = karst_levels_advance(world, error);
    TRY(karst_edits_advance(world, error));
    TRY(round);
    TRY(karst_retire_goals(world, error));
    return karst_start_jobs(world, most, error);
}

// No failure elsewhere may keep edits from being saved.
static karst_result step(karst_world *world, job_quota most, karst_error *error) {
    const karst_result result = stream(world, most, error);
    karst_saving_advance(world);
    return result;
}

karst_result karst_world_update(karst_world *world, karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    TRY(step(world, (job_quota){SIZE_MAX, SIZE_MAX}, error));
    if (workers_have_threads(&world->pool)) {
        return KARST_OK;
    }
    while (karst_workers_help(&world->pool)) {
    }
    TRY(take_in(world, error));
    return karst_retire_goals(world, error);
}

bool karst_world_poll(karst_world *world, karst_event *event) {
    return world && event && karst_events_poll(&world->events, event);
}

uint32_t karst_world_hasten_removals(karst_world *world, karst_chunk_id *chunks,
                                     uint32_t capacity) {
    if (!world) {
        return 0;
    }
    world->levels.last_notice = 0;
    return karst_events_peek_removals(&world->events, chunks, chunks ? capacity : 0);
}

// Until one has been seen, meshes are taken to be huge, unless a host's threads need feeding.
static int32_t meshes_affordable(const karst_world *world) {
    const size_t bytes = world->events.recent_bytes;
    const bool is_wary = bytes == 0 && world->desc.outputs && !world->desc.tasks.submit;
    return max_i32(is_wary ? 0 : (int32_t)(BACKLOG_BYTES / (bytes + 1)),
                   2 * (world->pool.thread_count + 1));
}

// Starting few jobs at a time finishes each chunk while its voxels are still in cache.
static job_quota jobs_to_start(karst_world *world) {
    const size_t waiting = events_waiting(&world->events);
    const size_t appetite = waiting < EVENT_BACKLOG ? karst_workers_appetite(&world->pool) : 0;
    const int32_t affordable = meshes_affordable(world) - (int32_t)waiting;
    // With no event to give there is always one, since that is how finished jobs are taken in.
    const size_t room = (size_t)max_i32(affordable - (int32_t)world->jobs_running, waiting == 0);
    // A finished mesh waits for those before it, so one slow job must not let the rest run ahead.
    return (job_quota){room < appetite ? room : appetite, (size_t)max_i32(affordable, 1)};
}

// Only this thread can apply edits, so while it is getting on with them it leaves jobs to others.
static void help_workers(karst_world *world, uint64_t parts_before) {
    const edits *state = &world->edits;
    if (state->parts_applied == parts_before || is_crowded(state) ||
        !workers_have_threads(&world->pool)) {
        karst_workers_lend_a_hand(&world->pool);
    }
}

karst_result karst_world_wait(karst_world *world, karst_event *event, karst_error *error) {
    REQUIRE(world && event, error, "the world or the place for the event is NULL");
    for (;;) {
        const uint64_t parts_before = world->edits.parts_applied;
        const job_quota most = jobs_to_start(world);
        if (most.jobs > 0 || world->plan.outdated || karst_edits_pending(&world->edits)) {
            TRY(step(world, most, error));
        }
        if (karst_events_poll(&world->events, event)) {
            return KARST_OK;
        }
        if (world->jobs_running == 0 && world->edits.undigested == 0 &&
            karst_world_get_stats(world).pending == 0) {
            return KARST_DONE;
        }
        help_workers(world, parts_before);
    }
}

karst_result karst_world_finish_edits(karst_world *world, karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    while (world->edits.queue.count > 0) {
        const uint64_t parts_before = world->edits.parts_applied;
        TRY(step(world, (job_quota){0}, error));
        if (world->edits.queue.count > 0) {
            help_workers(world, parts_before);
        }
    }
    return KARST_OK;
}

static double share_retired(const goal_queue *queue) {
    const size_t left = goals_left(queue);
    return left ? (double)queue->retired / (double)(queue->retired + left) : 1;
}

karst_world_stats karst_world_get_stats(const karst_world *world) {
    if (!world) {
        return (karst_world_stats){0};
    }
    const plan *present = &world->plan;
    karst_world_stats stats = {
        .meshes = world->events.meshes,
        .triangles = world->events.triangles,
        .pending = goals_left(&present->columns) + goals_left(&present->chunks) +
                   present->outdated + present->has_leftovers + karst_edits_pending(&world->edits) +
                   karst_levels_pending(&world->levels),
        .jobs_running = world->jobs_running,
        .jobs_started = world->jobs_started,
        .jobs_cancelled = world->jobs_cancelled,
        .edited_chunks = world->edits.chunks.edited,
        .queued_edits = world->edits.queue.count + world->edits.queued_in_runs,
        .edit_bytes = world->edits.chunks.packed_bytes,
        .history_bytes = world->edits.past.bytes,
        .bytes = world->memory.bytes,
        .peak_bytes = world->memory.peak_bytes,
        .generate_seconds = world->seconds.generate,
        .light_seconds = world->seconds.light,
        .mesh_seconds = world->seconds.mesh,
        .progress = present->outdated
                        ? 0
                        : share_retired(&present->columns) * share_retired(&present->chunks) *
                              (world->levels.are_on ? karst_levels_progress(&world->levels) : 1),
        .host_bytes = world->events.host_bytes,
        .detail_distance = world->levels.detail_distance,
    };
    memcpy(stats.level_meshes, world->events.level_meshes, sizeof stats.level_meshes);
    return stats;
}
