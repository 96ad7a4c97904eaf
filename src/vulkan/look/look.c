// The light of a look, as shaders/light.glsl computes it.
#include "vulkan/look/look.h"

#include "base/memory.h"

enum {
    COLOUR_LIMIT = 16,
    KNOWN_FLAGS = KARST_LOOK_PLAIN_BACKGROUND | KARST_LOOK_NO_CULLING | KARST_LOOK_WIREFRAME |
                  KARST_LOOK_LINEAR,
};

static bool lies_within(const float colour[KARST_COLOUR_COUNT], float limit) {
    bool is_within = true;
    for (int i = 0; i < KARST_COLOUR_COUNT; i++) {
        is_within &= colour[i] >= 0 && colour[i] <= limit;
    }
    return is_within;
}

karst_result karst_look_check(const karst_look *look, karst_error *error) {
    vec3 unused;
    REQUIRE(karst_direction_of(look->sun_direction, unused), error,
            "the sun's direction must be finite and not zero");
    REQUIRE(lies_within(look->sun_colour, COLOUR_LIMIT) &&
                lies_within(look->sky_colour, COLOUR_LIMIT) &&
                lies_within(look->horizon_colour, COLOUR_LIMIT) &&
                lies_within(look->zenith_colour, COLOUR_LIMIT),
            error, "the look's colours run from 0 to %d", COLOUR_LIMIT);
    REQUIRE(look->fog_distance >= 0, error, "the fog distance must be 0 or more, not %g",
            look->fog_distance);
    const struct {
        const char *name;
        float value, limit;
    } strengths[] = {
        {"daylight", look->daylight, 1},  {"lamp strength", look->lamp_strength, COLOUR_LIMIT},
        {"haze", look->haze, 16},         {"occlusion strength", look->occlusion_strength, 1},
        {"grain", look->grain, 2},        {"exposure", look->exposure, 16},
        {"cloud cover", look->clouds, 1}, {"brightness of stars", look->stars, 1},
    };
    for (size_t i = 0; i < COUNT_OF(strengths); i++) {
        REQUIRE(strengths[i].value >= 0 && strengths[i].value <= strengths[i].limit, error,
                "the %s runs from 0 to %g, not %g", strengths[i].name, strengths[i].limit,
                strengths[i].value);
    }
    REQUIRE(isfinite(look->seconds), error, "the look's seconds must be finite");
    REQUIRE(look->liquid < KARST_BLOCK_TYPE_LIMIT && look->liquid_depth >= 0, error,
            "the liquid must be a block, and its depth 0 or more");
    REQUIRE(look->quality >= KARST_QUALITY_AUTO && look->quality <= KARST_QUALITY_HIGH, error,
            "there is no quality %d", look->quality);
    REQUIRE(look->flags <= KNOWN_FLAGS, error, "the look has unknown flags");
    return KARST_OK;
}

outdoor_light karst_outdoor_light_of(const karst_look *look) {
    // What the land throws back of the light of sky and sun; it is warmer.
    static const vec3 BOUNCE = {0.5f, 0.48f, 0.44f};
    static const float SUN_BOUNCE = 0.34f;
    outdoor_light light = {0};
    karst_direction_of(look->sun_direction, light.sun_direction);
    float strongest = 0;
    for (int i = 0; i < KARST_COLOUR_COUNT; i++) {
        light.from_sun[i] = look->daylight * look->sun_colour[i];
        light.from_sky[i] = look->daylight * look->sky_colour[i];
        light.from_ground[i] =
            BOUNCE[i] *
            (light.from_sky[i] + SUN_BOUNCE * light.from_sun[i] * fmaxf(light.sun_direction[1], 0));
        strongest = fmaxf(strongest, look->sun_colour[i]);
    }
    light.sky_lean = 0.5f * fminf(2 * strongest, 1);
    return light;
}

static float brightness_at(float sun, float daylight) {
    return karst_shade((karst_light_sample){.sun = sun}, daylight, 1).colours[0];
}

