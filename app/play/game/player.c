#include "play/game/player.h"

#include "failure.h"

#define STEP_SECONDS (1.0 / STEPS_PER_SECOND)
#define RUNNING_FACTOR 1.8
#define DIVING_FACTOR 1.5 // It has its buoyancy to overcome.
#define CRUISING_SPEED 16
#define TOP_CRUISING_SPEED 40
#define CROSSING_SECONDS 3
#define FAST_FLIGHT_FACTOR 5
#define FLIGHT_BRAKING_SECONDS 0.12
#define SAG_KEPT 0.8    // From one step to the next.
#define ARRIVAL_REACH 4 // Voxels above and below its place in which it looks for a floor.
#define FALL_DEPTH 24   // Voxels below the map.

double flight_speed(double subject_size) {
    return isinf(subject_size) ? CRUISING_SPEED
                               : fmin(subject_size / CROSSING_SECONDS, TOP_CRUISING_SPEED);
}

static void teleport(player *p, karst_vec3 feet, player_mode mode) {
    p->body = (karst_character){.position = feet};
    p->shown_before = p->footholds[0] = p->footholds[1] = feet;
    p->sag = 0;
    p->mode = mode;
    p->is_waiting = mode == PLAYER_ARRIVING;
}

void player_arrive(player *p, pose feet) {
    teleport(p, feet.position, PLAYER_ARRIVING);
    p->facing = feet.facing;
}

void player_resume(player *p, pose feet, bool is_flying) {
    teleport(p, feet.position, is_flying ? PLAYER_FLYING : PLAYER_WALKING);
    p->facing = feet.facing;
    p->is_waiting = !is_flying;
}

void player_hover(player *p, pose eye) {
    teleport(p, vec3_raised(eye.position, -EYE_HEIGHT), PLAYER_FLYING);
    p->facing = eye.facing;
}

void player_toggle_flight(player *p) {
    p->mode = p->mode == PLAYER_FLYING ? PLAYER_WALKING : PLAYER_FLYING;
    p->body.velocity = (karst_vec3){0};
    p->body.flags = 0;
}

void player_turn(player *p, heading by) {
    p->facing.yaw = remainder(p->facing.yaw + by.yaw, 2 * PI);
    p->facing.pitch = clamp(p->facing.pitch + by.pitch, -PI / 2, PI / 2);
}

karst_vec3 player_feet(const player *p, double share) {
    const karst_vec3 shown = vec3_raised(p->body.position, -p->sag);
    return vec3_along(p->shown_before, vec3_between(p->shown_before, shown), share);
}

void player_rest(player *p) {
    p->shown_before = player_feet(p, 1);
}

// Ahead is level, so that looking down at the land does not fly into it.
static karst_vec3 velocity_of(steering wish, heading facing, double speed) {
    karst_vec3 way = {0, wish.up, 0};
    way = vec3_along(way, heading_forward((heading){facing.yaw, 0}), wish.ahead);
    way = vec3_along(way, heading_right(facing), wish.right);
    // Two keys together are no faster than one.
    return vec3_scaled(way, speed / fmax(1, vec3_length(way)));
}

static karst_result set_down(player *p, const karst_world *world, karst_error *error) {
    const karst_character_desc desc = karst_character_defaults();
    const karst_result result =
        karst_character_place(world, &desc, vec3_raised(p->body.position, ARRIVAL_REACH),
                              2 * ARRIVAL_REACH, &p->body, error);
    if (result != KARST_NOT_READY) {
        p->mode = result == KARST_HIT ? PLAYER_WALKING : PLAYER_FLYING;
        player_rest(p);
    }
    return result;
}

static void note_foothold(player *p) {
    p->was_put_back = false;
    if (++p->steps_on_foothold >= STEPS_PER_SECOND / 2) {
        p->steps_on_foothold = 0;
        p->footholds[0] = p->footholds[1];
        p->footholds[1] = p->body.position;
    }
}

static karst_result walk(player *p, const karst_world *world, steering wish, karst_error *error) {
    const karst_character_desc desc = karst_character_defaults();
    const steering level = {.ahead = wish.ahead, .right = wish.right};
    const double speed = WALKING_SPEED * (wish.fast ? RUNNING_FACTOR : 1);
    const karst_intent intent = {.velocity = vec3_raised(velocity_of(level, p->facing, speed),
                                                         wish.up < 0 ? -DIVING_FACTOR * speed : 0),
                                 .jump = wish.up > 0};
    const karst_result result =
        karst_character_step(world, &desc, &intent, STEP_SECONDS, &p->body, error);
    TRY(result);
    p->sag = clamp(p->sag + p->body.stepped, -desc.step_height, desc.step_height);
    p->stride += hypot(p->body.velocity.x, p->body.velocity.z) * STEP_SECONDS;
    if (p->body.flags & KARST_CHARACTER_GROUNDED) {
        note_foothold(p);
    }
    return result;
}

// Terrain stops it, unless it flies fast, is in terrain already, or has outrun loading.
static karst_result fly(player *p, const karst_world *world, steering wish, karst_error *error) {
    const karst_intent intent = {velocity_of(wish, p->facing, p->flight_speed),
                                 .gait = KARST_GAIT_FLY};
    if (wish.fast || karst_overlap_box(world, player_bounds(p), 0, NULL) != KARST_OK) {
        const double seconds = STEP_SECONDS * (wish.fast ? FAST_FLIGHT_FACTOR : 1);
        p->body.position = vec3_along(p->body.position, intent.velocity, seconds);
        p->body.velocity = intent.velocity;
        return KARST_OK;
    }
    karst_character_desc desc = karst_character_defaults();
    desc.acceleration = p->flight_speed / FLIGHT_BRAKING_SECONDS;
    return karst_character_step(world, &desc, &intent, STEP_SECONDS, &p->body, error);
}

karst_result player_step(player *p, const karst_world *world, steering wish, karst_error *error) {
    player_rest(p);
    const karst_result result = p->mode == PLAYER_ARRIVING  ? set_down(p, world, error)
                                : p->mode == PLAYER_WALKING ? walk(p, world, wish, error)
                                                            : fly(p, world, wish, error);
    p->sag *= SAG_KEPT;
    p->is_waiting = result == KARST_NOT_READY;
    return result;
}

bool player_catch_fall(player *p, karst_box map) {
    if (p->mode != PLAYER_WALKING || p->body.position.y > (double)map.min.y - FALL_DEPTH) {
        return false;
    }
    // A foothold that has failed it once would do so for ever.
    teleport(p, p->footholds[0], p->was_put_back ? PLAYER_FLYING : PLAYER_ARRIVING);
    p->was_put_back = true;
    return true;
}

static bool is_running(const player *p) {
    const double speed = hypot(p->body.velocity.x, p->body.velocity.z);
    return p->body.flags & KARST_CHARACTER_GROUNDED &&
           speed > WALKING_SPEED * (1 + RUNNING_FACTOR) / 2;
}

const char *player_state(const player *p) {
    return p->mode == PLAYER_FLYING                   ? "flying"
           : p->is_waiting                            ? "waiting"
           : is_running(p)                            ? "running"
           : p->body.flags & KARST_CHARACTER_GROUNDED ? "standing"
           : p->body.flags & KARST_CHARACTER_SWIMMING ? "swimming"
           : p->body.flags & KARST_CHARACTER_SLIDING  ? "sliding"
                                                      : "in the air";
}
