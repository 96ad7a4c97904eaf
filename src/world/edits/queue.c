// The edits that wait, for their terrain or for their turn.
#include "base/memory.h"
#include "world/edits/queued.h"
#include "world/launch.h"

enum {
    LOOKAHEAD = 256,      // Queued edits are loaded ahead up to this many chunks in all,
    LOOKAHEAD_ROOM = 128, // while fewer than this are active.
};

static void free_queued(karst_world *world, queued_edit *queued) {
    const karst_allocator *allocator = &world->memory.allocator;
    if (!queued->replays) {
        karst_recipe_release(&queued->edit, allocator);
    }
    memory_release(allocator, queued->run.blocks);
    memory_release(allocator, queued->report);
    memory_release(allocator, queued);
}

static queued_edit *make_queued(const karst_allocator *allocator, const recipe *edit,
                                const karst_edit_report *report) {
    const bool in_parts = karst_needs_parts(edit);
    const size_t size = in_parts || edit->edit.kind == KARST_EDIT_STAMP
                            ? sizeof *edit
                            : offsetof(recipe, block_map);
    queued_edit *queued = memory_allocate_zeroed(allocator, offsetof(queued_edit, edit) + size);
    queued_report *later = report ? memory_allocate(allocator, sizeof *later) : NULL;
    if (queued && (later || !report) &&
        karst_recipe_detach(memcpy(&queued->edit, edit, size), allocator, NULL) == KARST_OK) {
        queued->in_parts = in_parts;
        queued->report =
            later ? memcpy(later, &(queued_report){.report = *report}, sizeof *later) : NULL;
        return queued;
    }
    memory_release(allocator, later);
    memory_release(allocator, queued);
    return NULL;
}

// Edits of different chunks commute, so those of one are kept together, and it is woken only once.
// Reports come in order, an undo's chunks may not be known yet, and a save must not wait for ever.
static queued_edit *find_leader(const karst_world *world, const recipe *edit, bool reports) {
    const edited_chunk *chunk = karst_sole_chunk(world, edit);
    const bool may_pass = !reports && !world->edits.queued_replays && !world->saving.is_overdue;
    if (!may_pass || !chunk || !chunk->queued) {
        return NULL;
    }
    queued_edit *last = (queued_edit *)chunk->last_queued;
    const bool keeps_group_last =
        last->step == world->edits.past.group || !karst_group_must_wait(world);
    return keeps_group_last ? last : NULL;
}

static bool join_run(karst_world *world, queued_edit *leader, const recipe *edit,
                     history_step *step) {
    if (!karst_run_append(leader, edit, step, &world->memory.allocator)) {
        return false;
    }
    karst_count_queued(world, edit, 1, NULL);
    world->edits.queued_in_runs++;
    return true;
}

static bool add_node(karst_world *world, queued_edit *leader, const recipe *edit,
                     history_step *step, const karst_edit_report *report) {
    queued_edit *queued = make_queued(&world->memory.allocator, edit, report);
    if (!queued) {
        return false;
    }
    node_queue *queue = &world->edits.queue;
    queued->step = step;
    queued->follows = leader;
    node_queue_insert(queue, leader ? &leader->node : queue->last, &queued->node);

    edit_part part = {.next = 0};
    do {
        karst_part_at(queued, part.next, &part);
        karst_count_queued(world, part.edit, 1, &queued->node);
    } while (part.next);
    return true;
}

karst_result karst_enqueue(karst_world *world, const recipe *edit, history_step *step,
                           const karst_edit_report *report, karst_error *error) {
    queued_edit *leader = find_leader(world, edit, report);
    const bool joins_run = leader && leader->edit.sets_one_block && edit->sets_one_block;
    if (joins_run ? !join_run(world, leader, edit, step)
                  : !add_node(world, leader, edit, step, report)) {
        return out_of_memory(error);
    }
    karst_history_enter(&world->edits.past, step);
    step->queued_edits++;
    return KARST_QUEUED;
}

karst_result karst_enqueue_replay(karst_world *world, history_step *step, karst_error *error) {
    queued_edit *queued =
        memory_allocate_zeroed(&world->memory.allocator, offsetof(queued_edit, edit));
    if (!queued) {
        return out_of_memory(error);
    }
    queued->step = step;
    queued->replays = true;
    step->queued_replays++;
    world->edits.queued_replays++;
    node_queue_push(&world->edits.queue, &queued->node);
    return KARST_QUEUED;
}

void karst_world_clear_history(karst_world *world) {
    if (world) {
        karst_history_forget_all(&world->edits.past);
    }
}

