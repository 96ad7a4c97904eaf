// The sun, the moon and the sky through the day.
#include "base/memory.h"
#include "vulkan/look/look.h"

// The sun's path leans this far towards +Z, in radians, so that at noon no wall is like another.
static const double LEAN = 0.48;

typedef struct phase {
    float sun_height; // The sine of its elevation.
    float daylight;
    vec3 sun, sky, horizon, zenith;
} phase;

// The moon takes over in the third, where neither gives any light, so that nothing jumps.
enum { HANDOVER = 2 };

// clang-format off
static const phase phases[] = {
    {-1.00f, 0.11f, {0.34f, 0.42f, 0.76f}, {0.20f, 0.26f, 0.74f}, {0.012f, 0.020f, 0.048f}, {0.002f, 0.004f, 0.016f}},
    {-0.32f, 0.11f, {0.34f, 0.42f, 0.76f}, {0.20f, 0.26f, 0.74f}, {0.012f, 0.020f, 0.048f}, {0.002f, 0.004f, 0.016f}},
    {-0.14f, 0.17f, {0.00f, 0.00f, 0.00f}, {0.42f, 0.46f, 0.85f}, {0.090f, 0.070f, 0.140f}, {0.007f, 0.014f, 0.060f}},
    {-0.07f, 0.30f, {0.46f, 0.11f, 0.04f}, {0.46f, 0.47f, 0.80f}, {0.480f, 0.170f, 0.130f}, {0.018f, 0.036f, 0.130f}},
    { 0.00f, 0.46f, {1.50f, 0.42f, 0.12f}, {0.50f, 0.48f, 0.76f}, {0.950f, 0.360f, 0.150f}, {0.040f, 0.080f, 0.250f}},
    { 0.14f, 0.76f, {1.80f, 1.04f, 0.44f}, {0.42f, 0.46f, 0.66f}, {0.950f, 0.660f, 0.420f}, {0.040f, 0.180f, 0.440f}},
    { 0.27f, 0.92f, {1.55f, 1.12f, 0.60f}, {0.38f, 0.45f, 0.60f}, {0.820f, 0.790f, 0.700f}, {0.036f, 0.210f, 0.550f}},
    { 0.45f, 1.00f, {1.16f, 0.96f, 0.64f}, {0.36f, 0.44f, 0.58f}, {0.590f, 0.740f, 0.900f}, {0.040f, 0.225f, 0.620f}},
    { 0.80f, 1.00f, {0.86f, 0.75f, 0.55f}, {0.36f, 0.44f, 0.58f}, {0.560f, 0.745f, 0.960f}, {0.040f, 0.225f, 0.650f}},
    { 0.90f, 1.00f, {0.77f, 0.68f, 0.51f}, {0.36f, 0.43f, 0.56f}, {0.560f, 0.745f, 0.960f}, {0.040f, 0.225f, 0.650f}},
};
// clang-format on

static void set_hour(karst_look *look, double hour) {
    const double turn = (fmod(hour, 24) - 6) * GLM_PI / 12;
    const karst_vec3 sun = {cos(turn), sin(turn) * cos(LEAN), sin(turn) * sin(LEAN)};
    size_t next = 1;
    while (next < COUNT_OF(phases) - 1 && phases[next].sun_height < sun.y) {
        next++;
    }
    phase lower = phases[next - 1], higher = phases[next];
    const float share = glm_percent(lower.sun_height, higher.sun_height, (float)sun.y);
    look->sun_direction = next > HANDOVER ? sun : (karst_vec3){-sun.x, -sun.y, -sun.z};
    look->daylight = glm_lerp(lower.daylight, higher.daylight, share);
    look->stars = glm_smoothstep(0.06f, 0.28f, (float)-sun.y);
    glm_vec3_lerpc(lower.sun, higher.sun, share, look->sun_colour);
    glm_vec3_lerpc(lower.sky, higher.sky, share, look->sky_colour);
    glm_vec3_lerpc(lower.horizon, higher.horizon, share, look->horizon_colour);
    glm_vec3_lerpc(lower.zenith, higher.zenith, share, look->zenith_colour);
}

karst_look karst_look_defaults(void) {
    karst_look look = {.lamp_strength = 1.8f,
                       .haze = 1,
                       .grain = 1,
                       .exposure = 1.15f,
                       .clouds = 0.42f,
                       .occlusion_strength = 0.75f,
                       .background = {0, 0, 0, 255}};
    set_hour(&look, KARST_DEFAULT_HOUR);
    return look;
}

karst_result karst_look_set_hour(karst_look *look, double hour, karst_error *error) {
    REQUIRE(look, error, "the look is NULL");
    REQUIRE(isfinite(hour), error, "the hour must be finite, not %g", hour);
    set_hour(look, hour);
    return KARST_OK;
}
