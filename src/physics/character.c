// The public calls about characters, and the cutting of a step into slices.
#include "physics/checks.h"
#include "physics/mover.h"

#define LONGEST_STEP 1.0
#define LONGEST_SLICE (1.0 / 50)

// The most voxels in a slice. A walker must follow the ground; and a faller must come close to
// unknown terrain, or a viewer that follows it might never load any.
#define LONGEST_STRIDE 0.5
#define LONGEST_FLIGHT 4.0

karst_character_desc karst_character_defaults(void) {
    return (karst_character_desc){.width = 0.6,
                                  .height = 1.8,
                                  .step_height = 1,
                                  .slope_limit = 1.2,
                                  .gravity = 28,
                                  .jump_height = 1.25,
                                  .fall_speed = 60,
                                  .acceleration = 60,
                                  .air_acceleration = 15,
                                  .buoyancy = 1.2,
                                  .liquid_drag = 4,
                                  .swim_pace = 0.6,
                                  .swim_up_speed = 3};
}

static vec half_size(const karst_character_desc *desc) {
    return (vec){desc->width / 2, desc->height / 2, desc->width / 2};
}

karst_bounds karst_character_bounds(const karst_character_desc *desc, karst_vec3 position) {
    const karst_character_desc defaults = karst_character_defaults();
    const vec half = half_size(desc ? desc : &defaults);
    return (karst_bounds){vec_sub(position, vec_level(half)),
                          vec_add(position, (vec){half.x, 2 * half.y, half.z})};
}

static karst_result check_desc(const karst_character_desc *desc, karst_error *error) {
    const double body = KARST_BODY_LIMIT, reach = KARST_REACH_LIMIT;
    TRY(check_amount(desc->width, 1.0 / 16, body, "the width", error));
    TRY(check_amount(desc->height, 1.0 / 16, body, "the height", error));
    TRY(check_amount(desc->step_height, 0, body, "the step height", error));
    TRY(check_amount(desc->slope_limit, 0, STEEPEST_SLOPE, "the slope limit", error));
    TRY(check_amount(desc->gravity, 0, reach, "gravity", error));
    TRY(check_amount(desc->jump_height, 0, reach, "the jump height", error));
    TRY(check_amount(desc->fall_speed, 0, reach, "the fall speed", error));
    TRY(check_amount(desc->acceleration, 0, reach, "the acceleration", error));
    TRY(check_amount(desc->air_acceleration, 0, reach, "the air acceleration", error));
    TRY(check_amount(desc->buoyancy, 0, 16, "the buoyancy", error));
    TRY(check_amount(desc->liquid_drag, 0, reach, "the drag in liquid", error));
    TRY(check_amount(desc->swim_pace, 0, 16, "the swimming pace", error));
    TRY(check_amount(desc->swim_up_speed, 0, reach, "the speed of swimming up", error));
    return check_filter(desc->filter, error);
}

static karst_result check_step(const karst_intent *intent, double seconds,
                               const karst_character *character, karst_error *error) {
    REQUIRE(intent->gait == KARST_GAIT_WALK || intent->gait == KARST_GAIT_FLY, error,
            "the gait %d is unknown", intent->gait);
    TRY(check_reach(intent->velocity, "the wished velocity", error));
    TRY(check_amount(seconds, 0, DBL_MAX, "the time step", error));
    TRY(check_position(character->position, "the character", error));
    REQUIRE(vec_is_within(character->ground_normal, 2), error,
            "the ground normal is not of unit length");
    return check_reach(character->velocity, "the velocity", error);
}

// Rounds a local position to a multiple of 2^-22, which a double holds exactly at any coordinate.
// The sum is so large that it has no finer bits.
static vec on_grid(vec position) {
    const vec large = vec_splat(0x1.8p30);
    return vec_sub(vec_add(position, large), large);
}

static vec limited(vec v, double limit) {
    return bounds_nearest(karst_bounds_around(vec_splat(0), limit), v);
}

static void begin(mover *self, const karst_world *world, const karst_character_desc *desc,
                  const karst_character *character) {
    self->desc = desc;
    self->met_unknown = false;
    surroundings_open(&self->near, world, desc->filter, character->position);
    const vec feet = on_grid(space_local(&self->near.space, character->position));
    const vec half = half_size(desc);
    self->now = (pose){.body = {.centre = vec_add(feet, vec_up(half.y)), .half = half},
                       .velocity = character->velocity,
                       .ground_normal = character->ground_normal,
                       .flags = character->flags & FOOTING_FLAGS};
    self->now.immersion = karst_mover_immersion(self, vec_splat(0));
}

