// How occlusion and levels of light become brightness, for blocks and ground alike.
#include "karst/shading.h"

// 1 - cos(t * pi / 2), with t falling from 1 by a fifth for each step of occlusion. Tables keep
// the results the same whatever the maths library.
static const float full_openness[4] = {1.0F, 0.690983F, 0.412215F, 0.190983F};

// Each level is three quarters of the one above.
static const float sunlight[KARST_FULL_SUN + 1] = {
    0.013363F, 0.017818F, 0.023757F, 0.031676F, 0.042235F, 0.056314F, 0.075085F, 0.100113F,
    0.133484F, 0.177979F, 0.237305F, 0.316406F, 0.421875F, 0.5625F,   0.75F,     1.0F,
};

// Written so that NaN counts as 0.
static float from_zero_to(float most, float value) {
    return value > most ? most : value > 0 ? value : 0;
}

// Exact at both ends.
static float blend(float from, float to, float share) {
    return from * (1 - share) + to * share;
}

static float sunlight_at(float level) {
    const uint32_t below = (uint32_t)from_zero_to(KARST_FULL_SUN - 1, level);
    return blend(sunlight[below], sunlight[below + 1], from_zero_to(1, level - (float)below));
}

float karst_openness(uint32_t occlusion, float strength) {
    return 1 - from_zero_to(1, strength) * (1 - full_openness[occlusion < 3 ? occlusion : 3]);
}

karst_brightness karst_shade(karst_light_sample light, float daylight, float openness) {
    const float day = blend(sunlight[0], sunlight_at(light.sun), from_zero_to(1, daylight));
    karst_brightness result;
    for (int colour = 0; colour < KARST_COLOUR_COUNT; colour++) {
        const float level = from_zero_to(1, light.lamps[colour] / KARST_FULL_SUN);
        result.colours[colour] = from_zero_to(1, openness) * (day + level * level * (1 - day));
    }
    return result;
}
