// Between sRGB bytes and linear light.
#ifndef KARST_VULKAN_COLOUR_H
#define KARST_VULKAN_COLOUR_H

#include "karst/base.h"

#include <math.h>

static inline float linear_from_srgb(uint8_t byte) {
    const float value = (float)byte / 255;
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static inline uint8_t srgb_from_linear(float linear) {
    const float value =
        linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
    return (uint8_t)(fminf(fmaxf(value, 0), 1) * 255 + 0.5f);
}

#endif
