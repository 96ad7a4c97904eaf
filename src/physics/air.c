// Falling, flying, and finding a footing.
#include "physics/mover.h"

// How far a body is let slip to learn whether steep ground holds it.
#define SLIP_TEST (1.0 / 16)

typedef struct glide {
    barriers planes;
    double unused; // The share of the motion that was left.
    bool has_landed, met_slope, met_wall;
    vec floor; // Where it landed.
} glide;

// Slides a body along what it meets. Unless it flies, it stops on walkable ground, and steeper
// ground is a wall to it as well, so that no push gets it uphill.
static void glide_along(mover *self, hull *body, vec motion, bool flies, glide *path) {
    barriers *planes = &path->planes;
    planes->count = 0;
    path->unused = 1;
    path->has_landed = path->met_slope = path->met_wall = false;
    stop first;
    for (int round = 0; round < SLIDE_LIMIT; round++) {
        const vec move = karst_slide_along(planes, vec_scale(motion, path->unused));
        if (!advance(self, body, move, &first)) {
            return;
        }
        const vec normal = first.met.normal;
        path->unused *= 1 - first.fraction;
        if (!flies && is_walkable(self, normal)) {
            path->has_landed = true;
            path->floor = normal;
            return;
        }
        planes->normals[planes->count++] = normal;
        if (!flies && normal.y > 0) {
            planes->normals[planes->count++] = vec_level(normal);
            path->met_slope = true;
        } else {
            path->met_wall = true;
        }
    }
}

static void stand(pose *now, vec normal) {
    now->flags = (now->flags & ~(uint32_t)FOOTING_FLAGS) | KARST_CHARACTER_GROUNDED;
    now->ground_normal = normal;
    now->velocity.y = 0;
}

// Let slip, a wedged body sinks less than it would on the steepest walkable slope, which is by the
// square of that slope's sine.
slip karst_mover_slip(mover *self, hull body) {
    slip outcome = {.kind = SLIP_LANDS, .body = body};
    glide path;
    glide_along(self, &outcome.body, vec_up(-SLIP_TEST), false, &path);
    if (path.has_landed) {
        outcome.floor = path.floor;
        return outcome;
    }
    const double limit_squared = self->desc->slope_limit * self->desc->slope_limit;
    const double sunk = body.centre.y - outcome.body.centre.y;
    const bool is_wedged = sunk * (1 + limit_squared) <= SLIP_TEST * limit_squared;
    return (slip){is_wedged ? SLIP_WEDGED : SLIP_SLIDES, body, vec_up(1)};
}

bool karst_mover_find_footing(mover *self, double depth) {
    pose *now = &self->now;
    now->flags &= ~(uint32_t)FOOTING_FLAGS;
    hull lowered = now->body;
    stop first;
    if (!advance(self, &lowered, vec_up(-depth), &first)) {
        return false;
    }
    if (is_walkable(self, first.met.normal)) {
        now->body = lowered;
        stand(now, first.met.normal);
        return true;
    }
    const slip outcome = karst_mover_slip(self, lowered);
    if (outcome.kind != SLIP_SLIDES) {
        now->body = outcome.body;
        stand(now, outcome.floor);
        return true;
    }
    if (first.fraction * depth <= FOOTING_DEPTH) {
        now->flags |= KARST_CHARACTER_SLIDING;
        now->ground_normal = first.met.normal;
    }
    return false;
}

// A sliding body steers across the slope, but cannot brake on it.
static vec wish_on_slope(const pose *now, vec wish) {
    const vec downhill = vec_level(now->ground_normal);
    const double size = vec_dot(downhill, downhill);
    if (!(now->flags & KARST_CHARACTER_SLIDING) || size < 1e-12) {
        return wish;
    }
    const double braking = vec_dot(downhill, vec_sub(now->velocity, wish));
    return vec_along(wish, downhill, greater(braking, 0) / size);
}

static void move_through_air(mover *self, vec motion, bool flies, glide *path) {
    pose *now = &self->now;
    glide_along(self, &now->body, motion, flies, path);
    now->velocity = karst_slide_along(&path->planes, now->velocity);
    now->flags &= ~(uint32_t)FOOTING_FLAGS;
    now->flags |= path->met_wall ? KARST_CHARACTER_BLOCKED : 0;
}

double karst_mover_fall(mover *self, vec wish, double seconds) {
    const karst_character_desc *desc = self->desc;
    pose *now = &self->now;
    const bool was_sliding = now->flags & KARST_CHARACTER_SLIDING;
    vec level = vec_level(now->velocity), upright = vec_up(now->velocity.y);
    const vec fastest = vec_up(lesser(-desc->fall_speed, upright.y));
    const vec motion =
        vec_add(steer(&level, wish_on_slope(now, wish), desc->air_acceleration, seconds),
                steer(&upright, fastest, desc->gravity, seconds));
    const vec before = now->velocity;
    now->velocity = vec_add(level, upright);

    glide path;
    move_through_air(self, motion, false, &path);
    if (path.has_landed) {
        const vec on_landing =
            vec_along(now->velocity, vec_sub(before, now->velocity), path.unused);
        now->velocity = karst_slide_along(&path.planes, vec_level(on_landing));
        stand(now, path.floor);
        return seconds * path.unused;
    }
    if ((path.met_slope || was_sliding) && now->velocity.y <= 0) {
        karst_mover_find_footing(self, FOOTING_DEPTH);
    }
    return 0;
}

barriers karst_mover_drift(mover *self, vec motion) {
    glide path;
    move_through_air(self, motion, true, &path);
    return path.planes;
}

void karst_mover_fly(mover *self, vec wish, double seconds) {
    karst_mover_drift(self, steer(&self->now.velocity, wish, self->desc->acceleration, seconds));
}
