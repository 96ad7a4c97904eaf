#include "karst/block_mesh.h"

// 1 - cos(t * pi / 2), with t falling from 1 by a fifth for each step of occlusion. Tables keep
// the results the same whatever the maths library.
static const float openness[4] = {1.0F, 0.690983F, 0.412215F, 0.190983F};

// Each level is three quarters of the one above.
static const float sunlight[KARST_FULL_SUN + 1] = {
    0.013363F, 0.017818F, 0.023757F, 0.031676F, 0.042235F, 0.056314F, 0.075085F, 0.100113F,
    0.133484F, 0.177979F, 0.237305F, 0.316406F, 0.421875F, 0.5625F,   0.75F,     1.0F,
};

float karst_corner_brightness(uint32_t occlusion, uint32_t sun, float occlusion_strength) {
    // Written so that NaN counts as 0.
    const float strength = occlusion_strength > 1   ? 1
                           : occlusion_strength > 0 ? occlusion_strength
                                                    : 0;
    const float shadow = 1 - openness[occlusion < 3 ? occlusion : 3];
    return (1 - strength * shadow) * sunlight[sun < KARST_FULL_SUN ? sun : KARST_FULL_SUN];
}
