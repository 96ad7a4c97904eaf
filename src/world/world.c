// A world's life: creation, updates and destruction.
#include "world/world.h"

#include "base/coordinates.h"
#include "base/memory.h"
#include "base/result.h"

// Past this many events, waiting starts no more jobs: a slow reader must not fill memory.
enum { EVENT_BACKLOG = 32 };

karst_result karst_world_create(const karst_world_desc *desc, karst_world **created,
                                karst_error *error) {
    REQUIRE(created, error, "the place for the world is NULL");
    *created = NULL;
    REQUIRE(desc, error, "the world's settings are NULL");
    TRY(karst_world_check_desc(desc, error));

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
    world->jobs = (job_context){&world->desc, &world->memory};
    world->columns.allocator = world->events.allocator = &world->memory.allocator;
    world->columns.extent = chunks_of_box(meshed_box(desc));

    const karst_result result = karst_workers_start(&world->pool, desc->threads, &desc->tasks,
                                                    karst_job_run, &world->jobs, error);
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
    world->plan.number++; // A plan that claims no column.
    karst_unload_unwanted(world);
    karst_workers_stop(&world->pool);

    for (list_node *work; (work = node_queue_pop(&world->pool.finished));) {
        karst_job_destroy(&world->memory, &world->events, (job *)work);
    }
    for (list_node *scratch; (scratch = node_queue_pop(&world->pool.idle_scratch));) {
        karst_job_scratch_destroy(&world->memory, (job_scratch *)scratch);
    }
    karst_events_finish(&world->events);
    karst_columns_finish(&world->columns);
    memory_release(&world->memory.allocator, world->plan.columns.heap);
    memory_release(&world->memory.allocator, world->plan.chunks.heap);
    karst_heap_finish(&world->memory);
    memory_release(&world->desc.allocator, world);
}

static karst_result take_in(karst_world *world, karst_error *error) {
    TRY(karst_collect_jobs(world, error));
    return karst_retire_goals(world, error);
}

static karst_result step(karst_world *world, size_t most_jobs, karst_error *error) {
    karst_heap_trim(&world->memory);
    if (world->plan.outdated) {
        TRY(karst_plan_renew(world, error));
    }
    TRY(take_in(world, error));
    return karst_start_jobs(world, most_jobs, error);
}

karst_result karst_world_update(karst_world *world, karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    TRY(step(world, SIZE_MAX, error));
    if (workers_have_threads(&world->pool)) {
        return KARST_OK;
    }
    while (karst_workers_help(&world->pool)) {
    }
    return take_in(world, error);
}

bool karst_world_poll(karst_world *world, karst_event *event) {
    return world && event && karst_events_poll(&world->events, event);
}

karst_result karst_world_wait(karst_world *world, karst_event *event, karst_error *error) {
    REQUIRE(world && event, error, "the world or the place for the event is NULL");
    for (;;) {
        // Starting few jobs at a time finishes each chunk while its voxels are still in cache.
        const size_t jobs =
            world->events.count < EVENT_BACKLOG ? karst_workers_appetite(&world->pool) : 0;
        if (jobs > 0 || world->plan.outdated) {
            TRY(step(world, jobs, error));
        }
        if (karst_events_poll(&world->events, event)) {
            return KARST_OK;
        }
        if (world->jobs_running == 0 && karst_world_get_stats(world).pending == 0) {
            return KARST_DONE;
        }
        if (!karst_workers_help(&world->pool)) {
            karst_workers_await(&world->pool);
        }
    }
}
