// Applying edits, undos and redos in order: at once if they can be, and otherwise from a queue.
#include "base/memory.h"
#include "world/launch.h"

enum {
    LOOKAHEAD = 256,             // Queued edits are loaded ahead up to this many chunks in all,
    LOOKAHEAD_ROOM = 128,        // while fewer than this are active.
    VOXELS_PER_TURN = 1 << 20,   // What one update applies from the queue,
    VOXELS_OF_ANY_EDIT = 1 << 9, // with each edit counting for at least this.
};

typedef struct queued_report {
    list_node node;
    karst_edit_report report;
} queued_report;

typedef struct queued_edit {
    list_node node;
    history_step *step;
    bool replays;          // It undoes or redoes its step, and has no recipe.
    queued_report *report; // NULL unless one was asked for.
    recipe edit;
} queued_edit;

// Stages an edit and makes room for all that follows, so that nothing after this can fail.
static karst_result prepare(karst_world *world, const recipe *edit, history_step *step,
                            karst_edit_report *report, karst_error *error) {
    edits *state = &world->edits;
    if (report) {
        *report = (karst_edit_report){.edit = report->edit};
    }
    TRY(karst_stage_patches(world, edit, report, error));
    TRY(karst_prepare_patches(world, state->staged, error));
    const bool has_room = karst_step_make_room(&state->past, step, state->staged.size);
    return has_room ? KARST_OK : out_of_memory(error);
}

static void commit(karst_world *world, history_step *step) {
    karst_apply_patches(world, world->edits.staged);
    karst_step_record(step, world->edits.staged);
    step->has_applied |= world->edits.staged.size > 0;
}

static karst_result replay(karst_world *world, const history_step *step, karst_error *error) {
    TRY(karst_prepare_patches(world, step->patches, error));
    karst_apply_patches(world, step->patches);
    return KARST_OK;
}

static karst_result apply_now(karst_world *world, const recipe *edit, history_step *step,
                              karst_edit_report *report, karst_error *error) {
    TRY(prepare(world, edit, step, report, error));
    if (world->edits.staged.size > 0) {
        karst_history_enter(&world->edits.past, step);
        commit(world, step);
    }
    return KARST_OK;
}

static void free_queued(karst_world *world, queued_edit *queued) {
    const karst_allocator *allocator = &world->memory.allocator;
    if (!queued->replays) {
        karst_recipe_release(&queued->edit, allocator);
    }
    memory_release(allocator, queued->report);
    memory_release(allocator, queued);
}

static karst_result enqueue(karst_world *world, const recipe *edit, history_step *step,
                            const karst_edit_report *report, karst_error *error) {
    const karst_allocator *allocator = &world->memory.allocator;
    queued_edit *queued = memory_allocate(allocator, sizeof *queued);
    queued_report *later = report ? memory_allocate(allocator, sizeof *later) : NULL;
    karst_result result = queued && (later || !report) ? KARST_OK : out_of_memory(error);
    if (result == KARST_OK) {
        *queued = (queued_edit){.step = step, .report = later, .edit = *edit};
        result = karst_recipe_detach(&queued->edit, allocator, error);
    }
    if (result != KARST_OK) {
        memory_release(allocator, later);
        memory_release(allocator, queued);
        return result;
    }
    if (report) {
        later->report = *report;
    }
    karst_count_queued(world, edit, 1);
    karst_history_enter(&world->edits.past, step);
    step->queued_edits++;
    node_queue_push(&world->edits.queue, &queued->node);
    return KARST_QUEUED;
}

karst_result karst_submit_recipe(karst_world *world, const recipe *edit, karst_edit_report *report,
                                 karst_error *error) {
    edits *state = &world->edits;
    if (state->chunks.packed_bytes > world->desc.memory_budget) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "the edits so far take more than the memory budget of %llu bytes",
                    (unsigned long long)world->desc.memory_budget);
    }
    const karst_result loaded = karst_wake_edit(world, edit, NULL, error);
    TRY(loaded);
    // Edits of different chunks commute, but an undo's chunks may not be known yet.
    const bool waits = loaded == KARST_NOT_READY || state->queued_replays > 0 ||
                       (state->queue.count > 0 &&
                        (world->saving.is_overdue || karst_count_queued(world, edit, 0) > 0));

    history_step *step = karst_history_step(&state->past);
    if (!step) {
        return out_of_memory(error);
    }
    if (report) {
        *report = (karst_edit_report){.edit = state->last_number + 1};
    }
    const karst_result result = waits ? enqueue(world, edit, step, report, error)
                                      : apply_now(world, edit, step, report, error);
    karst_step_let_go(&state->past, step);
    return result;
}

karst_result karst_world_edit(karst_world *world, const karst_edit *edit, karst_edit_report *report,
                              karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    recipe prepared;
    TRY(karst_recipe_prepare(&prepared, edit, &world->desc, error));
    const karst_result result = karst_submit_recipe(world, &prepared, report, error);
    world->edits.last_number += result >= 0;
    return result;
}

karst_result karst_world_set_block(karst_world *world, karst_int3 voxel, karst_block block,
                                   karst_error *error) {
    const karst_vec3 low = {voxel.x, voxel.y, voxel.z}, high = {low.x + 1, low.y + 1, low.z + 1};
    const karst_edit edit = karst_edit_fill(karst_shape_box(low, high), block);
    return karst_world_edit(world, &edit, NULL, error);
}

