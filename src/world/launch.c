#include "world/launch.h"

#include "base/memory.h"
#include "base/result.h"

// The chunks whose edits matter to a job. Those around a column matter once it has its bound.
static karst_box chunks_near(const karst_world *world, job_kind kind, karst_int3 chunk,
                             int32_t level) {
    karst_box box =
        kind == JOB_FAR
            ? chunks_of_box(box_grown(node_box(chunk, level), (FAR_BORDER + 1) << level))
            : box_grown(box_of_voxel(chunk), kind == JOB_BOUND);
    if (kind == JOB_BOUND || kind == JOB_SKY || kind == JOB_FAR) {
        box.min.y = world->columns.extent.min.y;
        box.max.y = world->columns.extent.max.y;
    }
    return box;
}

static karst_result launch_at(launch *started, job_kind kind, karst_int3 chunk, int32_t level,
                              job **slot) {
    if (*slot || launch_is_full(started)) {
        return KARST_NOT_READY;
    }
    karst_world *world = started->world;
    const karst_box read = chunks_near(world, kind, chunk, level);
    if (!karst_catalogue_enter(&world->saving.stored, &world->edits.chunks, read, level)) {
        return out_of_memory(started->error);
    }
    const size_t sources =
        kind == JOB_BOUND ? 0 : karst_archive_share(&world->edits.chunks, read, level, NULL);
    job *work = karst_job_create(&world->memory, kind, sources);
    if (!work) {
        return out_of_memory(started->error);
    }
    work->chunk = chunk;
    work->level = level;
    work->plan = world->plan.number;
    work->source_count =
        sources ? karst_archive_share(&world->edits.chunks, read, level, work->sources) : 0;
    node_queue_push(&started->jobs, &work->node);
    *slot = work;
    return KARST_OK;
}

karst_result karst_launch_job(launch *started, job_kind kind, karst_int3 chunk, job **slot) {
    return launch_at(started, kind, chunk, 0, slot);
}

karst_result karst_launch_far(launch *started, karst_int3 place, int32_t level, size_t parts,
                              job **slot) {
    const karst_allocator *allocator = &started->world->memory.allocator;
    far_part *room = memory_allocate(allocator, parts * sizeof *room);
    const karst_result result =
        room ? launch_at(started, JOB_FAR, place, level, slot) : out_of_memory(started->error);
    if (result == KARST_OK) {
        (*slot)->parts = room;
    } else {
        memory_release(allocator, room);
    }
    return result;
}

karst_result karst_launch_sky(launch *started, column *stack) {
    const karst_result result =
        karst_launch_job(started, JOB_SKY, stack->entry.place, &stack->work);
    if (result == KARST_OK) {
        stack->work->span = stack->span;
    }
    return result;
}

karst_result karst_need_span(launch *started, column *stack) {
    if (stack->has_span) {
        return KARST_OK;
    }
    TRY(karst_launch_job(started, JOB_BOUND, stack->entry.place, &stack->work));
    return KARST_NOT_READY;
}

static karst_result need_sky(launch *started, column *stack) {
    if (stack->sky) {
        return KARST_OK;
    }
    TRY(stack->has_span ? karst_launch_sky(started, stack) : karst_need_span(started, stack));
    return KARST_NOT_READY;
}

static karst_result need_bits(launch *started, column *stack, int32_t y) {
    if (!stack || karst_known_voxels(started->world, stack, y).detail != VOXELS_UNKNOWN) {
        return KARST_OK;
    }
    chunk_record *record = karst_chunk_obtain(&started->world->columns, stack, y);
    if (!record) {
        return out_of_memory(started->error);
    }
    TRY(karst_launch_job(started, JOB_GENERATE, chunk_place(stack, y), &record->work));
    return KARST_NOT_READY;
}

