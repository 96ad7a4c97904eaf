// Taking the results of finished jobs into the world's records.
#include "base/result.h"
#include "world/world.h"

static void move_voxels(karst_world *world, voxels *to, voxels *from) {
    karst_voxels_release(&world->memory, to);
    *to = *from;
    *from = (voxels){0};
}

static void adopt_voxels(karst_world *world, chunk_record *record, karst_int3 place,
                         voxels *contents) {
    if (record->contents.detail == VOXELS_UNKNOWN) {
        move_voxels(world, &record->contents, contents);
        if (voxels_have_arrays(&record->contents)) {
            karst_cache_arrays(world, place);
        }
    }
}

static karst_result adopt_sky(karst_world *world, column *stack, job *work, karst_error *error) {
    stack->span = work->span;
    stack->sky = work->sky;
    work->sky = NULL;
    for (int32_t i = 0; i < work->scanned_count; i++) {
        const int32_t y = work->scanned_y[i];
        chunk_record *record = karst_chunk_obtain(&world->columns, stack, y);
        if (!record) {
            return out_of_memory(error);
        }
        adopt_voxels(world, record, chunk_place(stack, y), &work->scanned[i]);
    }
    return KARST_OK;
}

static void adopt_build(karst_world *world, chunk_record *record, job *work) {
    record->products |= work->products;
    if (work->products & PRODUCT_QUERIES) {
        const bool regenerated = work->generated.detail != VOXELS_UNKNOWN;
        move_voxels(world, &record->contents,
                    regenerated ? &work->generated : &work->around[KARST_NEIGHBOURHOOD_CENTRE]);
        record->light = work->light;
        work->light.sun = NULL;
    }
    if (!(record->products & PRODUCT_QUERIES)) {
        karst_voxels_drop_arrays(&world->memory, &record->contents);
    }
    if (work->products & PRODUCT_MESH) {
        record->mesh = work->mesh;
        work->mesh = NULL;
        if (work->plan != world->plan.number) {
            karst_events_publish(&world->events, record->mesh); // No goal need be waiting for it.
        }
    }
}

// Unloading a record cancels its job, so the records of any other job are still there.
static karst_result adopt(karst_world *world, job *work, karst_error *error) {
    column *stack = karst_column_find(&world->columns, work->chunk.x, work->chunk.z);
    const bool for_column = work->kind == JOB_BOUND || work->kind == JOB_SKY;
    chunk_record *record = for_column ? NULL : chunk_find(&world->columns, stack, work->chunk.y);
    *(record ? &record->work : &stack->work) = NULL;
    if (work->result < 0) {
        return FAIL(error, work->result, "%s", work->error.message);
    }
    if (work->kind == JOB_SKY) {
        return adopt_sky(world, stack, work, error);
    }
    if (!record) {
        stack->span = work->span;
        stack->has_span = true;
    } else if (work->kind == JOB_GENERATE) {
        adopt_voxels(world, record, work->chunk, &work->generated);
    } else {
        adopt_build(world, record, work);
    }
    return KARST_OK;
}

karst_result karst_collect_jobs(karst_world *world, karst_error *error) {
    karst_result first_failure = KARST_OK;
    node_queue finished = karst_workers_take_finished(&world->pool);
    for (job *work; (work = (job *)node_queue_pop(&finished));) {
        if (!work->cancelled) {
            const karst_result result = adopt(world, work, first_failure < 0 ? NULL : error);
            first_failure = first_failure < 0 ? first_failure : result;
        }
        world->seconds.generate += work->seconds.generate;
        world->seconds.light += work->seconds.light;
        world->seconds.mesh += work->seconds.mesh;
        world->jobs_running--;
        karst_job_destroy(&world->memory, &world->events, work);
    }
    return first_failure;
}
