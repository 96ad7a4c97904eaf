// Checking a look, and the light that it shines.
#ifndef KARST_VULKAN_LOOK_INTERNAL_H
#define KARST_VULKAN_LOOK_INTERNAL_H

#include "karst/vulkan/look.h"
#include "vulkan/camera.h"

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
} light_shares;

karst_result karst_look_check(const karst_look *look, karst_error *error);

// The look must have passed the check.
outdoor_light karst_outdoor_light_of(const karst_look *look);
light_shares karst_light_shares_of(const karst_look *look, float sun);

#endif