light_shares karst_light_shares_of(const karst_look *look, float sun) {
    const float gloom = brightness_at(0, 1);
    return (light_shares){brightness_at(sun, 1) - gloom, gloom,
                          look->lamp_strength * (1 - brightness_at(sun, look->daylight)),
                          (1 - gloom) * glm_smoothstep(0, 11, sun)};
}

static void find_lamplight(karst_light_sample levels, vec3 lamps) {
    static const float SPILL = 0.035f;
    glm_vec3_divs(levels.lamps, KARST_FULL_SUN, lamps);
    glm_vec3_mul(lamps, lamps, lamps);
    const float sum = glm_vec3_hadd(lamps);
    for (int i = 0; i < KARST_COLOUR_COUNT; i++) {
        lamps[i] += SPILL * (sum - 3 * lamps[i]);
    }
}

karst_result karst_look_shade(const karst_look *look, karst_light_sample levels, karst_vec3 normal,
                              float light[KARST_COLOUR_COUNT], karst_error *error) {
    const karst_look settings = look ? *look : karst_look_defaults();
    TRY(karst_look_check(&settings, error));
    REQUIRE(light, error, "the place for the light is NULL");
    REQUIRE(levels.sun >= 0 && levels.sun <= KARST_FULL_SUN &&
                lies_within(levels.lamps, KARST_FULL_SUN),
            error, "levels of light run from 0 to %d", KARST_FULL_SUN);
    vec3 way;
    REQUIRE(karst_direction_of(normal, way), error, "the normal must be finite and not zero");

    outdoor_light day = karst_outdoor_light_of(&settings);
    const float facing = glm_vec3_dot(way, day.sun_direction);
    const float sky_share = glm_clamp_zo(0.48f + 0.46f * way[1] + day.sky_lean * facing);
    const float indoors = 0.78f + 0.14f * way[1] + 0.08f * way[1] * way[1] + 0.1f * way[0] * way[0];
    const light_shares shares = karst_light_shares_of(&settings, levels.sun);
    vec3 lamps;
    find_lamplight(levels, lamps);
    for (int i = 0; i < KARST_COLOUR_COUNT; i++) {
        const float outdoors = glm_lerp(day.from_ground[i], day.from_sky[i], sky_share) +
                               day.from_sun[i] * fmaxf(facing, 0);
        light[i] = outdoors * shares.outdoor + indoors * (shares.gloom + shares.lamps * lamps[i]);
    }
    return KARST_OK;
}

tone_curve karst_tone_curve_of(const karst_look *look) {
    return look->flags & KARST_LOOK_LINEAR ? (tone_curve){1, NO_KNEE}
                                           : (tone_curve){look->exposure, 0.6f};
}

static float rolled_off(float value, float knee) {
    const float over = fmaxf(value - knee, 0), room = 1 - knee;
    return fminf(value, knee) + over * room / (over + room);
}

karst_result karst_look_tone(const karst_look *look, float colour[KARST_COLOUR_COUNT],
                             karst_error *error) {
    const karst_look settings = look ? *look : karst_look_defaults();
    TRY(karst_look_check(&settings, error));
    REQUIRE(colour && isfinite(colour[0] + colour[1] + colour[2]), error,
            "the colour is NULL or not finite");
    const tone_curve curve = karst_tone_curve_of(&settings);
    glm_vec3_scale(colour, curve.exposure, colour);
    // Bright colours keep their hue, and dazzling ones turn white as each channel rolls off alone.
    const float peak = fmaxf(glm_vec3_max(colour), 1e-9f), over = fmaxf(peak - curve.knee, 0);
    const float scale = rolled_off(peak, curve.knee) / peak;
    for (int i = 0; i < KARST_COLOUR_COUNT; i++) {
        colour[i] = glm_lerp(rolled_off(colour[i], curve.knee), colour[i] * scale,
                             1 / (1 + 0.25f * over * over));
    }
    return KARST_OK;
}
