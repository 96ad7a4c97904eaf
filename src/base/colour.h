// Between sRGB bytes and linear light.
#ifndef KARST_BASE_COLOUR_H
#define KARST_BASE_COLOUR_H

#include "karst/base.h"

#include <math.h>

// `level` runs from 0 to 255, and may lie between two bytes.
static inline double linear_from_level(double level) {
    const double value = level / UINT8_MAX;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static inline float linear_from_srgb(uint8_t byte) {
    return (float)linear_from_level(byte);
}

static inline uint8_t srgb_from_linear(float linear) {
    const float value =
        linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
    return (uint8_t)(fminf(fmaxf(value, 0), 1) * 255 + 0.5f);
}

#endif
