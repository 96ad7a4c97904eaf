// Rolling hills: fBm bent into wide valleys and taller, rounded summits.
#include "base/simd/floats.h"
#include "terrain/simple/stages.h"

// How much the mean of the relief rises with the square of an octave's scale.
static const float LIFT_PER_SCALE = 0.029F;

// Rises from -0.58 to 1 as the noise does from -1 to 1, with a mean near 0. Its bend lifts the
// mean, so `lift` stands in for the octaves that are left out.
ALWAYS_INLINE vf32 relief(vf32 noise, float lift) {
    const vf32 spread = noise * (1.5F - 0.5F * (noise * noise));
    return spread * (0.79F + 0.24F * spread) - (0.03F - lift);
}

void KERNEL(shape_hills)(const karst_terrain_desc *desc, const flat_grid *grid, int32_t finest,
                         surface *ground) {
    const karst_noise noise = {.seed = desc->seed,
                               .octaves = desc->octaves,
                               .frequency = desc->frequency,
                               .lacunarity = 2,
                               .gain = 0.43F};
    octave_set octaves;
    karst_terrain_octaves(&octaves, &noise, finest);
    if (is_too_fine(desc->frequency, finest)) {
        octaves.count = 0;
        *ground = (surface){0};
    } else {
        KERNEL(noise_2d)(&octaves, grid, ground->heights[0], SURFACE_PITCH);
    }
    float lift = 0;
    for (int32_t octave = octaves.count; octave < desc->octaves; octave++) {
        lift += LIFT_PER_SCALE * (octaves.scales[octave] * octaves.scales[octave]);
    }

    const float base_height = desc->base_height, amplitude = desc->amplitude;
    const int32_t width = grid->width, depth = grid->depth;
    for (int32_t z = 0; z < depth; z++) {
        for (int32_t x = 0; x < width; x += LANES_32) {
            float *heights = &ground->heights[z][x];
            store_f32(heights,
                      base_height + amplitude * relief(load_first_f32(heights, width - x), lift));
        }
    }
}
