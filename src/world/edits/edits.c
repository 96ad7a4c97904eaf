#include "base/memory.h"
#include "world/launch.h"

bool karst_places_add(place_list *list, const karst_allocator *allocator, karst_int3 place) {
    if (!MEMORY_RESERVE(allocator, list->places, list->count + 1)) {
        return false;
    }
    list->places[list->count++] = place;
    return true;
}

static karst_result catch_up(launch *started) {
    karst_world *world = started->world;
    // An edit that cannot be applied yet must not hold up the effects of those that have been.
    const karst_result queue = karst_advance_queue(started);
    TRY(karst_spread_effects(world, started->error));
    TRY(karst_settle_skies(started));
    TRY(karst_relight_noted(world, started->error));
    TRY(karst_start_repairs(started));
    return queue;
}

karst_result karst_edits_advance(karst_world *world, karst_error *error) {
    world->edits.turn++;
    launch started = {.world = world, .limit = (size_t)world->desc.jobs_per_frame, .error = error};
    karst_result result = catch_up(&started);
    karst_launch_submit(&started, TASKS_FIRST);
    if (result >= 0) {
        result = karst_rest_chunks(&started);
        // Otherwise chunks could wake faster than they are packed, without bound.
        karst_launch_submit(&started, is_crowded(&world->edits) ? TASKS_FIRST : TASKS_LAST);
    }
    return result;
}

uint64_t karst_edits_pending(const edits *state) {
    const repairs *batch = &state->repairs;
    return state->queue.count + state->queued_in_runs + (state->changed != NULL) + state->settling +
           state->unsettled.count + state->relight_count + batch->stale.count + batch->building +
           batch->built.count;
}

void karst_edits_finish(karst_world *world) {
    edits *state = &world->edits;
    const karst_allocator *allocator = &world->memory.allocator;
    karst_repairs_finish(world);
    karst_queue_finish(world);
    karst_history_finish(&state->past);
    karst_archive_finish(&state->chunks, &world->memory);
    karst_lighter_destroy(state->lighter);
    void *arrays[] = {state->staged.bytes,     state->before,      state->changes,
                      state->decoded,          state->lamps.items, state->lamps.near,
                      state->unsettled.places, state->relights,    state->rims};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        memory_release(allocator, arrays[i]);
    }
}
