// Mending light after edits. Around a small change, the light that chunks keep for queries is
// patched here and now. Anything else is left to their builds.
#include "light/relight.h"
#include "base/memory.h"
#include "world/launch.h"

enum {
    RELIGHTS_PER_TURN = 8,
    MERGING_RANGE = 32, // How many of the latest notes a new one may join.
};

static bool note_in_chunk(karst_world *world, karst_box changed) {
    edits *state = &world->edits;
    const karst_box chunk = box_of_chunk(karst_chunk_at(changed.min));
    for (size_t back = 1; back <= state->relight_count && back <= MERGING_RANGE; back++) {
        karst_box *noted = &state->relights[state->relight_count - back];
        if (box_encloses(chunk, *noted)) {
            *noted = box_union(*noted, changed);
            return true;
        }
    }
    if (!MEMORY_RESERVE(&world->memory.allocator, state->relights, state->relight_count + 1)) {
        return false;
    }
    state->relights[state->relight_count++] = changed;
    return true;
}

karst_result karst_note_light(karst_world *world, karst_box changed, karst_error *error) {
    const karst_box chunks = box_is_empty(changed) ? changed : chunks_of_box(changed);
    FOR_EACH_IN_BOX (at, chunks) {
        if (!note_in_chunk(world, box_intersection(changed, box_of_chunk(at)))) {
            return out_of_memory(error);
        }
    }
    return KARST_OK;
}

// NULL unless the chunk keeps its light, and no build is about to replace it.
static chunk_record *find_lit(const karst_world *world, karst_int3 place) {
    chunk_record *record = chunk_find_at(&world->columns, place);
    const uint32_t coming = record && record->work ? record->work->products : 0;
    return record && record->products & ~record->stale & ~coming & PRODUCT_QUERIES ? record : NULL;
}

// NULL if memory runs out.
static uint8_t *unshare_sun(karst_world *world, karst_int3 place, const karst_light *light) {
    if (light->sun) {
        return karst_buffer_unshare(&world->memory, light->sun);
    }
    uint8_t *sun = karst_buffer_create(&world->memory, BUFFER_SUN);
    if (sun) {
        surroundings near;
        light_scene scene;
        karst_gather_surroundings(world, place, &near);
        karst_light_scene_of(&world->desc, &near, &scene);
        karst_expand_sun(&scene.input, light->uniform_sun, sun, world->desc.simd);
    }
    return sun;
}

static karst_glow *unshare_lamps(heap *memory, const karst_light *light) {
    if (light->lamps) {
        return karst_buffer_unshare(memory, light->lamps);
    }
    karst_glow *lamps = karst_buffer_create(memory, BUFFER_LAMPLIGHT);
    return lamps ? memset(lamps, 0, KARST_LIGHT_VOLUME * sizeof *lamps) : NULL;
}

// The mesh is marked first, so that trying again after a failure misses nothing.
static karst_result patch_chunk(karst_world *world, karst_int3 centre, int32_t neighbour,
                                karst_relit relit, karst_error *error) {
    const karst_int3 place = neighbour_of(centre, neighbour);
    TRY(karst_mark_stale(world, place, PRODUCT_MESH, error));
    karst_light *light = &chunk_find_at(&world->columns, place)->light;
    uint8_t *sun = NULL;
    karst_glow *lamps = NULL;
    if (relit.sun >> neighbour & 1) {
        sun = unshare_sun(world, place, light);
        if (!sun) {
            return out_of_memory(error);
        }
        light->sun = sun;
    }
    if (relit.lamps >> neighbour & 1) {
        lamps = unshare_lamps(&world->memory, light);
        if (!lamps) {
            return out_of_memory(error);
        }
        light->lamps = lamps;
    }
    karst_relight_write(world->edits.lighter, neighbour, sun, lamps);
    return KARST_OK;
}

// KARST_NOT_READY, with nothing done, unless every chunk in `reached` keeps its light.
static karst_result patch_light(karst_world *world, karst_box changed, karst_box reached,
                                karst_error *error) {
    edits *state = &world->edits;
    const karst_int3 centre = karst_chunk_at(changed.min);
    karst_light before[KARST_NEIGHBOURHOOD] = {0};
    uint32_t kept = 0;
    FOR_EACH_IN_BOX (at, reached) {
        const chunk_record *record = find_lit(world, at);
        if (!record) {
            return KARST_NOT_READY;
        }
        const int32_t i = karst_neighbour_index(at.x - centre.x, at.y - centre.y, at.z - centre.z);
        before[i] = record->light;
        kept |= 1U << i;
    }
    surroundings near;
    if (!karst_gather_surroundings(world, centre, &near)) {
        return KARST_NOT_READY;
    }
    if (!state->lighter) {
        TRY(karst_lighter_create(&world->memory.allocator, world->desc.simd, &state->lighter,
                                 error));
    }
    TRY(karst_free_lamps_around(world, centre, &state->lamps.near, &near.free_lamp_count, error));
    near.free_lamps = state->lamps.near;
    light_scene scene;
    karst_light_scene_of(&world->desc, &near, &scene);

    const karst_int3 low = box_of_chunk(centre).min;
    const karst_relit relit = karst_relight(state->lighter, &scene.input, before,
                                            box_from(low, changed), state->relight_is_alone);
    for (uint32_t left = (relit.sun | relit.lamps) & kept; left; left &= left - 1) {
        TRY(patch_chunk(world, centre, __builtin_ctz(left), relit, error));
    }
    return KARST_OK;
}

static karst_result relight(karst_world *world, karst_box changed, bool may_patch,
                            karst_error *error) {
    // A chunk's light includes the cells that touch it.
    const karst_box reached = chunks_of_box(box_grown(changed, KARST_LIGHT_REACH + 1));
    const karst_box in_map = box_intersection(reached, chunks_of_box(world->desc.map));
    const karst_int3 size = box_size(changed);
    const karst_result patched = may_patch && max_i32(size.x, size.z) <= KARST_RELIGHT_LIMIT
                                     ? patch_light(world, changed, in_map, error)
                                     : KARST_NOT_READY;
    TRY(patched);
    FOR_EACH_IN_BOX (at, reached) {
        if (patched == KARST_NOT_READY || !box_holds(in_map, at)) {
            TRY(karst_mark_stale(world, at, PRODUCT_MESH | PRODUCT_QUERIES, error));
        }
    }
    return KARST_OK;
}

karst_result karst_relight_noted(karst_world *world, karst_error *error) {
    edits *state = &world->edits;
    const bool are_few = state->relight_count <= RELIGHTS_PER_TURN;
    state->relight_is_alone =
        state->relight_count == 1 && state->unsettled.count == 0 && !state->relight_was_cut_short;
    state->relight_was_cut_short = true;
    for (; state->relight_count > 0; state->relight_count--) {
        TRY(relight(world, state->relights[state->relight_count - 1], are_few, error));
    }
    state->relight_was_cut_short = false;
    return KARST_OK;
}
