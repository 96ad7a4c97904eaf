// Checking a look, and the light that it shines.
#ifndef KARST_VULKAN_LOOK_INTERNAL_H
#define KARST_VULKAN_LOOK_INTERNAL_H

#include "karst/vulkan/look.h"
#include "vulkan/view/camera.h"

// Part of the block in shaders/view.glsl. The colours are linear, and scaled by the daylight.
typedef struct outdoor_light {
    vec3 sun_direction;
    float sky_lean; // The sky is this much brighter towards the sun, which tells walls apart.
    vec4 from_sun, from_sky, from_ground;
} outdoor_light;

// The parts of karst_shade at a level of sun, which the renderer lights differently.
typedef struct light_shares {
    float outdoor; // Of outdoor_light.
    float gloom;   // What is left in a cave at any hour.
    float lamps;   // What lamps add at their brightest.
    // Of the sun, where a shadow map shows that it shines. It outlasts `outdoor`, for spots of sun
    // under trees, and is 0 in a cave whatever the maps say.
    float sunlit;
} light_shares;

// Colours are scaled by the exposure. Up to the knee they then stay, and past it they roll off.
typedef struct tone_curve {
    float exposure, knee;
} tone_curve;

static const float NO_KNEE = 1e30f;

karst_result karst_look_check(const karst_look *look, karst_error *error);

// The look must have passed the check.
outdoor_light karst_outdoor_light_of(const karst_look *look);
light_shares karst_light_shares_of(const karst_look *look, float sun);
tone_curve karst_tone_curve_of(const karst_look *look);

#endif
