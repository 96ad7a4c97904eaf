// What the ground is made of, by height, depth and slope.
#include "base/coordinates.h"
#include "base/simd/narrowing.h"
#include "terrain/simple/stages.h"

enum { FINEST_WOBBLE = 4 };

// Noise that moves every border between bands, so that none follows a contour line. The taller the
// terrain, the broader it is.
static void fill_wobble(const karst_terrain_desc *desc, const flat_grid *grid, float *wobbles) {
    const karst_noise noise = {.seed = ~desc->seed,
                               .octaves = 6,
                               .frequency = 3 / (desc->amplitude + 24),
                               .lacunarity = 3,
                               .gain = 0.55F};
    octave_set octaves;
    karst_terrain_octaves(&octaves, &noise, FINEST_WOBBLE);
    KERNEL(noise_2d)(&octaves, grid, wobbles, (size_t)grid->width);
}

ALWAYS_INLINE vi32 band(int32_t cover, int32_t soil) {
    return splat_i32(cover | soil << 8);
}

void KERNEL(band_columns)(const karst_terrain_desc *desc, const flat_grid *grid, const strata *fine,
                          strata *columns) {
    _Alignas(64) float wobbles[PATCH_ROOM];
    fill_wobble(desc, grid, wobbles);

    // The constant terms keep nearly flat terrain green.
    const float sand_line = desc->base_height - (0.25F * desc->amplitude + 2);
    const float snow_line = desc->base_height + (0.5F * desc->amplitude + 4);
    const float sand_sway = 0.08F * desc->amplitude, snow_sway = 0.25F * desc->amplitude;
    const float per_alpine = 1 / (0.4F * desc->amplitude + 2);
    const float per_gain = 1.0F / KARST_DENSITY_PER_STEP;

    // On tall mountains snow lies deep and clings to steeper faces, or their caps would be a
    // speckle.
    const float cling = confine_f32(splat_f32((desc->amplitude - 128) / 512), 0, 1)[0];
    const int32_t under_snow = cling > 0 ? KARST_MATERIAL_SNOW : KARST_MATERIAL_ROCK;

    const int32_t first = desc->layer == KARST_LAYER_GROUND ? 0 : BLOCK_OF_MATERIAL;

    const int32_t count = grid->width * grid->depth;
    for (int32_t column = 0; column < count; column += LANES_32) {
        const vf32 height = load_f32(&fine->heights[column]);
        const vf32 wobble = load_first_f32(&wobbles[column], count - column);
        const vf32 level = load_f32(&fine->gains[column]) * per_gain; // The slope's cosine.
        const vf32 over_snow = (height - (snow_line + snow_sway * wobble)) * per_alpine;

        // Grass needs ever gentler ground toward the snow line, and snow less so above it.
        const vf32 for_grass = 0.88F + 0.2F * confine_f32(over_snow, -1, 0);
        const vf32 for_snow = 0.72F - 0.5F * confine_f32(over_snow, 0, 0.6F) -
                              cling * confine_f32(over_snow + 0.1F, 0, 0.17F);
        const vi32 is_high = over_snow > 0;
        const vf32 needed = select_f32(is_high, for_snow, for_grass);

        vi32 chosen = select_i32(is_high, band(KARST_MATERIAL_SNOW, under_snow),
                                 band(KARST_MATERIAL_GRASS, KARST_MATERIAL_DIRT));
        chosen = select_i32(height < sand_line + sand_sway * wobble,
                            band(KARST_MATERIAL_SAND, KARST_MATERIAL_SAND), chosen);
        chosen = select_i32(level < needed - 0.12F * wobble,
                            band(KARST_MATERIAL_ROCK, KARST_MATERIAL_ROCK), chosen);
        store_first_as_u8(&columns->cover[column], (chosen & 0xFF) + first, LANES_32);
        store_first_as_u8(&columns->soil[column], (chosen >> 8) + first, LANES_32);
        store_first_as_u8(&columns->depths[column], truncate_f32(4.5F + 1.4F * wobble), LANES_32);
    }
}
