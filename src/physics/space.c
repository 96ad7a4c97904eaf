#include "physics/space.h"

#include "physics/cells.h"
#include "voxel/ground.h"

static uint32_t flags_met(karst_filter filter) {
    const uint32_t plants = filter & KARST_FILTER_PLANTS ? KARST_BLOCK_PLANT : 0;
    const uint32_t liquids = filter & KARST_FILTER_LIQUIDS ? KARST_BLOCK_LIQUID : 0;
    return filter & KARST_FILTER_ANY_BLOCK ? 0 : KARST_BLOCK_COLLIDES | plants | liquids;
}

void karst_space_open(space *around, const karst_world *world, karst_filter filter, vec start) {
    const karst_world_desc *desc = karst_world_get_desc(world);
    around->world = world;
    around->blocks = desc->blocks;
    around->origin = vec_floor(start);
    around->filter = filter;
    around->block_flags = flags_met(filter);
    around->last_solid = highest_solid_density(desc->iso);
    around->chunk = (karst_int3){INT32_MAX, INT32_MAX, INT32_MAX};
    around->is_loaded = false;
}

static void describe_ground(const space *around, const chunk_view *view, const touch *met,
                            karst_hit *hit) {
    double nearest = INFINITY;
    for (uint32_t corner = 0; corner < 8; corner++) {
        const karst_int3 offset = corner_offset(corner);
        const karst_ground sample = view->ground
                                        ? cell_samples(view, met->voxel)[sample_step(offset)]
                                        : view->uniform_ground;
        const karst_int3 voxel = int3_add(met->voxel, offset);
        const vec gap = vec_sub(cell_corner(around, voxel), met->point);
        if (karst_ground_density(sample) <= around->last_solid && vec_dot(gap, gap) < nearest) {
            nearest = vec_dot(gap, gap);
            hit->voxel = voxel;
            hit->material = karst_ground_material(sample);
        }
    }
    // A block there is sunk into the ground, or else leaves a gap too thin to notice.
    hit->adjacent = space_voxel(around, vec_along(met->point, met->normal, 1.0 / 16));
}

karst_result karst_space_describe(space *around, const touch *met, karst_hit *hit) {
    const chunk_view *view = met->layer ? space_chunk(around, met->voxel) : NULL;
    if (!view) {
        return KARST_NOT_READY;
    }
    hit->normal = met->normal;
    hit->layer = met->layer;
    if (met->layer == KARST_LAYER_GROUND) {
        describe_ground(around, view, met, hit);
    } else {
        hit->voxel = met->voxel;
        hit->adjacent = int3_add(met->voxel, vec_floor(met->normal));
        hit->block = block_at(view, met->voxel);
    }
    if (vec_reach(met->normal) == 0) {
        hit->started_inside = 1;
        hit->adjacent = hit->voxel;
    }
    return KARST_HIT;
}
