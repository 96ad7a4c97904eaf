// Finding the meshes of coarse levels that edits have left stale.
#include "base/result.h"
#include "world/launch.h"

static karst_result mark(karst_world *world, node *far, uint32_t parts, karst_error *error) {
    parts &= far->built | far->coming;
    if (!parts) {
        return KARST_OK;
    }
    if (!far->stale && !karst_nodes_add(world, &world->levels.stale, far)) {
        return out_of_memory(error);
    }
    far->stale |= (uint8_t)parts;
    if (far->work && !far->work->in_batch) {
        far->stale |= far->coming;
        far->coming = 0;
        far->work = NULL;
    }
    return KARST_OK;
}

// The seams of a node whose planes pass through a box.
static uint32_t seams_crossing(karst_box own, karst_box box) {
    const int32_t planes[KARST_SIDE_COUNT] = {own.min.x, own.max.x, own.min.y,
                                              own.max.y, own.min.z, own.max.z};
    const int32_t lows[3] = {box.min.x, box.min.y, box.min.z};
    const int32_t highs[3] = {box.max.x, box.max.y, box.max.z};
    uint32_t seams = 0;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        seams |= (uint32_t)(planes[side] >= lows[side / 2] && planes[side] <= highs[side / 2])
                 << (1 + side);
    }
    return seams;
}

static karst_result mark_level(karst_world *world, karst_box changed, int32_t level, uint32_t parts,
                               karst_error *error) {
    const karst_box read = box_grown(changed, FAR_BORDER << level);
    const karst_box places = box_coarser(chunks_of_box(read), level);
    FOR_EACH_IN_BOX (at, places) {
        node *far = node_find(&world->levels, at, level);
        if (far) {
            TRY(mark(world, far, parts & (PART_BODY | seams_crossing(node_box(at, level), read)),
                     error));
        }
    }
    return KARST_OK;
}

karst_result karst_mark_seams(karst_world *world, karst_box changed, karst_error *error) {
    return world->levels.are_on ? mark_level(world, changed, 1, ~(uint32_t)PART_BODY, error)
                                : KARST_OK;
}

karst_result karst_mark_digest(karst_world *world, karst_int3 chunk, uint32_t at_levels,
                               karst_error *error) {
    karst_box shaded = box_of_chunk(chunk);
    shaded.min.y = world->desc.map.min.y;
    for (int32_t level = 1; world->levels.are_on && level <= KARST_LEVEL_LIMIT; level++) {
        // A seam has the level below as its fine side.
        const uint32_t parts = at_levels >> level & 1         ? UINT32_MAX
                               : at_levels >> (level - 1) & 1 ? ~(uint32_t)PART_BODY
                                                              : 0;
        if (parts && !box_is_empty(shaded)) {
            TRY(mark_level(world, shaded, level, parts, error));
        }
    }
    return KARST_OK;
}
