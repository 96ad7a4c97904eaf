// From the cells that edits changed to the skies, light and meshes that they affect. After a
// failure a chunk stays in the list, and all of this is safe to do again.
#include "base/result.h"
#include "world/world.h"

static height_range heights_around(const karst_world *world, int32_t y) {
    const karst_box extent = world->columns.extent;
    return (height_range){max_i32(y - 1, extent.min.y), min_i32(y + 1, extent.max.y - 1)};
}

height_range karst_edits_near(const karst_world *world, const column *stack) {
    karst_box box = box_grown(box_of_voxel(stack->entry.place), 1);
    box.min.y = world->columns.extent.min.y;
    box.max.y = world->columns.extent.max.y;
    archive_walk walk;
    karst_archive_walk(&world->edits.chunks, box, &walk);
    height_range range = no_heights;
    for (const edited_chunk *chunk; (chunk = karst_archive_next(&walk));) {
        range = heights_union(range, heights_around(world, chunk->entry.place.y));
    }
    return range;
}

static void widen_columns(karst_world *world, karst_int3 place) {
    for (int32_t i = 0; i < 9; i++) {
        const karst_int3 at = neighbour_of(place, i);
        column *stack = column_find(&world->columns, at.x, at.z);
        if (stack) {
            stack->near_edits = heights_union(stack->near_edits, heights_around(world, place.y));
        }
    }
}

static karst_result spread(karst_world *world, edited_chunk *chunk, karst_error *error) {
    const karst_int3 place = chunk->entry.place;
    TRY(karst_refresh_chunk(world, chunk, error));
    widen_columns(world, place);
    TRY(karst_mark_reshaped(world, place, error));
    TRY(karst_mark_seams(world, chunk->changed, error));

    // The rest of what changed is its copy of its neighbours' ground.
    const karst_box own = box_intersection(chunk->changed, box_of_chunk(place));
    if (chunk->effects & EFFECT_FACES) {
        const karst_box touching = chunks_of_box(box_grown(own, 1));
        FOR_EACH_IN_BOX (at, touching) {
            TRY(karst_mark_reshaped(world, at, error));
        }
    }
    if (chunk->effects & EFFECT_LIGHT) {
        TRY(karst_note_light(world, own, error));
    }
    return chunk->effects & EFFECT_SHADOW ? karst_note_shadows(world, own, error) : KARST_OK;
}

karst_result karst_spread_effects(karst_world *world, karst_error *error) {
    for (edited_chunk *chunk; (chunk = world->edits.changed);) {
        TRY(spread(world, chunk, error));
        world->edits.changed = chunk->next_changed;
        chunk->changed_layers = chunk->effects = 0;
    }
    return KARST_OK;
}
