// What the ground is made of, by height, depth and slope.
#include "base/coordinates.h"
#include "terrain/terrain.h"

// Noise that moves every border between bands, so that none follows a contour line.
static void fill_wobble(uint32_t seed, const flat_grid *patch, float *wobble) {
    const karst_noise noise = {
        .seed = ~seed, .octaves = 2, .frequency = 0.06F, .lacunarity = 4, .gain = 0.5F};
    octave_set octaves;
    karst_terrain_octaves(&octaves, &noise, patch->step);
    flat_grid whole_rows = *patch;
    whole_rows.width = PATCH_WIDTH;
    KERNEL(noise_2d)(&octaves, &whole_rows, wobble, PATCH_WIDTH);
}

void KERNEL(band_patch)(const karst_terrain_desc *desc, const flat_grid *patch,
                        const surface *restrict ground, strata *restrict columns) {
    _Alignas(64) float wobbles[PATCH_COLUMNS];
    fill_wobble(desc->seed, patch, wobbles);

    // The constant terms keep nearly flat terrain green.
    const float sand_line = desc->base_height - (0.25F * desc->amplitude + 2);
    const float snow_line = desc->base_height + (0.4F * desc->amplitude + 4);
    const float sand_sway = 0.06F * desc->amplitude, snow_sway = 0.15F * desc->amplitude;
    const float per_voxel = 0.5F / (float)patch->step;

    for (int32_t z = 0; z < patch->depth; z++) {
        const float *north = ground->heights[z], *middle = ground->heights[z + 1];
        const float *south = ground->heights[z + 2];
        for (int32_t x = 0; x < PATCH_WIDTH; x++) {
            const int32_t column = z * PATCH_WIDTH + x;
            const float height = middle[x + 1], wobble = wobbles[column];
            const float slope_x = (middle[x + 2] - middle[x]) * per_voxel;
            const float slope_z = (south[x + 1] - north[x + 1]) * per_voxel;
            const bool is_cliff = slope_x * slope_x + slope_z * slope_z > 1.1F + wobble;
            const bool is_low = height < sand_line + sand_sway * wobble;
            const bool is_high = height > snow_line + snow_sway * wobble;

            const int32_t soil = is_low ? KARST_SAND : is_high ? KARST_STONE : KARST_DIRT;
            const int32_t cover = is_low ? KARST_SAND : is_high ? KARST_SNOW : KARST_GRASS;
            columns->top[column] = top_of(height);
            columns->depth[column] = (uint8_t)(int32_t)(4.5F + 2 * wobble);
            columns->cover[column] = (karst_block)(is_cliff ? KARST_STONE : cover);
            columns->soil[column] = (karst_block)(is_cliff ? KARST_STONE : soil);
        }
    }
}
