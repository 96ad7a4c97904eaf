// Deciding when to write. A write has a thread of its own, so that a slow disk holds up no mesh.
#include "base/memory.h"
#include "world/launch.h"
#include "world/saving/reading.h"

static const double seconds_between_writes = 0.5, seconds_before_retry = 1;

// So many packed chunks are written early, beside the work on the next, rather than after it.
enum { PLENTY = 256 };

// Packing ahead of other jobs helps only a caller who is waiting.
typedef enum urgency { IN_TIME, AT_ONCE } urgency;

karst_result karst_saving_start(karst_world *world, karst_error *error) {
    saving *state = &world->saving;
    const karst_world_desc *desc = &world->desc;
    if (writes_to_store(desc)) {
        TRY(karst_store_claim(&desc->store, desc, error));
        state->has_claim = true;
    }
    TRY(karst_catalogue_read(&state->stored, &desc->store, world->columns.extent,
                             &world->memory.allocator, error));
    world->edits.chunks.edited = state->stored.count;
    state->has_writer = writes_to_store(desc);
    return state->has_writer ? karst_workers_start(&state->writer, desc->threads != 0, &desc->tasks,
                                                   karst_job_run, &world->jobs, error)
                             : KARST_OK;
}

// Has the workers pack the sealed chunks that they can. The write itself packs any others.
static void start_packing(karst_world *world, urgency need) {
    saving *state = &world->saving;
    launch started = {.world = world, .limit = SIZE_MAX};
    for (edited_chunk *chunk = state->sealed; chunk; chunk = chunk->next_sealed) {
        if (chunk->is_unpacked && chunk->version == chunk->sealed.version) {
            karst_pack_chunk(&started, chunk);
        }
        if (is_packing(chunk) && chunk->work->sources[0].version == chunk->sealed.version) {
            state->packs_awaited += !chunk->work->is_awaited;
            chunk->work->is_awaited = true;
        }
    }
    karst_launch_submit(&started, need == AT_ONCE ? TASKS_FIRST : TASKS_LAST);
    state->stage = WRITE_PACKING;
}

static job *take_sealed(karst_world *world) {
    saving *state = &world->saving;
    job *write = karst_save_job_create(&world->memory, &world->desc.store, state->sealed_count,
                                       state->blobs.sealed);
    if (!write) {
        return NULL;
    }
    for (edited_chunk *chunk; (chunk = state->sealed); state->sealed = chunk->next_sealed) {
        chunk->sealed.replaces_damage = chunk->damage;
        write->sources[write->source_count++] = chunk->sealed;
        chunk->sealed = (chunk_source){0};
        chunk->is_being_written = true;
    }
    state->sealed_count = 0;
    karst_blobs_take_sealed(&state->blobs, write);
    return write;
}

static karst_result start_write(karst_world *world) {
    saving *state = &world->saving;
    state->write = take_sealed(world);
    state->stage = state->write ? WRITE_RUNNING : WRITE_IDLE;
    if (!state->write) {
        state->not_before = karst_job_clock() + seconds_before_retry;
        return out_of_memory(&state->failure);
    }
    node_queue tasks = {0};
    node_queue_push(&tasks, &state->write->node);
    karst_workers_submit(&state->writer, tasks, TASKS_LAST);
    return KARST_OK;
}

static void forget_saved(karst_world *world, const job *write) {
    for (size_t i = 0; i < write->source_count; i++) {
        edited_chunk *chunk = archive_find(&world->edits.chunks, write->sources[i].chunk);
        chunk->is_being_written = false;
        chunk->damage = 0;
        karst_shed_if_durable(world, chunk);
    }
    karst_blobs_forget_saved(world, write);
    world->saving.failure.code = KARST_OK;
}

// The next write has the newest of everything, since what made this one fail may be gone by then.
static void take_back(karst_world *world, job *write) {
    saving *state = &world->saving;
    for (size_t i = 0; i < write->source_count; i++) {
        edited_chunk *chunk = archive_find(&world->edits.chunks, write->sources[i].chunk);
        chunk->is_being_written = false;
        karst_seal_again(state, chunk, &write->sources[i]);
    }
    karst_blobs_seal_again(&state->blobs, write);
    state->not_before = karst_job_clock() + seconds_before_retry;
}

static karst_result adopt_write(karst_world *world) {
    saving *state = &world->saving;
    const karst_result result = karst_job_failure(state->write, &state->failure);
    if (result < 0) {
        take_back(world, state->write);
    } else {
        forget_saved(world, state->write);
    }
    karst_job_destroy(&world->memory, &world->events, state->write);
    state->write = NULL;
    state->stage = WRITE_IDLE;
    return result;
}

static bool has_sealed(const saving *state) {
    return state->sealed || state->blobs.sealed > 0;
}

static void begin_if_due(karst_world *world, urgency need) {
    saving *state = &world->saving;
    if (!has_sealed(state) && !has_unsealed(state)) {
        return;
    }
    const double now = karst_job_clock();
    const bool has_plenty = state->packed_since_write >= PLENTY && state->failure.code >= 0;
    if (need == IN_TIME && now < state->not_before && !has_plenty) {
        return;
    }
    state->packed_since_write = 0;
    karst_seal_soon(world);
    state->not_before = now + seconds_between_writes;
    if (has_sealed(state)) {
        start_packing(world, need);
    }
}

// A steady flow of more urgent jobs could keep the packs waiting for ever.
static bool has_waited_enough(const saving *state, urgency need) {
    return state->packs_awaited == 0 || (need == IN_TIME && karst_job_clock() > state->not_before);
}

// Gives the failure of a write that has just ended.
static karst_result advance(karst_world *world, urgency need) {
    saving *state = &world->saving;
    if (state->stage == WRITE_RUNNING && karst_workers_take_finished(&state->writer).count > 0) {
        TRY(adopt_write(world));
    }
    if (state->stage == WRITE_IDLE) {
        begin_if_due(world, need);
    }
    return state->stage == WRITE_PACKING && has_waited_enough(state, need) ? start_write(world)
                                                                           : KARST_OK;
}

void karst_saving_advance(karst_world *world) {
    saving *state = &world->saving;
    if (!state->has_writer) {
        return;
    }
    advance(world, IN_TIME);
    if (!workers_have_threads(&state->writer) && karst_workers_help(&state->writer)) {
        advance(world, IN_TIME);
    }
}

karst_result karst_write_now(karst_world *world, karst_error *error) {
    saving *state = &world->saving;
    for (;;) {
        // Other jobs that fail are tried again, and so come up in a later update.
        karst_collect_jobs(world, NULL);
        if (advance(world, AT_ONCE) < 0) {
            return FAIL(error, state->failure.code, "%s", state->failure.message);
        }
        if (state->stage == WRITE_IDLE) {
            return KARST_OK;
        }
        karst_workers_lend_a_hand(state->stage == WRITE_RUNNING ? &state->writer : &world->pool);
    }
}

void karst_saving_finish(karst_world *world) {
    saving *state = &world->saving;
    if (state->has_writer) {
        karst_workers_stop(&state->writer);
        karst_release_scratch(&world->memory, &state->writer);
    }
    if (state->write) {
        karst_job_destroy(&world->memory, &world->events, state->write);
    }
    if (state->has_claim) {
        karst_store_release(&world->desc.store);
    }
    karst_blobs_finish(world);
    memory_release(&world->memory.allocator, state->stored.chunks);
}
