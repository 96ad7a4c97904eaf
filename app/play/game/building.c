#include "play/game/building.h"

#include "names.h"

// The liquid above or beside a voxel, or else air.
static karst_block liquid_against(const game *g, karst_int3 voxel) {
    static const karst_int3 ways[] = {{0, 1, 0}, {-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const karst_block block = game_block_at(
            g, (karst_int3){voxel.x + ways[i].x, voxel.y + ways[i].y, voxel.z + ways[i].z});
        if (game_block_is(g, block, KARST_BLOCK_LIQUID)) {
            return block;
        }
    }
    return KARST_AIR;
}

// Liquids do not flow, so one takes the place of a block that is removed from against it.
dab building_plan(const game *g, hand which, const karst_hit *target) {
    const karst_hit *first = g->stroke.has_touched ? &g->stroke.first : target;
    dab d = dab_plan(which, &g->hotbar, target, first, player_bounds(&g->player));
    if (d.is_one_block && which == HAND_REMOVE &&
        !game_block_is(g, target->block, KARST_BLOCK_LIQUID)) {
        d.edit.block = liquid_against(g, target->voxel);
    }
    return d;
}

static bool needs_ground(const dab *d) {
    return d->edit.kind == KARST_EDIT_SMOOTH || d->edit.kind == KARST_EDIT_FLATTEN ||
           d->edit.kind == KARST_EDIT_PAINT;
}

static void touch(game *g) {
    karst_hit target;
    if (!game_target(g, &target)) {
        return;
    }
    const dab d = building_plan(g, g->stroke.hand, &target);
    const bool is_first = !g->stroke.has_touched;
    if (is_first) {
        g->stroke.has_touched = true;
        g->stroke.first = target;
    }
    g->stroke.pause = d.pause;
    if (needs_ground(&d) && target.layer == KARST_LAYER_BLOCKS && is_first) {
        notice_post(&g->notice, "This brush changes only smooth ground");
    }
    if (!d.is_refused) {
        karst_error error;
        const karst_result result = karst_world_edit(g->world, &d.edit, NULL, &error);
        notice_failure(&g->notice, result, &error);
    } else if (is_first) {
        notice_post(&g->notice, "You are in the way");
    }
}

void building_release(game *g, hand which) {
    if (which != HAND_NONE && which == g->stroke.hand) {
        karst_world_end_group(g->world);
        g->stroke = (stroke){0};
    }
}

void building_press(game *g, hand which) {
    building_release(g, g->stroke.hand);
    karst_world_begin_group(g->world);
    g->stroke.hand = which;
    touch(g);
}

void building_step(game *g) {
    if (g->stroke.pause > 0) {
        g->stroke.pause--;
    }
    if (g->stroke.hand != HAND_NONE && g->stroke.pause == 0) {
        touch(g);
    }
}

void building_pick(game *g) {
    karst_hit target;
    if (game_target(g, &target)) {
        hotbar_pick(&g->hotbar, &target);
    }
}

static void move_through_history(game *g, karst_result (*move)(karst_world *, karst_error *),
                                 const char *verb) {
    building_release(g, g->stroke.hand);
    karst_error error;
    const karst_result result = move(g->world, &error);
    notice_failure(&g->notice, result, &error);
    if (result == KARST_DONE) {
        notice_post(&g->notice, "Nothing to %s", verb);
    }
}

void building_undo(game *g) {
    move_through_history(g, karst_world_undo, "undo");
}

void building_redo(game *g) {
    move_through_history(g, karst_world_redo, "redo");
}
