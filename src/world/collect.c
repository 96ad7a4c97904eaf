// Taking the results of finished jobs into the world's records.
#include "base/result.h"
#include "world/world.h"

// The voxels of a chunk that is awake for edits are newer than any job's.
static bool takes_voxels(const karst_world *world, karst_int3 place) {
    return !is_awake(archive_find(&world->edits.chunks, place));
}

static void move_voxels(karst_world *world, voxels *to, voxels *from) {
    karst_voxels_release(&world->memory, to);
    *to = *from;
    *from = (voxels){0};
}

static void adopt_voxels(karst_world *world, chunk_record *record, karst_int3 place,
                         voxels *contents) {
    if (record->contents.detail == VOXELS_UNKNOWN && takes_voxels(world, place)) {
        move_voxels(world, &record->contents, contents);
        if (voxels_have_arrays(&record->contents)) {
            karst_cache_arrays(world, place);
        }
    }
}

static karst_result adopt_sky(karst_world *world, column *stack, job *work, karst_error *error) {
    TRY(karst_replace_sky(world, stack, work->sky, work->shadows, error));
    world->edits.repairs.has_waited |= stack->is_unsettled;
    stack->span = work->span;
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

static void adopt_mesh(karst_world *world, chunk_record *record, job *work) {
    const node *leaf = node_find(&world->levels, work->chunk, 0);
    if (world->levels.are_on && !(leaf && leaf->shown)) {
        karst_events_withdraw(&world->events, record->mesh);
    } else if (work->in_batch) {
        karst_events_swap(&world->events, record->mesh, work->mesh);
    } else if (work->plan != world->plan.number) {
        stream_mesh(world, work->mesh); // No goal need be waiting for it.
    }
    record->mesh = work->mesh;
    work->mesh = NULL;
}

void karst_adopt_build(karst_world *world, chunk_record *record, job *work) {
    record->work = NULL;
    record->products |= work->wanted;
    if (work->wanted & PRODUCT_QUERIES) {
        const bool regenerated = work->generated.detail != VOXELS_UNKNOWN;
        if (takes_voxels(world, work->chunk)) {
            move_voxels(world, &record->contents,
                        regenerated ? &work->generated
                                    : &work->near.around[KARST_NEIGHBOURHOOD_CENTRE]);
        }
        karst_light_release(&world->memory, &record->light);
        record->light = karst_light_share(work->light);
    }
    if (!(record->products & PRODUCT_QUERIES)) {
        karst_voxels_drop_arrays(&world->memory, &record->contents);
    }
    karst_uncache_arrays(world, work->chunk);
    if (work->wanted & PRODUCT_MESH) {
        adopt_mesh(world, record, work);
    }
}

static karst_result adopt_for_column(karst_world *world, job *work, karst_error *error) {
    column *stack = column_find(&world->columns, work->chunk.x, work->chunk.z);
    stack->work = NULL;
    karst_result result = karst_job_failure(work, error);
    if (result == KARST_OK && work->kind == JOB_SKY) {
        result = adopt_sky(world, stack, work, error);
    } else if (result == KARST_OK) {
        stack->span = work->span;
        stack->has_span = true;
        stack->near_edits = karst_edits_near(world, stack);
    }
    if (result < 0) {
        stack->new_shadows = box_joined(stack->new_shadows, work->shadows);
    }
    return result;
}

static karst_result adopt_for_chunk(karst_world *world, job *work, karst_error *error) {
    chunk_record *record = chunk_find_at(&world->columns, work->chunk);
    record->work = NULL;
    TRY(karst_job_failure(work, error));
    if (work->kind == JOB_GENERATE) {
        adopt_voxels(world, record, work->chunk, &work->generated);
    } else {
        karst_adopt_build(world, record, work);
    }
    return KARST_OK;
}

// Unloading a record cancels its job, so the records of any other job are still there.
static karst_result adopt(karst_world *world, job *work, karst_error *error) {
    switch (work->kind) {
    case JOB_BOUND:
    case JOB_SKY: return adopt_for_column(world, work, error);
    case JOB_GENERATE:
    case JOB_BUILD: return adopt_for_chunk(world, work, error);
    case JOB_FAR: karst_adopt_parts(world, work); return karst_job_failure(work, error);
    case JOB_SAVE: // It has workers of its own.
    case JOB_WAKE:
    case JOB_PACK: break;
    }
    TRY(karst_adopt_edited(world, work, error));
    return karst_job_failure(work, error);
}

static karst_result collect(karst_world *world, job *work, karst_error *error) {
    world->seconds.generate += work->seconds.generate;
    world->seconds.light += work->seconds.light;
    world->seconds.mesh += work->seconds.mesh;
    world->jobs_running--;
    karst_adopt_damage(world, work);
    if (work->in_batch) {
        return karst_hold_repair(world, work, error);
    }
    const karst_result result = work->cancelled ? KARST_OK : adopt(world, work, error);
    karst_job_destroy(&world->memory, &world->events, work);
    return result;
}

karst_result karst_collect_jobs(karst_world *world, karst_error *error) {
    karst_result first_failure = KARST_OK;
    node_queue finished = karst_workers_take_finished(&world->pool);
    for (job *work; (work = (job *)node_queue_pop(&finished));) {
        const karst_result result = collect(world, work, first_failure < 0 ? NULL : error);
        first_failure = first_failure < 0 ? first_failure : result;
    }
    // What waits for a job must not hold up the rest for ever.
    world->levels.has_failed |= first_failure < 0;
    world->edits.repairs.lacks_inputs &= first_failure >= 0;
    return first_failure;
}
