#include "play/game/tools.h"

#include "play/game/player.h"

#define PICK_RADIUS 1.5 // What a click digs out of ground while no brush is held.
#define LEAST_RADIUS 1
// Ground is interpolated between samples, so a brush moves it a little beyond its own edge.
#define GROUND_CLEARANCE 1
#define SMOOTHING 0.5F
#define FLATTENING 0.35F

enum {
    SLOW_PAUSE = STEPS_PER_SECOND / 4,
    QUICK_PAUSE = STEPS_PER_SECOND / 15,
};

static dab one_block(const stock *supplies, karst_int3 voxel, karst_block block,
                     karst_bounds body) {
    const karst_shape cube = karst_shape_voxels(voxel_box(voxel));
    return (dab){.edit = karst_edit_fill(cube, block),
                 .is_one_block = true,
                 .is_refused = supplies->blocks.types[block].flags & KARST_BLOCK_COLLIDES &&
                               karst_shape_blocks_overlap(cube, body),
                 .pause = SLOW_PAUSE};
}

// A brush that can raise ground shrinks to keep clear of the player.
static dab clear_of(karst_bounds body, dab d) {
    const karst_vec3 centre = d.edit.shape.from;
    const karst_vec3 nearest = {clamp(centre.x, body.min.x, body.max.x),
                                clamp(centre.y, body.min.y, body.max.y),
                                clamp(centre.z, body.min.z, body.max.z)};
    const double room = vec3_length(vec3_between(centre, nearest)) - GROUND_CLEARANCE;
    d.is_refused = room < LEAST_RADIUS;
    d.edit.shape.radius = clamp(room, LEAST_RADIUS, d.edit.shape.radius);
    return d;
}

dab dab_plan(hand which, const hotbar *bar, const karst_hit *target, const karst_hit *first,
             karst_bounds body) {
    const slot held = hotbar_held(bar);
    const karst_shape ball = karst_shape_sphere(
        target->position, held.tool == TOOL_BLOCK ? PICK_RADIUS : hotbar_radius(bar));
    if (which == HAND_REMOVE) {
        return target->layer == KARST_LAYER_BLOCKS
                   ? one_block(bar->stock, target->voxel, KARST_AIR, body)
                   : (dab){karst_edit_dig(ball), .pause = SLOW_PAUSE};
    }
    switch (held.tool) {
    case TOOL_BLOCK: return one_block(bar->stock, target->adjacent, held.kind, body);
    case TOOL_ADD:
        return clear_of(body, (dab){karst_edit_add(ball, held.kind), .pause = SLOW_PAUSE});
    case TOOL_DIG:
        return (dab){target->layer == KARST_LAYER_BLOCKS ? karst_edit_fill(ball, KARST_AIR)
                                                         : karst_edit_dig(ball),
                     .pause = SLOW_PAUSE};
    case TOOL_SMOOTH:
        return clear_of(body, (dab){karst_edit_smooth(ball, SMOOTHING), .pause = QUICK_PAUSE});
    case TOOL_FLATTEN:
        return clear_of(body, (dab){karst_edit_flatten(ball, first->position, (karst_vec3){0, 1, 0},
                                                       FLATTENING, first->material),
                                    .pause = QUICK_PAUSE});
    default: return (dab){karst_edit_paint(ball, held.kind), .pause = QUICK_PAUSE};
    }
}
