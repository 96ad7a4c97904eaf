#include "world/edits/history.h"

#include "base/memory.h"

// One overhead is that of its patches, and the other allows for gaps in the pages.
static uint64_t step_bytes(const history_step *step) {
    return sizeof *step + memory_size(step->patches.bytes) + 2 * MEMORY_OVERHEAD;
}

// A forgotten step's patches still matter if it is about to be replayed.
static bool is_recording(const history_step *step) {
    return step->is_remembered || step->queued_replays > 0;
}

static void free_if_unused(history *past, history_step *step) {
    if (is_recording(step)) {
        return;
    }
    memory_release(past->allocator, step->patches.bytes);
    step->patches = (byte_list){0};
    if (step->queued_edits == 0 && step != past->group) {
        karst_step_release(past, step);
    }
}

static void forget(history *past, history_step *step) {
    *(step == past->oldest ? &past->oldest : &step->older->newer) = step->newer;
    *(step == past->newest ? &past->newest : &step->newer->older) = step->older;
    past->done = past->done == step ? step->older : past->done;
    past->bytes -= step_bytes(step);
    step->is_remembered = false;
    free_if_unused(past, step);
}

history_step *karst_history_step(history *past) {
    return past->group ? past->group : karst_step_allocate(past);
}

void karst_history_enter(history *past, history_step *step) {
    if (step == past->group) {
        return;
    }
    while (past->newest != past->done) {
        forget(past, past->newest);
    }
    step->is_remembered = true;
    step->older = past->newest;
    *(past->newest ? &past->newest->newer : &past->oldest) = step;
    past->done = past->newest = step;
    past->bytes += step_bytes(step);
    past->group = past->group_depth > 0 ? step : NULL;
}

bool karst_step_make_room(history *past, history_step *step, size_t size) {
    const uint64_t before = step_bytes(step);
    const bool has_room =
        MEMORY_RESERVE(past->allocator, step->patches.bytes, step->patches.size + size);
    past->bytes += step->is_remembered ? step_bytes(step) - before : 0;
    return has_room;
}

void karst_step_record(history_step *step, byte_list patches) {
    if (is_recording(step) && patches.size > 0) {
        memcpy(step->patches.bytes + step->patches.size, patches.bytes, patches.size);
        step->patches.size += patches.size;
    }
}

void karst_step_let_go(history *past, history_step *step) {
    free_if_unused(past, step);
    // A step can be replayed only after all that lie between, so the farthest go first.
    while (past->oldest && past->newest && past->bytes > past->limit) {
        forget(past, past->done ? past->oldest : past->newest);
    }
}

static history_step *first_undone(const history *past) {
    return past->done ? past->done->newer : past->oldest;
}

history_step *karst_history_peek(history *past, bool forward) {
    for (;;) {
        history_step *step = forward ? first_undone(past) : past->done;
        if (!step || step->patches.size > 0 || step->queued_edits > 0) {
            return step;
        }
        forget(past, step);
    }
}

void karst_history_move(history *past, bool forward) {
    past->done = forward ? first_undone(past) : past->done->older;
}

byte_list karst_history_next_patches(const history *past, bool forward) {
    const history_step *step = forward ? first_undone(past) : past->done;
    while (step && step->patches.size == 0) {
        step = forward ? step->newer : step->older;
    }
    return step ? step->patches : (byte_list){0};
}

void karst_history_forget_all(history *past) {
    while (past->oldest) {
        forget(past, past->oldest);
    }
}

void karst_history_end_group(history *past) {
    history_step *group = past->group;
    if (past->group_depth > 0 && --past->group_depth == 0 && group) {
        past->group = NULL;
        karst_step_let_go(past, group);
    }
}

void karst_history_finish(history *past) {
    past->group_depth = 1;
    karst_history_end_group(past);
    karst_history_forget_all(past);
}
