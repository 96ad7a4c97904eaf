// A character while it is being moved.
//
// character.c cuts a step into short slices. Each is walked (walk.c), swum (swim.c) or spent in the
// air (air.c), along the exact path that constant forces give, so the frame rate changes nothing.
#ifndef KARST_PHYSICS_MOVER_H
#define KARST_PHYSICS_MOVER_H

#include "physics/contact.h"

// A floor this near under the body is touching it.
#define FOOTING_DEPTH (1.0 / 32)

// The greatest slope limit, as rise over run.
#define STEEPEST_SLOPE 16.0

enum { FOOTING_FLAGS = KARST_CHARACTER_GROUNDED | KARST_CHARACTER_SLIDING };

// What a slice changes.
typedef struct pose {
    hull body;
    vec velocity, ground_normal;
    double stepped, immersion;
    uint32_t flags;
} pose;

typedef struct mover {
    const karst_character_desc *desc;
    pose now;
    bool met_unknown; // The slice under way must be taken back.
    surroundings near;
} mover;

// Moves a body as far along a motion as it goes, and says whether something stopped it.
static inline bool advance(mover *self, hull *body, vec motion, stop *first) {
    const bool is_stopped = karst_hull_sweep(&self->near, body, motion, first);
    body->centre = vec_along(body->centre, motion, first->fraction);
    self->met_unknown |= is_stopped && !first->met.layer;
    return is_stopped;
}

// Lists the terrain around the body once, for the sweeps that follow.
static inline void look_around(mover *self, vec reach) {
    const hull *body = &self->now.body;
    const karst_bounds box = bounds_about(body->centre, vec_add(body->half, reach));
    karst_obstacles_visit(&self->near, &box, NULL, NULL);
}

// The host's ground normal may be so short that the allowance for rounding would pass any slope.
static inline bool is_walkable(const mover *self, vec normal) {
    const double run = normal.y * self->desc->slope_limit;
    return normal.y > 0.5 / STEEPEST_SLOPE &&
           normal.x * normal.x + normal.z * normal.z <= run * run + 1e-9;
}

// Takes a velocity towards a target at a constant rate, and gives the exact distance covered.
static inline vec steer(vec *velocity, vec target, double acceleration, double seconds) {
    const vec start = *velocity, change = vec_sub(target, start);
    const double needed = vec_length(change), possible = acceleration * seconds;
    if (needed > possible) {
        *velocity = vec_along(start, change, possible / needed);
        return vec_scale(vec_add(start, *velocity), seconds / 2);
    }
    *velocity = target;
    return vec_along(vec_scale(target, seconds), change,
                     needed > 0 ? -needed / acceleration / 2 : 0);
}

// A move slides along at most this many surfaces.
enum { SLIDE_LIMIT = 6 };

// The planes that a move may not go through. Their normals are of any length up to about 1.
typedef struct barriers {
    uint32_t count;
    vec normals[2 * SLIDE_LIMIT];
} barriers;

// The nearest vector that leads into none of the planes.
vec karst_slide_along(const barriers *planes, vec wanted);

// What becomes of a body on steep ground: it may be at the foot of it, or wedged in a gully.
typedef struct slip {
    enum { SLIP_SLIDES, SLIP_LANDS, SLIP_WEDGED } kind;
    hull body; // Where it can stand,
    vec floor; // and on what.
} slip;

slip karst_mover_slip(mover *self, hull body);

// Looks for ground up to `depth` below, and sets the footing flags. If the body can stand there,
// it is moved down to it, and this returns true.
bool karst_mover_find_footing(mover *self, double depth);

void karst_mover_walk(mover *self, vec wish, double seconds);
void karst_mover_fly(mover *self, vec wish, double seconds);

// Slides the body and its velocity along all that a motion meets, and gives those surfaces.
barriers karst_mover_drift(mover *self, vec motion);

// The share of the body's height that would be in liquid after a motion.
double karst_mover_immersion(mover *self, vec motion);

// Whether a liquid leaves the body any weight to stand with.
static inline bool has_weight(const mover *self) {
    return self->desc->buoyancy * self->now.immersion < 1;
}

// Does nothing and returns false if the body stays out of liquid.
bool karst_mover_swim(mover *self, const karst_intent *intent, double seconds);

// Gives the seconds that are left, if it lands.
double karst_mover_fall(mover *self, vec wish, double seconds);

// Takes the body out of terrain, as each step must first. Returns false while it is still in.
bool karst_mover_free(mover *self);

// Lowers the body by at most `depth`, through terrain if it starts in any, onto a floor.
karst_result karst_mover_set_down(mover *self, double depth);

#endif
