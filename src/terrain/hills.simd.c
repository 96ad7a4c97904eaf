// Rolling hills: fBm bent into wide valleys and taller, rounded summits.
#include "base/simd/floats.h"
#include "terrain/terrain.h"

// Rises from -0.58 to 1 as the noise does from -1 to 1, with a mean near 0.
ALWAYS_INLINE vf32 relief(vf32 noise) {
    const vf32 spread = noise * (1.5F - 0.5F * (noise * noise));
    return spread * (0.79F + 0.24F * spread) - 0.03F;
}

void KERNEL(shape_hills)(const karst_terrain_desc *desc, const flat_grid *grid, surface *ground) {
    const karst_noise noise = {.seed = desc->seed,
                               .octaves = desc->octaves,
                               .frequency = desc->frequency,
                               .lacunarity = 2,
                               .gain = 0.43F};
    octave_set octaves;
    karst_terrain_octaves(&octaves, &noise, grid->step);
    KERNEL(noise_2d)(&octaves, grid, ground->heights[0], SURFACE_PITCH);

    const float base_height = desc->base_height, amplitude = desc->amplitude;
    const int32_t width = grid->width, depth = grid->depth;
    for (int32_t z = 0; z < depth; z++) {
        for (int32_t x = 0; x < width; x += LANES_32) {
            float *heights = &ground->heights[z][x];
            store_f32(heights,
                      base_height + amplitude * relief(load_first_f32(heights, width - x)));
        }
    }
}
