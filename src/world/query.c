// Questions about a world.
#include "base/coordinates.h"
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

karst_result karst_world_get_sun(const karst_world *world, karst_int3 voxel, uint8_t *level) {
    place at;
    const karst_result result = find_place(world, voxel, level, &at);
    if (result != KARST_OK) {
        return result;
    }
    const karst_light light = at.record->light;
    const karst_bits *stops_light = at.record->contents.bits[BITS_STOPS_LIGHT];
    if (light.sun) {
        *level = light.sun[karst_light_index(at.x, at.y, at.z)];
    } else {
        const bool is_dark = stops_light && stops_light->rows[at.y][at.z] >> at.x & 1;
        *level = is_dark ? 0 : (uint8_t)light.uniform_sun;
    }
    return KARST_OK;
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
