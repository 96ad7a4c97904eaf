// What the player aims at.
#include "play/game/game.h"

// A block against ground may be nearly buried. That seals a wall, but it would hide a lamp, and it
// lets the ray stop at the same place again.
static bool needs_next_voxel(const game *g, const karst_hit *target) {
    const karst_block there = game_block_at(g, target->adjacent);
    const bool is_free =
        there == KARST_AIR || game_block_is(g, there, KARST_BLOCK_LIQUID | KARST_BLOCK_PLANT);
    const karst_vec3 centre = box_centre(voxel_box(target->adjacent));
    const bool is_sunk = vec3_dot(vec3_between(target->position, centre), target->normal) < 0;
    return !is_free || (is_sunk && hotbar_holds_lamp(&g->hotbar));
}

static karst_int3 next_voxel(karst_int3 voxel, karst_vec3 way) {
    const double most = fmax(fabs(way.x), fmax(fabs(way.y), fabs(way.z)));
    return (karst_int3){voxel.x + (int32_t)(way.x / most), voxel.y + (int32_t)(way.y / most),
                        voxel.z + (int32_t)(way.z / most)};
}

static bool aim(const game *g, karst_filter filter, karst_hit *target) {
    const karst_ray ray = {chase_shoulder(g->chase, game_eye(g)), heading_forward(g->player.facing),
                           REACH, filter};
    return karst_raycast(g->world, &ray, target, NULL) == KARST_HIT && !target->started_inside;
}

// It aims through liquids unless it holds one, and through whatever the eye is in.
bool game_target(const game *g, karst_hit *target) {
    const slot held = hotbar_held(&g->hotbar);
    const bool holds_block = held.tool == TOOL_BLOCK;
    const bool holds_liquid = holds_block && game_block_is(g, held.kind, KARST_BLOCK_LIQUID);
    if (!(holds_liquid && aim(g, KARST_FILTER_PLANTS | KARST_FILTER_LIQUIDS, target)) &&
        !(holds_block && aim(g, KARST_FILTER_PLANTS, target)) && !aim(g, 0, target)) {
        return false;
    }
    if (game_block_is(g, target->block, KARST_BLOCK_PLANT)) {
        target->adjacent = target->voxel;
    }
    if (target->layer == KARST_LAYER_GROUND && needs_next_voxel(g, target)) {
        target->adjacent = next_voxel(target->adjacent, target->normal);
    }
    return true;
}
