// Floating, swimming, and climbing out.
#include "physics/mover.h"

// How far ahead a swimmer feels for a bank. Smooth ground rounds one off across a cell.
#define BANK_REACH 1.25

// It leaps this much higher than the bank, which gives it time to move over the edge.
#define BANK_CLEARANCE 0.25

static bool is_liquid(space *around, karst_int3 voxel) {
    const chunk_view *view = space_chunk(around, voxel);
    return view && space_has_flag(around, block_at(view, voxel), KARST_BLOCK_LIQUID);
}

double karst_mover_immersion(mover *self, vec motion) {
    space *around = &self->near.space;
    const double height = self->desc->height;
    const vec feet = vec_add(vec_sub(self->now.body.centre, vec_up(height / 2)), motion);
    double wet = 0;
    karst_int3 voxel = space_voxel(around, feet);
    for (int32_t y = floor_i32(feet.y); y < feet.y + height; y++, voxel.y++) {
        if (is_liquid(around, voxel)) {
            wet += lesser(y + 1, feet.y + height) - greater(y, feet.y);
        }
    }
    // Rounding must not leave a body that is wholly under a little out, nor the reverse.
    return wet < KARST_TOUCH_DEPTH ? 0 : wet > height - KARST_TOUCH_DEPTH ? 1 : wet / height;
}

// Drag draws a velocity towards a target at `rate`, under a constant push. Gives the distance
// covered. The quotients come from a rational approximation of exp, which every machine computes
// alike and which is stable at any rate.
static vec drag_towards(vec *velocity, vec target, vec push, double rate, double seconds) {
    const double x = rate * seconds;
    const double divisor = 1 + x * (2.0 / 3 + x / 6);
    const vec acceleration = vec_along(push, vec_sub(target, *velocity), rate);
    const vec mean = vec_along(*velocity, acceleration, seconds * (0.5 + x / 6) / divisor);
    *velocity = vec_along(*velocity, acceleration, seconds * (1 + x / 6) / divisor);
    return vec_scale(mean, seconds);
}

// If there is a floor ahead, at most a step above the surface, it kicks hard enough to reach it.
static void climb_out(mover *self, vec wish) {
    const karst_character_desc *desc = self->desc;
    pose *now = &self->now;
    const double lift = now->immersion * desc->height + desc->step_height + FOOTING_DEPTH;
    look_around(self, (vec){BANK_REACH, lift, BANK_REACH});
    hull probe = now->body;
    stop first;
    advance(self, &probe, vec_up(lift), &first);
    const vec raised = probe.centre;
    advance(self, &probe, vec_scale(vec_unit(wish), BANK_REACH), &first);
    if (advance(self, &probe, vec_up(now->body.centre.y - raised.y), &first) &&
        is_walkable(self, first.met.normal)) {
        const double rise = probe.centre.y - now->body.centre.y + BANK_CLEARANCE;
        now->velocity.y = greater(now->velocity.y, sqrt(2 * desc->gravity * greater(rise, 0)));
    }
}

static void meet_terrain(mover *self, const barriers *met, vec wish) {
    bool met_floor = false, met_bank = false;
    for (uint32_t i = 0; i < met->count; i++) {
        const bool is_floor = is_walkable(self, met->normals[i]);
        met_floor |= is_floor;
        met_bank |= !is_floor && vec_dot(met->normals[i], wish) < -1e-6;
    }
    if (met_bank && self->now.immersion < 1) {
        climb_out(self, wish);
    } else if (met_floor && has_weight(self)) {
        karst_mover_find_footing(self, FOOTING_DEPTH);
    }
}

// The liquid's forces are those halfway through the slice.
bool karst_mover_swim(mover *self, const karst_intent *intent, double seconds) {
    const karst_character_desc *desc = self->desc;
    pose *now = &self->now;
    const double immersion = karst_mover_immersion(self, vec_scale(now->velocity, seconds / 2));
    if (immersion == 0) {
        return false;
    }
    vec stroke = vec_scale(intent->velocity, desc->swim_pace);
    stroke.y = intent->jump ? greater(stroke.y, desc->swim_up_speed) : stroke.y;
    const vec push = vec_up(desc->gravity * (desc->buoyancy * immersion - 1));
    const barriers met = karst_mover_drift(
        self, drag_towards(&now->velocity, stroke, push, desc->liquid_drag * immersion, seconds));
    now->immersion = karst_mover_immersion(self, vec_splat(0));
    meet_terrain(self, &met, vec_level(intent->velocity));
    return true;
}
