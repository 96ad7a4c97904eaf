// Finding room for a body.
#include "physics/mover.h"

#define SEARCH_STEP (1.0 / 8)
#define HAIR (1.0 / 128) // The first distance that is tried.

enum {
    NEAR_STEPS = 16,   // Room is looked for in every direction for this many steps,
    RISING_STEPS = 128 // and then only upwards.
};

// If the body fits at an offset, it goes there and comes back as far as it can. Says whether the
// search is over, as it also is at unknown terrain.
static bool move_out(mover *self, vec offset) {
    hull body = self->now.body;
    body.centre = vec_add(body.centre, offset);
    const karst_result result = karst_hull_overlap(&self->near, &body).result;
    self->met_unknown |= result == KARST_NOT_READY;
    if (result == KARST_OK) {
        stop first;
        advance(self, &body, vec_scale(offset, -1), &first);
        self->now.body = body;
    }
    return result != KARST_HIT;
}

// Tries the faces of a cube around the body before its edges and corners, and upwards first.
static bool move_out_nearby(mover *self, double distance) {
    const karst_box cube = {{-1, -1, -1}, {2, 2, 2}};
    for (int axes = 1; axes <= 3; axes++) {
        FOR_EACH_IN_BOX (at, cube) {
            const vec direction = {at.x, -at.y, at.z};
            if (vec_dot(direction, direction) == axes &&
                move_out(self, vec_scale(direction, distance))) {
                return true;
            }
        }
    }
    return false;
}

// With no room in reach it rises as far as terrain is known, so that a viewer can follow it up.
static bool rise(mover *self) {
    const vec step = vec_up(SEARCH_STEP);
    for (int steps = 0; steps < RISING_STEPS; steps++) {
        if (move_out(self, step)) {
            const bool is_out = !self->met_unknown;
            self->met_unknown &= steps == 0; // The height already gained is not taken back.
            return is_out;
        }
        self->now.body.centre = vec_add(self->now.body.centre, step);
    }
    return false;
}

static bool dig_out(mover *self) {
    for (int steps = 0; steps <= NEAR_STEPS; steps++) {
        if (move_out_nearby(self, greater(steps * SEARCH_STEP, HAIR))) {
            return !self->met_unknown;
        }
    }
    return rise(self);
}

bool karst_mover_free(mover *self) {
    pose *now = &self->now;
    const overlap found = karst_hull_overlap(&self->near, &now->body);
    if (found.result == KARST_NOT_READY) {
        self->met_unknown = true;
        return false;
    }
    if (found.result == KARST_HIT) {
        now->flags = KARST_CHARACTER_BURIED;
        now->velocity = vec_splat(0);
        return dig_out(self);
    }
    // Grazing moves sink a body in a little. It is eased out before that can add up.
    if (found.depth > 0) {
        stop first;
        advance(self, &now->body, vec_scale(found.met.normal, found.depth), &first);
    }
    return !self->met_unknown;
}

// How far a body that is in terrain must at least sink to be under what it has met, where that is
// plain to see.
static double depth_to_clear(const mover *self, const hull *body, const overlap *found) {
    if (found->met.layer == KARST_LAYER_BLOCKS) {
        return body->centre.y + body->half.y - space_corner(&self->near.space, found->met.voxel).y;
    }
    return found->is_enclosed ? body->half.y : SEARCH_STEP;
}

karst_result karst_mover_set_down(mover *self, double depth) {
    hull *body = &self->now.body;
    // The last little way lets it find a floor that lies at exactly the depth.
    const double lowest = body->centre.y - depth - 2 * KARST_TOUCH_DEPTH;
    overlap found = karst_hull_overlap(&self->near, body);
    while (found.result == KARST_HIT) {
        body->centre.y -= depth_to_clear(self, body, &found);
        if (body->centre.y < lowest) {
            return KARST_OK;
        }
        found = karst_hull_overlap(&self->near, body);
    }
    stop first;
    if (found.result != KARST_OK || !advance(self, body, vec_up(lowest - body->centre.y), &first)) {
        return found.result;
    }
    karst_mover_find_footing(self, FOOTING_DEPTH);
    return self->met_unknown ? KARST_NOT_READY : KARST_HIT;
}
