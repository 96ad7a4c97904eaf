// Keeping sky heights up to date with edits.
#include "base/memory.h"
#include "world/launch.h"

// With no sky to compare with, any cell under the change may have gained or lost the sun.
static karst_result relight_beneath(karst_world *world, karst_box changed, karst_error *error) {
    changed.min.y = world->desc.map.min.y;
    const karst_box chunks = chunks_of_box(box_grown(changed, KARST_LIGHT_REACH + 1));
    FOR_EACH_IN_BOX (at, chunks) {
        TRY(karst_mark_stale(world, at, PRODUCT_MESH | PRODUCT_QUERIES, error));
    }
    return KARST_OK;
}

karst_result karst_note_shadows(karst_world *world, karst_box changed, karst_error *error) {
    column *stack = column_find(&world->columns, chunk_of(changed.min.x), chunk_of(changed.min.z));
    if (!stack || !stack->sky) {
        TRY(relight_beneath(world, changed, error));
    }
    if (!stack || (!stack->sky && !stack->work)) {
        return KARST_OK;
    }
    if (!stack->is_unsettled &&
        !karst_places_add(&world->edits.unsettled, &world->memory.allocator, stack->entry.place)) {
        return out_of_memory(error);
    }
    stack->is_unsettled = true;
    stack->new_shadows = box_joined(stack->new_shadows, changed);
    return KARST_OK;
}

// A column's cells, where the heights of two skies differ.
static karst_box sky_difference(const karst_sky *a, const karst_sky *b, karst_box footprint) {
    karst_box cells = {0};
    for (int32_t z = footprint.min.z; z < footprint.max.z; z++) {
        for (int32_t x = footprint.min.x; x < footprint.max.x; x++) {
            const int32_t first = a->heights[local_of(z)][local_of(x)];
            const int32_t second = b->heights[local_of(z)][local_of(x)];
            cells = box_joined(cells, (karst_box){{x, min_i32(first, second), z},
                                                  {x + 1, max_i32(first, second), z + 1}});
        }
    }
    return cells;
}

karst_result karst_replace_sky(karst_world *world, column *stack, const karst_sky *sky,
                               karst_box footprint, karst_error *error) {
    karst_box cells = stack->sky ? sky_difference(stack->sky, sky, footprint) : (karst_box){0};
    if (!box_is_empty(cells)) {
        const int32_t base = -light_height(&world->desc, 0);
        cells.min.y = max_i32(cells.min.y, 0) + base;
        cells.max.y += base;
        TRY(karst_note_light(world, box_intersection(cells, world->desc.map), error));
    }
    karst_buffer_release(&world->memory, stack->sky);
    stack->sky = sky;
    return KARST_OK;
}

// Follows the sun down one row of a column from `top`, setting the heights of the cells whose bits
// are in `sunlit`. False if it comes to a chunk that is not loaded.
static bool trace_row(const karst_world *world, const column *stack, int32_t z, int32_t top,
                      uint64_t sunlit, int32_t heights[KARST_CHUNK_SIZE]) {
    const int32_t bottom = chunk_of(world->desc.map.min.y);
    for (int32_t y = chunk_of(top - 1); y >= bottom && sunlit; y--) {
        const voxels contents = karst_known_voxels(world, stack, y);
        if (contents.detail == VOXELS_UNKNOWN) {
            return false;
        }
        const karst_bits *shadows = contents.bits[BITS_CASTS_SHADOW];
        int32_t slab = y == chunk_of(top - 1) ? local_of(top - 1) : KARST_CHUNK_SIZE - 1;
        for (; shadows && slab >= 0 && sunlit; slab--) {
            for (uint64_t stopped = shadows->rows[slab][z] & sunlit; stopped;
                 stopped &= stopped - 1) {
                heights[__builtin_ctzll(stopped)] = light_height(&world->desc, y) + slab + 1;
            }
            sunlit &= ~shadows->rows[slab][z];
        }
    }
    for (; sunlit; sunlit &= sunlit - 1) {
        heights[__builtin_ctzll(sunlit)] = INT32_MIN;
    }
    return true;
}

// Where the sun stopped above the change it still does; elsewhere it is followed down from there.
static bool trace_shadows(const karst_world *world, const column *stack, karst_sky *sky) {
    const karst_box changed = stack->new_shadows;
    const int32_t top = changed.max.y + light_height(&world->desc, 0);
    for (int32_t z = changed.min.z; z < changed.max.z; z++) {
        int32_t *heights = sky->heights[local_of(z)];
        uint64_t sunlit = 0;
        for (int32_t x = changed.min.x; x < changed.max.x; x++) {
            sunlit |= (uint64_t)(heights[local_of(x)] <= top) << local_of(x);
        }
        if (!trace_row(world, stack, local_of(z), changed.max.y, sunlit, heights)) {
            return false;
        }
        for (int32_t x = changed.min.x; x < changed.max.x; x++) {
            sky->lowest = min_i32(sky->lowest, heights[local_of(x)]);
            sky->highest = max_i32(sky->highest, heights[local_of(x)]);
        }
    }
    return true;
}

// Has a job make the sky anew, for the shadows so far. KARST_NOT_READY, or a failure.
static karst_result hand_to_job(launch *started, column *stack) {
    const karst_result result = karst_launch_sky(started, stack);
    TRY(result);
    if (result == KARST_OK) {
        stack->work->shadows = stack->new_shadows;
        stack->new_shadows = (karst_box){0};
    }
    return KARST_NOT_READY;
}

// KARST_OK once the column's sky allows for every edit. A job takes over where terrain is missing.
static karst_result settle(launch *started, column *stack) {
    karst_world *world = started->world;
    if (stack->work) {
        return KARST_NOT_READY;
    }
    if (box_is_empty(stack->new_shadows) || !stack->sky) {
        return KARST_OK;
    }
    karst_sky *sky = karst_buffer_create(&world->memory, BUFFER_SKY);
    if (!sky) {
        return out_of_memory(started->error);
    }
    *sky = *stack->sky;
    const karst_result result =
        trace_shadows(world, stack, sky)
            ? karst_replace_sky(world, stack, sky, stack->new_shadows, started->error)
            : hand_to_job(started, stack);
    if (result != KARST_OK) {
        karst_buffer_release(&world->memory, sky);
    }
    return result;
}

karst_result karst_settle_skies(launch *started) {
    place_list *unsettled = &started->world->edits.unsettled;
    for (size_t i = unsettled->count; i-- > 0;) {
        const karst_int3 place = unsettled->places[i];
        column *stack = column_find(&started->world->columns, place.x, place.z);
        if (stack) {
            const karst_result result = settle(started, stack);
            TRY(result);
            if (result == KARST_NOT_READY) {
                continue;
            }
            stack->is_unsettled = false;
            stack->new_shadows = (karst_box){0};
        }
        unsettled->places[i] = unsettled->places[--unsettled->count];
    }
    return KARST_OK;
}
