#include "play/game/game.h"

#include "play/game/building.h"

#include <string.h>

#define LONGEST_FRAME_SECONDS 0.5 // After a longer stall the game moves on only this much.
#define HOURS_PER_DAY 24
#define TORCH_GLOW KARST_GLOW(15, 14, 11)

void game_enter(game *g, karst_world *world, landmarks places) {
    const bool had_torch = g->torch;
    g->world = world;
    g->places = places;
    g->stroke = (stroke){0};
    g->torch = 0;
    if (g->player.mode != PLAYER_FLYING) {
        game_go_to_start(g);
    }
    if (had_torch) {
        game_toggle_torch(g);
    }
}

void game_go_to_start(game *g) {
    if (g->places.has_start) {
        player_arrive(&g->player, g->places.start);
    } else {
        player_hover(&g->player, g->places.overview);
    }
}

void game_hold(game *g, motion which, bool is_down) {
    g->keys_down[which] += is_down ? 1 : -(g->keys_down[which] > 0);
    g->was_tapped[which] |= is_down;
}

static int wants(const game *g, motion which) {
    return g->keys_down[which] > 0 || g->was_tapped[which];
}

static void move_player(game *g) {
    const bool can_sink =
        g->player.mode == PLAYER_FLYING || g->player.body.flags & KARST_CHARACTER_SWIMMING;
    const steering wish = {.ahead = wants(g, MOTION_AHEAD) - wants(g, MOTION_BACK),
                           .right = wants(g, MOTION_RIGHT) - wants(g, MOTION_LEFT),
                           .up = wants(g, MOTION_UP) - (can_sink && wants(g, MOTION_DOWN)),
                           .fast = wants(g, MOTION_FAST)};
    karst_error error;
    const karst_result result = player_step(&g->player, g->world, wish, &error);
    notice_failure(&g->notice, result, &error);
    if (player_catch_fall(&g->player, karst_world_get_desc(g->world)->map)) {
        notice_post(&g->notice, "You fell off the map, and were put back");
    }
}

static void step(game *g) {
    if (g->is_frozen && g->player.mode != PLAYER_ARRIVING) {
        player_rest(&g->player);
    } else {
        move_player(g);
    }
    memset(g->was_tapped, 0, sizeof g->was_tapped);
    building_step(g);
}

static void carry_torch(game *g) {
    karst_error error;
    const karst_result result =
        karst_world_move_lamp(g->world, g->torch, game_eye(g).position, TORCH_GLOW, &error);
    notice_failure(&g->notice, result, &error);
    if (result < 0) {
        game_toggle_torch(g);
    }
}

void game_advance(game *g, double seconds) {
    seconds = fmin(seconds, LONGEST_FRAME_SECONDS);
    g->seconds += seconds;
    g->notice.seconds_left -= seconds;
    const double due = g->step_share + seconds * STEPS_PER_SECOND;
    g->step_share = 1; // Tools aim from where each step ends, whatever the frame rate.
    for (int i = 0; i < (int)due; i++) {
        step(g);
    }
    g->step_share = due - floor(due);
    if (g->is_third_person) {
        chase_follow(&g->chase, g->world, game_eye(g), seconds);
    }
    if (g->torch) {
        carry_torch(g);
    }
}

void game_toggle_torch(game *g) {
    karst_error error;
    karst_lamp_id lit = 0;
    const karst_result result =
        g->torch ? karst_world_remove_lamp(g->world, g->torch, &error)
                 : karst_world_add_lamp(g->world, game_eye(g).position, TORCH_GLOW, &lit, &error);
    notice_failure(&g->notice, result, &error);
    if (result >= 0) {
        g->torch = lit;
    }
}

void game_toggle_person(game *g) {
    g->is_third_person = !g->is_third_person;
    g->chase = (chase){0};
}

void game_pass_time(game *g, double hours) {
    g->hour = fmod(g->hour + hours + HOURS_PER_DAY, HOURS_PER_DAY);
}

bool game_has_edits(const game *g) {
    const karst_world_stats stats = karst_world_get_stats(g->world);
    return stats.edited_chunks > 0 || stats.queued_edits > 0;
}

pose game_eye(const game *g) {
    return (pose){player_eye(&g->player, g->step_share), g->player.facing};
}

pose game_camera(const game *g) {
    return (pose){chase_camera(g->chase, game_eye(g)), g->player.facing};
}

karst_block game_block_at(const game *g, karst_int3 voxel) {
    karst_block block = KARST_AIR;
    (void)karst_world_get_block(g->world, voxel, &block, NULL);
    return block;
}

bool game_block_is(const game *g, karst_block block, uint32_t flags) {
    return g->hotbar.stock->blocks.types[block].flags & flags;
}
