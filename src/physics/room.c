// Finding room for a body.
#include "physics/mover.h"

#define SEARCH_STEP (1.0 / 8)

enum {
    NEAR_STEPS = 16,   // Room is looked for in every direction for this many steps,
    RISING_STEPS = 128 // and then only upwards.
};

static karst_result overlap_at(mover *self, vec centre, hull *body) {
    *body = self->now.body;
    body->centre = centre;
    return karst_hull_overlap(&self->near, body).result;
}

// If the body fits at an offset, it goes there and comes back as far as it can.
static bool move_out(mover *self, vec offset) {
    hull body;
    const karst_result result = overlap_at(self, vec_add(self->now.body.centre, offset), &body);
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

static bool dig_out(mover *self) {
    if (move_out_nearby(self, SEARCH_STEP / 16)) {
        return true;
    }
    for (int step = 1; step <= RISING_STEPS; step++) {
        if (step <= NEAR_STEPS ? move_out_nearby(self, step * SEARCH_STEP)
                               : move_out(self, vec_up(step * SEARCH_STEP))) {
            return true;
        }
    }
    self->now.body.centre.y += RISING_STEPS * SEARCH_STEP;
    return false;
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
        return dig_out(self) && !self->met_unknown;
    }
    // Grazing moves sink a body in a little. It is eased out before that can add up.
    if (found.depth > 0) {
        stop first;
        advance(self, &now->body, vec_scale(found.met.normal, found.depth), &first);
    }
    return !self->met_unknown;
}

karst_result karst_mover_set_down(mover *self, double depth) {
    const vec from = self->now.body.centre;
    for (int32_t step = 0; step * SEARCH_STEP <= depth; step++) {
        hull body;
        const karst_result result =
            overlap_at(self, vec_add(from, vec_up(-step * SEARCH_STEP)), &body);
        if (result == KARST_HIT) {
            continue;
        }
        // The last little way lets it find a floor that lies at exactly the depth.
        const vec drop = vec_up(step * SEARCH_STEP - depth - KARST_TOUCH_DEPTH * 2);
        stop first;
        if (result == KARST_NOT_READY || !advance(self, &body, drop, &first)) {
            return result;
        }
        self->now.body = body;
        karst_mover_find_footing(self, FOOTING_DEPTH);
        return self->met_unknown ? KARST_NOT_READY : KARST_HIT;
    }
    return KARST_OK;
}
