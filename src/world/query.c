// Questions about a world.
#include "base/coordinates.h"
#include "world/peek.h"
#include "world/world.h"

// A voxel of a chunk that is loaded for queries.
typedef struct place {
    const chunk_record *record;
    int32_t x, y, z;
} place;

static karst_result find_place(const karst_world *world, karst_int3 voxel, const void *answer,
                               place *found) {
    static const chunk_record outside = {
        .contents = {.detail = VOXELS_WHOLE, .uniform_ground = KARST_GROUND_AIR},
        .products = PRODUCT_QUERIES,
        .light = {.uniform_sun = KARST_FULL_SUN}};
    if (!world || !answer) {
        return KARST_ERROR_ARGUMENT;
    }
    const chunk_record *record = &outside;
    if (box_holds(world->desc.map, voxel)) {
        const column *stack =
            karst_column_find(&world->columns, chunk_of(voxel.x), chunk_of(voxel.z));
        record = stack ? chunk_find(&world->columns, stack, chunk_of(voxel.y)) : NULL;
    }
    *found = (place){record, local_of(voxel.x), local_of(voxel.y), local_of(voxel.z)};
    return record && record->products & PRODUCT_QUERIES ? KARST_OK : KARST_NOT_READY;
}

karst_result karst_world_get_block(const karst_world *world, karst_int3 voxel, karst_block *block) {
    place at;
    const karst_result result = find_place(world, voxel, block, &at);
    if (result == KARST_OK) {
        const voxels *contents = &at.record->contents;
        *block = contents->blocks ? contents->blocks[karst_chunk_index(at.x, at.y, at.z)]
                                  : contents->uniform_block;
    }
    return result;
}

karst_result karst_world_get_ground(const karst_world *world, karst_int3 voxel,
                                    karst_ground *sample) {
    place at;
    const karst_result result = find_place(world, voxel, sample, &at);
    if (result == KARST_OK) {
        const voxels *contents = &at.record->contents;
        *sample = contents->ground ? contents->ground[karst_ground_index(at.x, at.y, at.z)]
                                   : contents->uniform_ground;
    }
    return result;
}

karst_result karst_world_get_light(const karst_world *world, karst_int3 voxel,
                                   karst_light_levels *levels) {
    place at;
    const karst_result result = find_place(world, voxel, levels, &at);
    if (result != KARST_OK) {
        return result;
    }
    const karst_light light = at.record->light;
    const karst_bits *stops_light = at.record->contents.bits[BITS_STOPS_LIGHT];
    levels->lamps = light.lamps ? light.lamps[karst_light_index(at.x, at.y, at.z)] : 0;
    if (light.sun) {
        levels->sun = light.sun[karst_light_index(at.x, at.y, at.z)];
    } else {
        const bool is_dark = stops_light && stops_light->rows[at.y][at.z] >> at.x & 1;
        levels->sun = is_dark ? 0 : (uint8_t)light.uniform_sun;
    }
    return KARST_OK;
}

bool karst_world_peek(const karst_world *world, karst_int3 chunk, chunk_view *view) {
    const voxels *contents = &air_voxels;
    if (box_holds(world->columns.extent, chunk)) {
        const column *stack = karst_column_find(&world->columns, chunk.x, chunk.z);
        const chunk_record *record = stack ? chunk_find(&world->columns, stack, chunk.y) : NULL;
        if (!record || !(record->products & PRODUCT_QUERIES)) {
            return false;
        }
        contents = &record->contents;
    }
    *view = (chunk_view){contents->blocks,
                         contents->ground,
                         contents->bits[BITS_FILLED],
                         contents->bits[BITS_STOPS_LIGHT],
                         contents->uniform_block,
                         contents->uniform_ground,
                         contents->has_surface};
    return true;
}

bool karst_world_is_ready(const karst_world *world, karst_box box) {
    if (!world) {
        return false;
    }
    box = box_intersection(box, meshed_box(&world->desc));
    const karst_box chunks = box_is_empty(box) ? box : chunks_of_box(box);
    chunk_view view;
    FOR_EACH_IN_BOX (at, chunks) {
        if (!karst_world_peek(world, at, &view)) {
            return false;
        }
    }
    return true;
}

static double share_retired(const goal_queue *queue) {
    const size_t left = goals_left(queue);
    return left ? (double)queue->retired / (double)(queue->retired + left) : 1;
}

karst_world_stats karst_world_get_stats(const karst_world *world) {
    if (!world) {
        return (karst_world_stats){0};
    }
    const plan *present = &world->plan;
    return (karst_world_stats){
        .meshes = world->events.meshes,
        .triangles = world->events.triangles,
        .pending = goals_left(&present->columns) + goals_left(&present->chunks) + present->outdated,
        .jobs_running = world->jobs_running,
        .jobs_started = world->jobs_started,
        .jobs_cancelled = world->jobs_cancelled,
        .bytes = world->memory.bytes,
        .peak_bytes = world->memory.peak_bytes,
        .generate_seconds = world->seconds.generate,
        .light_seconds = world->seconds.light,
        .mesh_seconds = world->seconds.mesh,
        .progress = present->outdated
                        ? 0
                        : share_retired(&present->columns) * share_retired(&present->chunks),
    };
}
