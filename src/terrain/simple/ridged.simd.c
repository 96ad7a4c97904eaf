// Mountains: noise folded into crests. Summits stand where two broad systems of them cross. Each
// finer octave counts for more where those before it are high, which leaves valleys smooth and
// summits jagged (Musgrave's multifractal).
#include "base/coordinates.h"
#include "base/simd/narrowing.h"
#include "terrain/simple/stages.h"

// Crests closer than this many voxels would only alias.
enum { FINEST_CREST = 5 };

static const float LACUNARITY = 2.1F, GAIN = 0.47F;

// The noise at which a ridge has its mean height.
static const float MEAN_RIDGE_NOISE = 0.23F;

// The layers of noise, in the order in which they shape the relief. Spurs repeat for each octave.
enum { RIDGES, CROSSING_RIDGES, MASSIFS, SPURS };

typedef struct sculpture {
    const karst_terrain_desc *desc;
    const flat_grid *grid;
    int32_t finest;
    surface *relief;
    surface noise;
} sculpture;

// 1 where the noise is 0, falling to either side. The crest is blunted over about a voxel, or a
// mesh would turn it into a saw.
ALWAYS_INLINE vf32 fold(vf32 noise, float frequency) {
    return 1 - sqrt_f32(noise * noise + frequency * frequency);
}

ALWAYS_INLINE vf32 ridge(vf32 noise, float frequency) {
    const vf32 crest = confine_f32(fold(1.3F * noise, frequency), 0, 1);
    return crest * crest;
}

ALWAYS_INLINE vf32 reshape(int32_t layer, vf32 relief, vf32 noise, float frequency, float weight) {
    switch (layer) {
    case RIDGES: return ridge(noise, frequency);
    case CROSSING_RIDGES: return (relief + 0.06F) * (0.42F + 0.37F * ridge(noise, frequency));
    case MASSIFS: return relief * (0.95F + 0.3F * noise);
    default:
        return relief +
               (fold(noise, frequency) - 0.74F) * (weight * confine_f32(relief, 0.04F, 0.6F));
    }
}

ALWAYS_INLINE void add_layer(sculpture *work, int32_t layer, int32_t octaves, float frequency,
                             float weight) {
    const flat_grid *grid = work->grid;
    const uint32_t seed = work->desc->seed + (uint32_t)layer * 0x9E3779B9U;
    const karst_noise noise = {seed, KARST_FRACTAL_FBM, octaves, frequency, 2.3F, 0.3F};
    octave_set set;
    karst_terrain_octaves(&set, &noise, max_i32(work->finest, FINEST_CREST));
    const bool is_level = is_too_fine(frequency, work->finest);
    const vf32 level = splat_f32(layer == MASSIFS ? 0 : MEAN_RIDGE_NOISE);
    if (!is_level) {
        KERNEL(noise_2d)(&set, grid, work->noise.heights[0], SURFACE_PITCH);
    }
    for (int32_t z = 0; z < grid->depth; z++) {
        for (int32_t x = 0; x < grid->width; x += LANES_32) {
            float *relief = &work->relief->heights[z][x];
            const vf32 value = is_level ? level : load_f32(&work->noise.heights[z][x]);
            store_f32(relief, reshape(layer, load_f32(relief), value, frequency, weight));
        }
    }
}

// From -0.25 to 1. The rare summits that would pass the limit are bent under it, not cut off.
ALWAYS_INLINE vf32 confine_relief(vf32 relief) {
    const vf32 kept = confine_f32(relief, 0, 1.125F), excess = confine_f32(kept - 0.875F, 0, 1);
    return 1.25F * (kept - 2 * (excess * excess)) - 0.25F;
}

void KERNEL(shape_ridged)(const karst_terrain_desc *desc, const flat_grid *grid, int32_t finest,
                          surface *ground) {
    sculpture work = {.desc = desc, .grid = grid, .finest = finest, .relief = ground};
    add_layer(&work, RIDGES, min_i32(desc->octaves, 3), 0.85F * desc->frequency, 0);
    add_layer(&work, CROSSING_RIDGES, min_i32(desc->octaves, 2), desc->frequency, 0);
    add_layer(&work, MASSIFS, 1, 0.4F * desc->frequency, 0);

    const float closest = (float)max_i32(finest, FINEST_CREST);
    float frequency = desc->frequency * LACUNARITY, weight = 0.75F;
    for (int32_t octave = 1; octave < desc->octaves && frequency * closest <= 1; octave++) {
        add_layer(&work, SPURS + octave, 1, frequency, weight);
        frequency *= LACUNARITY;
        weight *= GAIN;
    }

    for (int32_t z = 0; z < grid->depth; z++) {
        for (int32_t x = 0; x < grid->width; x += LANES_32) {
            float *height = &ground->heights[z][x];
            store_f32(height,
                      desc->base_height + desc->amplitude * confine_relief(load_f32(height)));
        }
    }
}