// `square` gets the 3 x 3 columns, with NULL for those outside the map.
static karst_result need_skies(launch *started, const column *centre, column *square[9]) {
    column_table *columns = &started->world->columns;
    karst_result all = KARST_OK;
    for (int32_t i = 0; i < 9; i++) {
        const karst_int3 at = neighbour_of(centre->entry.place, i);
        if (!map_has_column(columns, at.x, at.z)) {
            continue;
        }
        square[i] = karst_column_obtain(columns, at.x, at.z);
        const karst_result one =
            square[i] ? need_sky(started, square[i]) : out_of_memory(started->error);
        TRY(one);
        all = max_i32(all, one);
    }
    return all;
}

static karst_result need_neighbours(launch *started, column *const square[9], int32_t y) {
    karst_result all = KARST_OK;
    for (int32_t i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        const karst_result one = need_bits(started, square[i % 9], y + i / 9 - 1);
        TRY(one);
        all = max_i32(all, one);
    }
    return all;
}

karst_result karst_need_surroundings(launch *started, column *stack, int32_t y) {
    // The chunk itself comes before its neighbours, which are not needed if it turns out empty.
    column *square[9] = {0};
    karst_result ready = need_skies(started, stack, square);
    ready = ready == KARST_OK ? need_bits(started, stack, y) : ready;
    return ready == KARST_OK ? need_neighbours(started, square, y) : ready;
}

bool karst_gather_surroundings(const karst_world *world, karst_int3 chunk, surroundings *near) {
    *near = (surroundings){.chunk = chunk};
    for (int32_t i = 0; i < 9; i++) {
        const karst_int3 at = neighbour_of(chunk, i);
        if (!map_has_column(&world->columns, at.x, at.z)) {
            continue;
        }
        const column *stack = column_find(&world->columns, at.x, at.z);
        if (!stack || !stack->sky) {
            return false;
        }
        near->skies[i / 3][i % 3] = stack->sky;
        for (int32_t up = 0; up < 3; up++) {
            near->around[9 * up + i] = karst_known_voxels(world, stack, at.y + up);
            if (near->around[9 * up + i].detail == VOXELS_UNKNOWN) {
                return false;
            }
        }
    }
    return true;
}

karst_result karst_launch_build(launch *started, column *stack, int32_t y, uint32_t products) {
    karst_world *world = started->world;
    chunk_record *record = karst_chunk_obtain(&world->columns, stack, y);
    if (!record) {
        return out_of_memory(started->error);
    }
    const karst_int3 chunk = chunk_place(stack, y);
    karst_free_lamp *lamps = NULL;
    uint32_t lamp_count;
    TRY(karst_free_lamps_around(world, chunk, &lamps, &lamp_count, started->error));
    const karst_result result = karst_launch_job(started, JOB_BUILD, chunk, &record->work);
    if (result != KARST_OK) {
        memory_release(&world->memory.allocator, lamps);
        return result;
    }
    job *build = record->work;
    build->products = build->wanted = products;
    karst_gather_surroundings(world, chunk, &build->near);
    karst_surroundings_retain(&build->near);
    build->near.free_lamps = lamps;
    build->near.free_lamp_count = lamp_count;
    build->has_light = record->products & ~products & PRODUCT_QUERIES;
    if (build->has_light) {
        build->light = karst_light_share(record->light);
    }
    return KARST_OK;
}

karst_result karst_pursue_chunk(launch *started, column *stack, int32_t y, uint32_t products,
                                bool may_build) {
    const chunk_record *record = chunk_find(&started->world->columns, stack, y);
    const uint32_t lacking = karst_products_lacking(started->world, stack, y, products);
    if (!lacking || (record && (record->work || record->stale))) {
        return KARST_OK;
    }
    const karst_result ready = karst_need_surroundings(started, stack, y);
    return ready == KARST_OK && may_build ? karst_launch_build(started, stack, y, lacking) : ready;
}

void karst_launch_submit(launch *started, task_order order) {
    karst_world *world = started->world;
    world->jobs_running += started->jobs.count;
    world->jobs_started += started->jobs.count;
    karst_workers_submit(&world->pool, started->jobs, order);
    started->jobs = (node_queue){0};
}

void karst_launch_abandon(launch *started) {
    for (job *work; (work = (job *)node_queue_pop(&started->jobs));) {
        karst_job_destroy(&started->world->memory, &started->world->events, work);
    }
}
