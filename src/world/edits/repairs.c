// Building again the chunks that edits left stale, and publishing their meshes together.
#include "base/memory.h"
#include "world/launch.h"

karst_result karst_hold_repair(karst_world *world, job *work, karst_error *error) {
    repairs *batch = &world->edits.repairs;
    if (work->result < 0 && !work->cancelled) {
        node_queue_push(&batch->failed, &work->node);
        return karst_job_failure(work, error);
    }
    node_queue_push(&batch->built, &work->node);
    batch->building--;
    return KARST_OK;
}

void karst_commit_repairs(karst_world *world) {
    repairs *batch = &world->edits.repairs;
    notice_queue *notices = &world->events.batches;
    // A host that is slow to poll gets fewer, larger batches rather than a growing backlog.
    if (batch->building > 0 || batch->built.count == 0 || notices->taken < batch->last_notice) {
        return;
    }
    for (job *work; (work = (job *)node_queue_pop(&batch->built));) {
        if (work->kind == JOB_FAR) {
            karst_adopt_parts(world, work);
        } else if (!work->cancelled) {
            karst_adopt_build(world, chunk_find_at(&world->columns, work->chunk), work);
        }
        karst_job_destroy(&world->memory, &world->events, work);
    }
    karst_events_end_batch(&world->events);
    batch->last_notice = notices->added;
    batch->just_committed = true;
}

bool karst_repairs_are_shown(const karst_world *world) {
    const repairs *batch = &world->edits.repairs;
    return batch->just_committed || (batch->stale.count == 0 && world->levels.stale.count == 0 &&
                                     batch->building == 0 && batch->built.count == 0);
}

static void retry_failed(launch *started) {
    karst_world *world = started->world;
    for (job *work; (work = (job *)node_queue_pop(&world->edits.repairs.failed));) {
        karst_job_reset(&world->memory, &world->events, work);
        work->seconds = (stage_seconds){0};
        node_queue_push(&started->jobs, &work->node);
    }
}

// Also drops the places that have been unloaded since they were marked.
static karst_result need_inputs(launch *started) {
    karst_world *world = started->world;
    place_list *stale = &world->edits.repairs.stale;
    karst_result all = KARST_OK;
    for (size_t i = stale->count; i-- > 0;) {
        const karst_int3 place = stale->places[i];
        column *stack = column_find(&world->columns, place.x, place.z);
        const chunk_record *record = stack ? chunk_find(&world->columns, stack, place.y) : NULL;
        if (!record || !record->stale) {
            stale->places[i] = stale->places[--stale->count];
            continue;
        }
        const karst_result one =
            record->work ? KARST_NOT_READY : karst_need_surroundings(started, stack, place.y);
        TRY(one);
        all = max_i32(all, one);
    }
    return all;
}

// Starts all of a batch's builds, or none.
static karst_result start_batch(karst_world *world, launch *builds) {
    repairs *batch = &world->edits.repairs;
    karst_result result = KARST_OK;
    for (size_t i = 0; i < batch->stale.count && result >= 0; i++) {
        const karst_int3 place = batch->stale.places[i];
        column *stack = column_find(&world->columns, place.x, place.z);
        const uint32_t products = chunk_find(&world->columns, stack, place.y)->stale;
        result = karst_launch_build(builds, stack, place.y, products);
    }
    result = result < 0 ? result : karst_launch_stale_nodes(builds);
    for (list_node *next = builds->jobs.first; next; next = next->next) {
        job *work = (job *)next;
        work->in_batch = true;
        if (work->kind == JOB_FAR) {
            karst_confirm_stale_node(world, work, result >= 0);
            continue;
        }
        chunk_record *record = chunk_find_at(&world->columns, work->chunk);
        record->work = result < 0 ? NULL : work;
        record->stale = result < 0 ? record->stale : 0;
    }
    if (result < 0) {
        karst_launch_abandon(builds);
        return result;
    }
    batch->building = builds->jobs.count;
    batch->stale.count = world->levels.stale.count = 0;
    batch->has_waited = false;
    karst_launch_submit(builds, TASKS_FIRST);
    return KARST_OK;
}

karst_result karst_start_repairs(launch *started) {
    karst_world *world = started->world;
    repairs *batch = &world->edits.repairs;
    batch->just_committed = false;
    retry_failed(started);
    if (batch->building > 0 || batch->built.count > 0 || karst_is_amid_parts(&world->edits)) {
        return KARST_OK;
    }
    const karst_result inputs = need_inputs(started);
    batch->lacks_inputs = inputs == KARST_NOT_READY;
    if (inputs != KARST_OK || (world->edits.unsettled.count > 0 && !batch->has_waited)) {
        return min_i32(inputs, KARST_OK);
    }
    return start_batch(world,
                       &(launch){.world = world, .limit = SIZE_MAX, .error = started->error});
}

void karst_repairs_finish(karst_world *world) {
    repairs *batch = &world->edits.repairs;
    karst_launch_abandon(&(launch){.world = world, .jobs = batch->built});
    karst_launch_abandon(&(launch){.world = world, .jobs = batch->failed});
    memory_release(&world->memory.allocator, batch->stale.places);
}
