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

karst_result karst_look_check(const karst_look *look, karst_error *error);

// The look must have passed the check.
outdoor_light karst_outdoor_light_of(const karst_look *look);

#endif