// NULL if nothing is queued ahead of the open group's edits.
static const list_node *last_before_group(const edits *state) {
    if (!state->past.group) {
        return state->queue.first ? state->queue.last : NULL;
    }
    const list_node *last = NULL;
    for (const list_node *next = state->queue.first;
         next && ((const queued_edit *)next)->step != state->past.group; next = next->next) {
        last = next;
    }
    return last;
}

void karst_hold_for_queue(karst_world *world) {
    const queued_edit *last = (const queued_edit *)last_before_group(&world->edits);
    if (last) {
        karst_hold_for_step(world, last_step_of(last));
    }
}

bool karst_is_amid_parts(const edits *state) {
    return state->queue.first && ((const queued_edit *)state->queue.first)->cursor > 0;
}

static karst_result wake_for(launch *started, const edit_part *part) {
    karst_world *world = started->world;
    return part->edit ? karst_wake_edit(world, part->edit, started, started->error)
                      : karst_wake_patches(world, part->patches, started, started->error);
}

static void remove_first(karst_world *world) {
    edits *state = &world->edits;
    queued_edit *queued = (queued_edit *)state->queue.first;
    history_step *step = queued->step;
    if (queued->replays) {
        step->queued_replays--;
        state->queued_replays--;
    } else {
        step->queued_edits--;
    }
    if (karst_run_advance(queued)) {
        state->queued_in_runs--;
    } else {
        free_queued(world, (queued_edit *)node_queue_pop(&state->queue));
    }
    karst_release_if_whole(world, step);
    karst_step_let_go(&state->past, step);
}

static karst_result apply_recipe(karst_world *world, queued_edit *queued, const recipe *edit,
                                 karst_error *error) {
    karst_edit_report sum;
    karst_edit_report *report =
        queued->report ? memcpy(&sum, &queued->report->report, sizeof sum) : NULL;
    TRY(karst_prepare_edit(world, edit, queued->step, report, error));
    karst_commit_edit(world, queued->step);
    if (has_rims(edit)) {
        karst_leave_rims(&world->edits, edit);
    }
    karst_count_queued(world, edit, -1, NULL);
    if (report) {
        queued->report->report = sum;
    }
    return KARST_OK;
}

static karst_result apply_part(karst_world *world, queued_edit *queued, const edit_part *part,
                               karst_error *error) {
    // A seal takes references, so it must come before the arrays are made ready for writing.
    if (queued->step == world->edits.past.group) {
        karst_hold_for_group(world);
    }
    if (part->next || (part->edit && queued->step->queued_edits > 1)) {
        karst_hold_for_step(world, queued->step);
    }
    TRY(part->edit ? apply_recipe(world, queued, part->edit, error)
                   : karst_replay(world, part->patches, error));
    world->edits.parts_applied++;
    queued->cursor = part->next;
    if (part->next) {
        karst_step_let_go(&world->edits.past, queued->step);
        return KARST_OK;
    }
    if (queued->report) {
        node_queue_push(&world->edits.reports, &queued->report->node);
        queued->report = NULL;
    }
    remove_first(world);
    return KARST_OK;
}

static karst_result apply_loaded(launch *started) {
    karst_world *world = started->world;
    edit_part part;
    for (size_t work = 0; world->edits.queue.first && work < WORK_PER_TURN; work += part.work) {
        queued_edit *queued = (queued_edit *)world->edits.queue.first;
        karst_part_at(queued, queued->cursor, &part);
        const karst_result loaded = wake_for(started, &part);
        if (loaded != KARST_OK) {
            return min_i32(loaded, KARST_OK);
        }
        TRY(apply_part(world, queued, &part, started->error));
    }
    return KARST_OK;
}

// Skips the edits that follow one in its chunk.
static const queued_edit *next_to_load(const karst_world *world, const queued_edit *queued) {
    if (queued->follows) {
        const queued_edit *last =
            (queued_edit *)karst_sole_chunk(world, &queued->edit)->last_queued;
        queued = last->follows ? last : queued;
    }
    return (const queued_edit *)queued->node.next;
}

// What it has once begun to load it wants again in every turn, so that nothing is loaded twice.
static karst_result load_ahead(launch *started) {
    edits *state = &started->world->edits;
    const queued_edit *queued = (const queued_edit *)state->queue.first;
    edit_part part;
    for (size_t chunks = 0, cursor = queued ? queued->cursor : 0; queued; cursor = part.next) {
        karst_part_at(queued, cursor, &part);
        const bool is_first = chunks == 0;
        chunks += part.chunks;
        state->queue_lacks_room = !is_first && state->active_count >= LOOKAHEAD_ROOM;
        if (!is_first && chunks > LOOKAHEAD) {
            break;
        }
        TRY(wake_for(started, &part));
        queued = part.next ? queued : next_to_load(started->world, queued);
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
