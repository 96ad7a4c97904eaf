// Deciding which versions of chunks are saved together. Sealing only takes references, so it costs
// an edit no more than one copy of the arrays that it then changes.
#include "karst/edit.h"
#include "world/edits/queued.h"
#include "world/world.h"

void karst_note_unsaved(saving *state, edited_chunk *chunk) {
    chunk->version++;
    if (!chunk->is_unsealed) {
        chunk->is_unsealed = true;
        chunk->next_unsealed = state->unsealed;
        state->unsealed = chunk;
    }
}

static void list_as_sealed(saving *state, edited_chunk *chunk) {
    chunk->next_sealed = state->sealed;
    state->sealed = chunk;
    state->sealed_count++;
}

static void seal_chunk(karst_world *world, edited_chunk *chunk) {
    if (!is_sealed(chunk)) {
        list_as_sealed(&world->saving, chunk);
    }
    karst_source_release(&world->memory, &chunk->sealed);
    chunk->sealed = karst_archive_latest(chunk);
}

void karst_seal(karst_world *world) {
    saving *state = &world->saving;
    if (state->holds > 0 || !writes_to_store(&world->desc)) {
        return;
    }
    for (edited_chunk *chunk; (chunk = state->unsealed); state->unsealed = chunk->next_unsealed) {
        chunk->is_unsealed = false;
        seal_chunk(world, chunk);
    }
    karst_blobs_seal(world);
    state->is_overdue = false;
}

void karst_seal_soon(karst_world *world) {
    saving *state = &world->saving;
    karst_seal(world);
    state->is_overdue = has_unsealed(state);
    // Each blob would wait for the queue as it then stood, and the queue may never be empty. From
    // here on, no edit is applied before those queued now, so the groups of deferred blobs wait
    // too.
    if (state->is_overdue && !state->defers_blobs && world->edits.past.group_depth == 0) {
        karst_hold_for_queue(world);
        state->defers_blobs = true;
    }
}

void karst_seal_again(saving *state, edited_chunk *chunk, chunk_source *unwritten) {
    if (!is_sealed(chunk)) {
        list_as_sealed(state, chunk);
        chunk->sealed = *unwritten;
        *unwritten = (chunk_source){0};
    }
}

void karst_seal_packed(karst_world *world, edited_chunk *chunk, uint32_t version) {
    if (is_sealed(chunk) && chunk->sealed.version == version) {
        karst_source_release(&world->memory, &chunk->sealed);
        chunk->sealed.packed = karst_packed_share(&chunk->packed);
    }
    world->saving.packed_since_write += chunk->is_unsealed;
    karst_shed_if_durable(world, chunk);
}

void karst_shed_if_durable(karst_world *world, edited_chunk *chunk) {
    if (!chunk->is_unsealed && !is_sealed(chunk) && !chunk->is_being_written) {
        packed_layers stored =
            karst_summarised(chunk->packed.is_as_generated ? 0 : summary_of(&chunk->packed));
        karst_archive_exchange(&world->edits.chunks, chunk, &stored);
        karst_packed_release(&world->memory, &stored);
    }
}

static void hold(karst_world *world) {
    karst_seal(world);
    world->saving.holds++;
}

static void release(karst_world *world) {
    saving *state = &world->saving;
    if (--state->holds == 0 && state->defers_blobs) {
        state->defers_blobs = false;
        karst_blobs_catch_up(world);
    }
}

bool karst_group_must_wait(const karst_world *world) {
    const history *past = &world->edits.past;
    const queued_edit *first = (const queued_edit *)world->edits.queue.first;
    return past->group_depth > 0 && first && first->step != past->group &&
           writes_to_store(&world->desc);
}

void karst_hold_for_group(karst_world *world) {
    if (world->edits.past.group_depth > 0 && !world->saving.group_holds) {
        world->saving.group_holds = true;
        hold(world);
    }
}

void karst_hold_for_step(karst_world *world, history_step *step) {
    if (!step->holds_saving) {
        step->holds_saving = true;
        hold(world);
    }
}

void karst_release_if_whole(karst_world *world, history_step *step) {
    if (step->holds_saving && step->queued_edits == 0 && step->queued_replays == 0) {
        step->holds_saving = false;
        release(world);
    }
}

void karst_world_begin_group(karst_world *world) {
    if (world) {
        world->edits.past.group_depth++;
    }
}

void karst_world_end_group(karst_world *world) {
    if (!world) {
        return;
    }
    history *past = &world->edits.past;
    const bool is_outermost = past->group_depth == 1;
    const bool was_holding = is_outermost && world->saving.group_holds;
    if (was_holding && past->group && past->group->queued_edits > 0) {
        karst_hold_for_step(world, past->group);
    }
    karst_history_end_group(past);
    if (is_outermost) {
        karst_blobs_end_group(world);
    }
    if (was_holding) {
        world->saving.group_holds = false;
        release(world);
    }
}
