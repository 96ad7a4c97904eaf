// Lamps that stand free of any block.
#include "base/memory.h"
#include "world/world.h"

static karst_result check_lamp(karst_vec3 position, karst_glow glow, karst_error *error) {
    REQUIRE(box_holds(all_coordinates(), karst_voxel_at(position)), error,
            "a lamp must lie within %d of the origin on each axis, not at %g, %g, %g",
            KARST_COORDINATE_LIMIT, position.x, position.y, position.z);
    REQUIRE(glow <= KARST_GLOW(15, 15, 15), error, "a glow has 12 bits, but this one is 0x%X",
            glow);
    return KARST_OK;
}

static karst_result note_lamp(karst_world *world, const free_lamp *lamp, karst_error *error) {
    return karst_note_light(world, box_intersection(box_of_voxel(lamp->voxel), world->desc.map),
                            error);
}

static karst_result find_lamp(karst_world *world, karst_lamp_id id, free_lamp **found,
                              karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    const lamp_list *lamps = &world->edits.lamps;
    for (uint32_t i = 0; i < lamps->count; i++) {
        if (lamps->items[i].id == id) {
            *found = &lamps->items[i];
            return KARST_OK;
        }
    }
    return FAIL(error, KARST_ERROR_ARGUMENT, "the world has no lamp %u", id);
}

karst_result karst_world_add_lamp(karst_world *world, karst_vec3 position, karst_glow glow,
                                  karst_lamp_id *id, karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    TRY(check_lamp(position, glow, error));
    lamp_list *lamps = &world->edits.lamps;
    if (lamps->count == KARST_FREE_LAMP_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "a world has at most %d free lamps",
                    KARST_FREE_LAMP_LIMIT);
    }
    if (!MEMORY_RESERVE(&world->memory.allocator, lamps->items, lamps->count + 1)) {
        return out_of_memory(error);
    }
    const free_lamp added = {lamps->last_id % UINT32_MAX + 1, karst_voxel_at(position), glow};
    TRY(note_lamp(world, &added, error));
    lamps->items[lamps->count++] = added;
    lamps->last_id = added.id;
    if (id) {
        *id = added.id;
    }
    return KARST_OK;
}

karst_result karst_world_move_lamp(karst_world *world, karst_lamp_id id, karst_vec3 position,
                                   karst_glow glow, karst_error *error) {
    free_lamp *lamp;
    TRY(find_lamp(world, id, &lamp, error));
    TRY(check_lamp(position, glow, error));
    const free_lamp moved = {id, karst_voxel_at(position), glow};
    if (glow != lamp->glow || !int3_equal(lamp->voxel, moved.voxel)) {
        TRY(note_lamp(world, lamp, error));
        TRY(note_lamp(world, &moved, error));
        *lamp = moved;
    }
    return KARST_OK;
}

karst_result karst_world_remove_lamp(karst_world *world, karst_lamp_id id, karst_error *error) {
    free_lamp *lamp;
    TRY(find_lamp(world, id, &lamp, error));
    TRY(note_lamp(world, lamp, error));
    lamp_list *lamps = &world->edits.lamps;
    *lamp = lamps->items[--lamps->count];
    return KARST_OK;
}

karst_result karst_free_lamps_around(karst_world *world, karst_int3 chunk, karst_free_lamp **near,
                                     uint32_t *count, karst_error *error) {
    const karst_box own = box_of_chunk(chunk);
    const karst_box in_reach = box_grown(own, 2 * KARST_LIGHT_REACH + 1);
    const lamp_list *lamps = &world->edits.lamps;
    *count = 0;
    for (uint32_t i = 0; i < lamps->count; i++) {
        const karst_int3 at = lamps->items[i].voxel;
        if (!box_holds(in_reach, at)) {
            continue;
        }
        if (!MEMORY_RESERVE(&world->memory.allocator, *near, lamps->count - i + *count)) {
            return out_of_memory(error);
        }
        (*near)[(*count)++] = (karst_free_lamp){int3_sub(at, own.min), lamps->items[i].glow};
    }
    return KARST_OK;
}