static karst_result travel(karst_world *world, bool forward, karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    edits *state = &world->edits;
    REQUIRE(state->past.group_depth == 0, error, "cannot %s inside a group of edits",
            forward ? "redo" : "undo");
    history_step *step = karst_history_peek(&state->past, forward);
    if (!step) {
        return KARST_DONE;
    }
    karst_result result = state->queue.count
                              ? KARST_NOT_READY
                              : karst_wake_patches(world, step->patches, NULL, error);
    result = result == KARST_OK ? replay(world, step, error) : result;
    TRY(result);
    if (result == KARST_NOT_READY) {
        queued_edit *queued =
            memory_allocate(&world->memory.allocator, offsetof(queued_edit, edit));
        if (!queued) {
            return out_of_memory(error);
        }
        queued->step = step;
        queued->replays = true;
        queued->report = NULL;
        step->queued_replays++;
        state->queued_replays++;
        node_queue_push(&state->queue, &queued->node);
    }
    karst_history_move(&state->past, forward);
    return result == KARST_OK ? KARST_OK : KARST_QUEUED;
}

karst_result karst_world_undo(karst_world *world, karst_error *error) {
    return travel(world, false, error);
}

karst_result karst_world_redo(karst_world *world, karst_error *error) {
    return travel(world, true, error);
}

void karst_hold_for_queue(karst_world *world) {
    const node_queue *queue = &world->edits.queue;
    if (queue->first) {
        karst_hold_for_step(world, ((queued_edit *)queue->last)->step);
    }
}

static karst_result wake_for(launch *started, const queued_edit *queued) {
    karst_world *world = started->world;
    return queued->replays
               ? karst_wake_patches(world, queued->step->patches, started, started->error)
               : karst_wake_edit(world, &queued->edit, started, started->error);
}

static void remove_first(karst_world *world) {
    edits *state = &world->edits;
    queued_edit *queued = (queued_edit *)node_queue_pop(&state->queue);
    if (queued->replays) {
        queued->step->queued_replays--;
        state->queued_replays--;
    } else {
        queued->step->queued_edits--;
        karst_count_queued(world, &queued->edit, -1);
    }
    karst_release_if_whole(world, queued->step);
    karst_step_let_go(&state->past, queued->step);
    free_queued(world, queued);
}

static karst_result apply_queued(karst_world *world, queued_edit *queued, karst_error *error) {
    if (queued->replays) {
        return replay(world, queued->step, error);
    }
    // A seal takes references, so it must come before the arrays are made ready for writing.
    if (queued->step->queued_edits > 1) {
        karst_hold_for_step(world, queued->step);
    }
    TRY(prepare(world, &queued->edit, queued->step, queued->report ? &queued->report->report : NULL,
                error));
    commit(world, queued->step);
    if (queued->report) {
        node_queue_push(&world->edits.reports, &queued->report->node);
        queued->report = NULL;
    }
    return KARST_OK;
}

static size_t voxels_of(const queued_edit *queued) {
    return VOXELS_OF_ANY_EDIT +
           (queued->replays ? queued->step->patches.size : box_volume(queued->edit.bounds));
}

static size_t chunks_of(const queued_edit *queued) {
    return queued->replays ? LOOKAHEAD : box_volume(chunks_of_box(queued->edit.bounds));
}

// What it has once begun to load it wants again in every turn, so that nothing is loaded twice.
static karst_result load_ahead(launch *started) {
    edits *state = &started->world->edits;
    const list_node *next = state->queue.first;
    for (size_t chunks = 0; next; next = next->next) {
        const queued_edit *queued = (const queued_edit *)next;
        const bool is_first = chunks == 0;
        chunks += chunks_of(queued);
        state->queue_lacks_room = !is_first && state->active_count >= LOOKAHEAD_ROOM;
        if (!is_first && chunks > LOOKAHEAD) {
            break;
        }
        TRY(wake_for(started, queued));
    }
    return KARST_OK;
}

static karst_result apply_loaded(launch *started) {
    karst_world *world = started->world;
    for (size_t applied = 0; world->edits.queue.first && applied < VOXELS_PER_TURN;) {
        queued_edit *queued = (queued_edit *)world->edits.queue.first;
        const karst_result loaded = wake_for(started, queued);
        TRY(loaded);
        if (loaded == KARST_NOT_READY) {
            break;
        }
        TRY(apply_queued(world, queued, started->error));
        applied += voxels_of(queued);
        remove_first(world);
    }
    return KARST_OK;
}

karst_result karst_advance_queue(launch *started) {
    started->world->edits.queue_lacks_room = false;
    // A batch that waits for its surroundings is given no more far chunks to wait for.
    if (!started->world->edits.repairs.lacks_inputs) {
        TRY(apply_loaded(started));
    }
    return load_ahead(started);
}

bool karst_world_poll_report(karst_world *world, karst_edit_report *report) {
    queued_report *oldest =
        world && report ? (queued_report *)node_queue_pop(&world->edits.reports) : NULL;
    if (oldest) {
        *report = oldest->report;
        memory_release(&world->memory.allocator, oldest);
    }
    return oldest;
}

void karst_queue_finish(karst_world *world) {
    while (world->edits.queue.first) {
        remove_first(world);
    }
    for (list_node *report; (report = node_queue_pop(&world->edits.reports));) {
        memory_release(&world->memory.allocator, report);
    }
}