static void finish(const mover *self, const pose *last, karst_character *character) {
    const vec feet = on_grid(vec_sub(last->body.centre, vec_up(last->body.half.y)));
    *character = (karst_character){
        .position = limited(space_global(&self->near.space, feet), KARST_COORDINATE_LIMIT),
        .velocity = limited(last->velocity, KARST_REACH_LIMIT),
        .ground_normal = last->flags & FOOTING_FLAGS ? last->ground_normal : vec_splat(0),
        .stepped = last->stepped,
        .immersion = last->immersion,
        .flags = last->flags};
}

static void take_off(mover *self, const karst_intent *intent) {
    pose *now = &self->now;
    if (!(now->flags & KARST_CHARACTER_GROUNDED)) {
        return;
    }
    const double jump = intent->jump ? sqrt(2 * self->desc->gravity * self->desc->jump_height) : 0;
    now->velocity.y = intent->gait == KARST_GAIT_FLY ? 0 : greater(now->velocity.y, jump);
    if (now->velocity.y > 0 || !has_weight(self)) {
        now->flags &= ~(uint32_t)FOOTING_FLAGS;
    }
}

// Chooses the next slice of the time that is left, and lists the terrain that it is likely to need.
static double prepare_slice(mover *self, double left) {
    const karst_character_desc *desc = self->desc;
    const bool walks = self->now.flags & KARST_CHARACTER_GROUNDED;
    const double acceleration =
        greater(desc->acceleration, walks ? 0 : desc->air_acceleration + desc->gravity);
    const double gain = acceleration * lesser(left, LONGEST_SLICE) / 2;
    const double speed = vec_length(self->now.velocity) + gain;
    const double slices = greater(left * (1 / LONGEST_SLICE),
                                  left * speed * (walks ? 1 / LONGEST_STRIDE : 1 / LONGEST_FLIGHT));
    const double seconds = slices > 1 ? left / (floor_i32(slices) + 1) : left;

    vec reach = vec_scale(vec_add(vec_abs(self->now.velocity), vec_splat(gain)), seconds);
    if (walks) {
        reach.y = speed * seconds * desc->slope_limit + 2 * FOOTING_DEPTH;
    }
    look_around(self, reach);
    return seconds;
}

static void move(mover *self, const karst_intent *intent, double seconds) {
    if (intent->gait == KARST_GAIT_FLY) {
        karst_mover_fly(self, intent->velocity, seconds);
        return;
    }
    if (!(self->now.flags & KARST_CHARACTER_GROUNDED)) {
        seconds = karst_mover_swim(self, intent, seconds)
                      ? 0
                      : karst_mover_fall(self, vec_level(intent->velocity), seconds);
    }
    if (seconds > 0) {
        const double wading_pace = 1 + (self->desc->swim_pace - 1) * self->now.immersion;
        karst_mover_walk(self, vec_scale(vec_level(intent->velocity), wading_pace), seconds);
    }
}

karst_result karst_character_step(const karst_world *world, const karst_character_desc *desc,
                                  const karst_intent *intent, double seconds,
                                  karst_character *character, karst_error *error) {
    REQUIRE(world && desc && intent && character, error,
            "the world, the settings, the intent or the character is NULL");
    TRY(check_desc(desc, error));
    TRY(check_step(intent, seconds, character, error));
    mover self;
    begin(&self, world, desc, character);
    pose known = self.now;
    double left = lesser(seconds, LONGEST_STEP);
    for (bool is_first = true; left > 0 && !self.met_unknown; is_first = false) {
        take_off(&self, intent);
        const double slice = prepare_slice(&self, left);
        const bool is_free = !is_first || karst_mover_free(&self);
        if (is_free) {
            move(&self, intent, slice);
        }
        self.now.immersion = karst_mover_immersion(&self, vec_splat(0));
        left = is_free ? left - slice : 0;
        if (!self.met_unknown) {
            known = self.now;
        }
    }
    const bool is_afloat = known.immersion > 0 && !(known.flags & KARST_CHARACTER_GROUNDED);
    known.flags |= is_afloat && intent->gait != KARST_GAIT_FLY ? KARST_CHARACTER_SWIMMING : 0;
    finish(&self, &known, character);
    return self.met_unknown ? KARST_NOT_READY : KARST_OK;
}

karst_result karst_character_place(const karst_world *world, const karst_character_desc *desc,
                                   karst_vec3 from, double depth, karst_character *character,
                                   karst_error *error) {
    REQUIRE(world && desc && character, error, "the world, the settings or the character is NULL");
    TRY(check_desc(desc, error));
    TRY(check_position(from, "the place to start from", error));
    TRY(check_amount(depth, 0, KARST_REACH_LIMIT, "the depth", error));
    mover self;
    begin(&self, world, desc, &(karst_character){.position = from});
    const karst_result result = karst_mover_set_down(&self, depth);
    if (result == KARST_HIT) {
        self.now.immersion = karst_mover_immersion(&self, vec_splat(0));
        finish(&self, &self.now, character);
    }
    return result;
}
