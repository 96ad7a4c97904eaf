// Questions about a world.
#include "base/coordinates.h"
#include "world/world.h"

// NULL unless the chunk that holds the voxel is loaded for queries.
static const chunk_record *queryable_chunk(const karst_world *world, karst_int3 voxel) {
    const column *stack = karst_column_find(&world->columns, chunk_of(voxel.x), chunk_of(voxel.z));
    const chunk_record *record =
        stack ? chunk_find(&world->columns, stack, chunk_of(voxel.y)) : NULL;
    return record && record->products & PRODUCT_QUERIES ? record : NULL;
}

static karst_block block_in(const chunk_record *record, karst_int3 voxel) {
    const karst_block *blocks = record->contents.blocks;
    return blocks
               ? blocks[karst_chunk_index(local_of(voxel.x), local_of(voxel.y), local_of(voxel.z))]
               : record->contents.uniform;
}

karst_result karst_world_get_block(const karst_world *world, karst_int3 voxel, karst_block *block) {
    if (!world || !block) {
        return KARST_ERROR_ARGUMENT;
    }
    if (!box_holds(world->desc.map, voxel)) {
        *block = KARST_AIR;
        return KARST_OK;
    }
    const chunk_record *record = queryable_chunk(world, voxel);
    if (!record) {
        return KARST_NOT_READY;
    }
    *block = block_in(record, voxel);
    return KARST_OK;
}

karst_result karst_world_get_sun(const karst_world *world, karst_int3 voxel, uint8_t *level) {
    if (!world || !level) {
        return KARST_ERROR_ARGUMENT;
    }
    if (!box_holds(world->desc.map, voxel)) {
        *level = KARST_FULL_SUN;
        return KARST_OK;
    }
    const chunk_record *record = queryable_chunk(world, voxel);
    if (!record) {
        return KARST_NOT_READY;
    }
    if (record->light.sun) {
        *level =
            record->light
                .sun[karst_light_index(local_of(voxel.x), local_of(voxel.y), local_of(voxel.z))];
    } else {
        const uint32_t flags = world->blocks.types[block_in(record, voxel)].flags;
        *level = flags & KARST_BLOCK_STOPS_LIGHT ? 0 : (uint8_t)record->light.uniform_sun;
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
