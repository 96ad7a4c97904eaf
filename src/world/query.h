// Finding the chunk that answers a query.
#ifndef KARST_WORLD_QUERY_H
#define KARST_WORLD_QUERY_H

#include "base/result.h"
#include "world/world.h"

// A chunk that is loaded for queries.
typedef struct loaded {
    const voxels *contents;
    const karst_light *light;
    bool lags; // Its bits and has_surface are from before its last edits.
} loaded;

static const karst_light full_sun = {.uniform_sun = KARST_FULL_SUN};

static inline bool find_chunk(const karst_world *world, karst_int3 place, loaded *found) {
    if (!box_holds(world->columns.extent, place)) {
        *found = (loaded){&air_voxels, &full_sun, false};
        return true;
    }
    const chunk_record *record = chunk_find_at(&world->columns, place);
    if (!record || !(record->products & PRODUCT_QUERIES)) {
        return false;
    }
    *found = (loaded){&record->contents, &record->light, false};
    if (record->contents.detail == VOXELS_UNKNOWN) {
        const edited_chunk *edited = archive_find(&world->edits.chunks, place);
        found->contents = &edited->awake;
        found->lags = edited->changed_layers != 0;
    }
    return true;
}

static inline karst_result find_voxel(const karst_world *world, karst_int3 voxel,
                                      const void *answer, loaded *found, karst_error *error) {
    REQUIRE(world && answer, error, "the world or the place for the answer is NULL");
    *found = (loaded){&air_voxels, &full_sun, false};
    return !box_holds(world->desc.map, voxel) || find_chunk(world, chunk_holding(voxel), found)
               ? KARST_OK
               : KARST_NOT_READY;
}

#endif
