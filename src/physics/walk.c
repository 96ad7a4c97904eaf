// Walking: along floors and walls, up ledges, and down again to the ground.
#include "physics/mover.h"

// The side of a sharp ledge of ground slopes across one cell, which this clears.
#define LEDGE_RUN 1.25

typedef struct stride {
    hull body;
    vec floor; // The normal of what it walks on.
    barriers walls;
} stride;

// The move along a floor that covers the same ground as a level one.
static vec along_floor(vec level, vec floor) {
    return (vec){level.x, -(level.x * floor.x + level.z * floor.z) / floor.y, level.z};
}

// The nearest level vector that, along the floor, leads into no wall. A ceiling is a wall too where
// the floor rises to meet it.
static vec clear_of_walls(const stride *path, vec level) {
    if (path->walls.count == 0) {
        return level;
    }
    barriers seen_from_above;
    seen_from_above.count = path->walls.count;
    for (uint32_t i = 0; i < path->walls.count; i++) {
        const vec wall = path->walls.normals[i];
        seen_from_above.normals[i] =
            vec_level(vec_along(wall, path->floor, -wall.y / path->floor.y));
    }
    return karst_slide_along(&seen_from_above, level);
}

// Takes the body of a stride from where it is, on the floor that it has.
static void stride_along(mover *self, vec level, stride *path) {
    path->walls.count = 0;
    stop first;
    for (int round = 0; round < SLIDE_LIMIT; round++) {
        const vec move = along_floor(clear_of_walls(path, level), path->floor);
        if (!advance(self, &path->body, move, &first)) {
            return;
        }
        level = vec_scale(level, 1 - first.fraction);
        if (is_walkable(self, first.met.normal)) {
            path->floor = first.met.normal;
        } else {
            path->walls.normals[path->walls.count++] = first.met.normal;
        }
    }
}

// Smooth ground rounds a ledge off, so a body comes down on its steep side before it is over. That
// will do if a place to stand lies a little way ahead, no higher than it could step.
static bool leads_to_ledge(mover *self, hull raised, vec level, double height) {
    stop first;
    advance(self, &raised, vec_scale(vec_unit(level), LEDGE_RUN), &first);
    return advance(self, &raised, vec_up(height - raised.centre.y - KARST_TOUCH_DEPTH), &first) &&
           is_walkable(self, first.met.normal);
}

// Tries a blocked stride again from higher up, and takes it if that gets further. Says whether the
// body has come down on a step.
static bool step_up(mover *self, vec level, stride *path) {
    const hull *start = &self->now.body;
    const double height = self->desc->step_height;
    const double run = vec_reach(level) + FOOTING_DEPTH;
    look_around(self, (vec){run, height + FOOTING_DEPTH, run});

    stride higher;
    higher.body = *start;
    higher.floor = vec_up(1);
    stop first;
    advance(self, &higher.body, vec_up(height), &first);
    const double lift = height * first.fraction;
    stride_along(self, level, &higher);
    const double gain = vec_dot(vec_sub(higher.body.centre, path->body.centre), level);
    if (gain <= 1e-6 * vec_dot(level, level)) {
        return false;
    }
    const hull raised = higher.body;
    if (!advance(self, &higher.body, vec_up(-lift - FOOTING_DEPTH), &first)) {
        *path = higher; // It has passed over something thin.
        return false;
    }
    if (is_walkable(self, first.met.normal)) {
        higher.floor = first.met.normal;
    } else if (karst_mover_slip(self, higher.body).kind != SLIP_WEDGED &&
               !leads_to_ledge(self, raised, level, higher.body.centre.y)) {
        return false;
    }
    self->now.stepped += higher.body.centre.y - path->body.centre.y;
    *path = higher;
    return true;
}

// Follows the ground down a slope, or else down a ledge that it has walked off.
static void keep_to_ground(mover *self, double run) {
    const double slope_depth = run * self->desc->slope_limit + FOOTING_DEPTH;
    if (karst_mover_find_footing(self, slope_depth) || run == 0 ||
        self->now.flags & KARST_CHARACTER_SLIDING) {
        return;
    }
    const double height = self->now.body.centre.y;
    karst_mover_find_footing(self,
                             greater(self->desc->step_height + FOOTING_DEPTH, 2 * slope_depth));
    self->now.stepped += self->now.body.centre.y - height;
}

void karst_mover_walk(mover *self, vec wish, double seconds) {
    pose *now = &self->now;
    const vec level = steer(&now->velocity, wish, self->desc->acceleration, seconds);
    stride path;
    path.body = now->body;
    path.floor = is_walkable(self, now->ground_normal) ? now->ground_normal : vec_up(1);
    stride_along(self, level, &path);
    const bool has_stepped =
        path.walls.count > 0 && self->desc->step_height > 0 && step_up(self, level, &path);
    now->body = path.body;
    now->ground_normal = path.floor;
    now->velocity = clear_of_walls(&path, now->velocity);
    now->flags |= path.walls.count > 0 ? KARST_CHARACTER_BLOCKED : 0;
    if (!has_stepped) {
        keep_to_ground(self, vec_length(level));
    }
}
