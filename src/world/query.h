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
static const loaded outside_the_map = {&air_voxels, &full_sun, false};

static inline bool find_chunk_of_map(const karst_world *world, karst_int3 place, loaded *found) {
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

static inline bool find_chunk(const karst_world *world, karst_int3 place, loaded *found) {
    *found = outside_the_map;
    return !box_holds(world->columns.extent, place) || find_chunk_of_map(world, place, found);
}

static inline bool find_voxel(const karst_world *world, karst_int3 voxel, loaded *found) {
    *found = outside_the_map;
    return !box_holds(world->desc.map, voxel) ||
           find_chunk_of_map(world, chunk_holding(voxel), found);
}

static inline karst_result check_query(const karst_world *world, const void *answer,
                                       karst_error *error) {
    REQUIRE(world && answer, error, "the world or the place for the answer is NULL");
    return KARST_OK;
}

#endif
