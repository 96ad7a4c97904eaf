// Taking edits, undos and redos from the host: applied at once if they can be, and otherwise
// queued.
#include "base/memory.h"
#include "world/world.h"

karst_result karst_prepare_edit(karst_world *world, const recipe *edit, history_step *step,
                                karst_edit_report *report, karst_error *error) {
    edits *state = &world->edits;
    TRY(karst_stage_patches(world, edit, report, error));
    TRY(karst_prepare_patches(world, state->staged, error));
    const bool has_room = karst_step_make_room(&state->past, step, state->staged.size);
    return has_room ? KARST_OK : out_of_memory(error);
}

void karst_commit_edit(karst_world *world, history_step *step) {
    karst_apply_patches(world, world->edits.staged);
    karst_step_record(step, world->edits.staged);
}

karst_result karst_replay(karst_world *world, byte_list patches, karst_error *error) {
    TRY(karst_prepare_patches(world, patches, error));
    karst_apply_patches(world, patches);
    return KARST_OK;
}

static karst_result apply_now(karst_world *world, const recipe *edit, history_step *step,
                              karst_edit_report *report, karst_error *error) {
    karst_hold_for_group(world);
    TRY(karst_prepare_edit(world, edit, step, report, error));
    if (world->edits.staged.size > 0) {
        karst_history_enter(&world->edits.past, step);
        karst_commit_edit(world, step);
    }
    return KARST_OK;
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
    const bool waits =
        loaded == KARST_NOT_READY || state->queued_replays > 0 || karst_needs_parts(edit) ||
        (state->queue.count > 0 && (world->saving.is_overdue || karst_group_must_wait(world) ||
                                    karst_count_queued(world, edit, 0, NULL) > 0));

    history_step *step = karst_history_step(&state->past);
    if (!step) {
        return out_of_memory(error);
    }
    if (report) {
        *report = (karst_edit_report){.edit = state->last_number + 1};
    }
    const karst_result result = waits ? karst_enqueue(world, edit, step, report, error)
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
    karst_result result = state->queue.count > 0 || karst_patches_need_parts(step->patches)
                              ? KARST_NOT_READY
                              : karst_wake_patches(world, step->patches, NULL, error);
    TRY(result);
    result = result == KARST_OK ? karst_replay(world, step->patches, error)
                                : karst_enqueue_replay(world, step, error);
    TRY(result);
    karst_history_move(&state->past, forward);
    return result;
}

karst_result karst_world_undo(karst_world *world, karst_error *error) {
    return travel(world, false, error);
}

karst_result karst_world_redo(karst_world *world, karst_error *error) {
    return travel(world, true, error);
}
