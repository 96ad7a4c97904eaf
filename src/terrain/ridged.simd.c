// Mountains: octaves of noise folded into crests. Each counts for more where those before it are
// high, which leaves valleys smooth and summits jagged (Musgrave's multifractal).
#include "base/coordinates.h"
#include "base/simd/narrowing.h"
#include "terrain/terrain.h"

// Finer crests than this, in voxels, would only alias.
enum { FINEST_CREST = 5 };

static const float LACUNARITY = 2.1F, GAIN = 0.5F;

static void sample_noise(const karst_noise *noise, const flat_grid *grid, surface *values) {
    octave_set octaves;
    karst_terrain_octaves(&octaves, noise, max_i32(grid->step, FINEST_CREST));
    KERNEL(noise_2d)(&octaves, grid, values->heights[0], SURFACE_PITCH);
}

// 1 where the noise is 0, falling to either side. The crest is blunted over about a voxel, or a
// mesh would turn it into a saw.
ALWAYS_INLINE vf32 fold(vf32 noise, float frequency) {
    return 1 - sqrt_f32(noise * noise + frequency * frequency);
}

// The main ridges, whose height rises and falls with broader noise.
ALWAYS_INLINE vf32 range_at(vf32 massif, vf32 noise, float frequency) {
    const vf32 crest = greater_f32(fold(1.5F * noise, frequency), splat_f32(0));
    return crest * crest * (0.62F + 0.55F * massif) + 0.08F * (massif + 1);
}

ALWAYS_INLINE vf32 add_spurs(vf32 relief, vf32 noise, float frequency, float weight) {
    return relief +
           (fold(noise, frequency) - 0.72F) * (weight * confine_f32(relief + 0.06F, 0, 0.6F));
}

// Bends the highest summits under the amplitude, rather than cutting them off.
ALWAYS_INLINE vf32 limit(vf32 relief) {
    const vf32 low = confine_f32(relief, 0, 1.4F), excess = greater_f32(low - 0.6F, splat_f32(0));
    return 1.25F * (low - 0.625F * (excess * excess)) - 0.25F;
}

#define FOR_EACH_PLACE(i, grid)                                                                    \
    for (int32_t z = 0; z < (grid)->depth; z++)                                                    \
        for (int32_t i = 0; (i) < (grid)->width; (i) += LANES_32)

void KERNEL(shape_ridged)(const karst_terrain_desc *desc, const flat_grid *grid, surface *ground) {
    surface layer = {0};
    karst_noise noise = {desc->seed, KARST_FRACTAL_FBM, 2, 0.7F * desc->frequency, LACUNARITY,
                         GAIN};
    sample_noise(&noise, grid, ground);

    noise = (karst_noise){desc->seed + 0x9E3779B9U,
                          KARST_FRACTAL_FBM,
                          min_i32(desc->octaves, 3),
                          desc->frequency,
                          2.3F,
                          0.3F};
    sample_noise(&noise, grid, &layer);
    FOR_EACH_PLACE(x, grid) {
        float *relief = &ground->heights[z][x];
        store_f32(relief, range_at(load_first_f32(relief, grid->width - x),
                                   load_f32(&layer.heights[z][x]), noise.frequency));
    }

    const float finest = (float)max_i32(grid->step, FINEST_CREST);
    float weight = 0.9F;
    noise.octaves = 1;
    for (int32_t octave = 1; octave < desc->octaves && noise.frequency * LACUNARITY * finest <= 1;
         octave++) {
        noise.seed += 0x9E3779B9U;
        noise.frequency *= LACUNARITY;
        sample_noise(&noise, grid, &layer);
        FOR_EACH_PLACE(x, grid) {
            float *relief = &ground->heights[z][x];
            store_f32(relief, add_spurs(load_f32(relief), load_f32(&layer.heights[z][x]),
                                        noise.frequency, weight));
        }
        weight *= GAIN;
    }

    FOR_EACH_PLACE(x, grid) {
        float *height = &ground->heights[z][x];
        store_f32(height, desc->base_height + desc->amplitude * limit(load_f32(height)));
    }
}
