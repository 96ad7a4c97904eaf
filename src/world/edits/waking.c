// An edited chunk stays awake while edits are likely to come back to it.
#include "base/result.h"
#include "world/launch.h"

enum {
    TURNS_AWAKE_NEAR_VIEWERS = 120,
    TURNS_AWAKE_ELSEWHERE = 16,
};

// While a chunk is awake its record holds no voxels, so that edits change the only copy in place.
static void take_over(karst_world *world, edited_chunk *chunk, voxels contents) {
    chunk->awake = contents;
    chunk->layers |= contents.recorded; // Another writer may have added one since it was listed.
    chunk_record *record = chunk_find_at(&world->columns, chunk->entry.place);
    if (record) {
        karst_voxels_release(&world->memory, &record->contents);
    }
}

static void wake_if_loaded(karst_world *world, edited_chunk *chunk) {
    const karst_int3 place = chunk->entry.place;
    const column *stack = column_find(&world->columns, place.x, place.z);
    if (stack && stack->has_span) {
        const voxels known = karst_known_voxels(world, stack, place.y);
        if (known.detail == VOXELS_WHOLE) {
            take_over(world, chunk, karst_voxels_share(&known));
        }
    }
}

karst_result karst_wake_chunk(karst_world *world, karst_int3 place, launch *started,
                              karst_error *error) {
    edits *state = &world->edits;
    edited_chunk *chunk = archive_find(&state->chunks, place);
    if (!chunk &&
        karst_catalogue_enter(&world->saving.stored, &state->chunks, box_of_voxel(place), 0)) {
        chunk = karst_archive_obtain(&state->chunks, place);
    }
    if (!chunk) {
        return out_of_memory(error);
    }
    if (started && state->queue_lacks_room && !chunk->work && !is_awake(chunk)) {
        return KARST_NOT_READY;
    }
    if (!chunk->is_active) {
        chunk->is_active = true;
        chunk->next_active = state->active;
        state->active = chunk;
        state->active_count++;
    }
    chunk->wanted_at = state->turn;
    if (!is_awake(chunk)) {
        wake_if_loaded(world, chunk);
    }
    if (!is_awake(chunk) && started) {
        TRY(karst_launch_job(started, JOB_WAKE, place, &chunk->work));
    }
    return is_awake(chunk) ? KARST_OK : KARST_NOT_READY;
}

// The job is left with the old buffers, and releases them.
static karst_result adopt_packed(karst_world *world, edited_chunk *chunk, job *work,
                                 karst_error *error) {
    TRY(karst_mark_digest(world, chunk->entry.place,
                          chunk->packed.digest_levels | work->packed.digest_levels, error));
    karst_archive_exchange(&world->edits.chunks, chunk, &work->packed);
    karst_seal_packed(world, chunk, work->sources[0].version);
    return KARST_OK;
}

karst_result karst_adopt_edited(karst_world *world, job *work, karst_error *error) {
    edited_chunk *chunk = archive_find(&world->edits.chunks, work->chunk);
    chunk->work = NULL;
    karst_result result = KARST_OK;
    if (work->result >= 0 && work->kind == JOB_PACK) {
        result = adopt_packed(world, chunk, work, error);
    } else if (work->result >= 0 && !is_awake(chunk)) {
        take_over(world, chunk, work->generated);
        work->generated = (voxels){0};
    }
    chunk->is_unpacked |= work->kind == JOB_PACK && (work->result < 0 || result < 0);
    world->saving.packs_awaited -= work->is_awaited;
    return result;
}

karst_result karst_pack_chunk(launch *started, edited_chunk *chunk) {
    const karst_result result =
        karst_launch_job(started, JOB_PACK, chunk->entry.place, &chunk->work);
    chunk->is_unpacked &= result != KARST_OK;
    return result < 0 ? result : KARST_NOT_READY;
}

// Leaves a chunk's voxels with its record, where they are a cache like any others.
static karst_result hand_back(launch *started, edited_chunk *chunk, column *stack) {
    karst_world *world = started->world;
    const karst_int3 place = chunk->entry.place;
    chunk_record *record = karst_chunk_obtain(&world->columns, stack, place.y);
    if (!record) {
        return out_of_memory(started->error);
    }
    // A job that started before the last edit must find it awake, or would bring old voxels back.
    if (record->work || stack->work) {
        return KARST_NOT_READY;
    }
    record->contents = karst_voxels_share(&chunk->awake);
    if (!(record->products & PRODUCT_QUERIES)) {
        karst_voxels_drop_arrays(&world->memory, &record->contents);
    }
    return KARST_OK;
}

// KARST_OK if the chunk is asleep.
static karst_result put_to_sleep(launch *started, edited_chunk *chunk) {
    karst_world *world = started->world;
    if (chunk->work || chunk->changed_layers) {
        return KARST_NOT_READY;
    }
    if (chunk->is_unpacked) {
        return karst_pack_chunk(started, chunk);
    }
    column *stack = column_find(&world->columns, chunk->entry.place.x, chunk->entry.place.z);
    const karst_result result =
        stack && is_awake(chunk) ? hand_back(started, chunk, stack) : KARST_OK;
    if (result == KARST_OK) {
        karst_voxels_release(&world->memory, &chunk->awake);
    }
    return result;
}

karst_result karst_rest_chunks(launch *started) {
    edits *state = &started->world->edits;
    const bool hurries = is_crowded(state) || state->queue_lacks_room;
    size_t settling = 0, undigested = 0;
    for (edited_chunk **link = &state->active, *chunk; (chunk = *link);) {
        const chunk_record *record = chunk_find_at(&started->world->columns, chunk->entry.place);
        const bool is_near = record && record->products & PRODUCT_QUERIES;
        const uint64_t turns = hurries   ? 1
                               : is_near ? TURNS_AWAKE_NEAR_VIEWERS
                                         : TURNS_AWAKE_ELSEWHERE;
        const karst_result result = state->turn - chunk->wanted_at >= turns
                                        ? put_to_sleep(started, chunk)
                                        : KARST_NOT_READY;
        TRY(result);
        if (result == KARST_NOT_READY) {
            settling += !is_near;
            undigested += chunk->is_unpacked && started->world->levels.are_on;
            link = &chunk->next_active;
            continue;
        }
        *link = chunk->next_active;
        chunk->is_active = false;
        state->active_count--;
        if (!chunk->layers && !chunk->queued) {
            karst_archive_remove(&state->chunks, chunk);
        }
    }
    state->settling = settling;
    state->undigested = undigested;
    return KARST_OK;
}
