#include "twins/hills.h"

#include "twins/noise.h"

#include <math.h>

static float noise_at_step(const karst_noise *noise, double x, double z, int32_t step) {
    int32_t used = 1;
    while (used < noise->octaves &&
           (step == 1 || (double)twin_noise_rate(noise, used) * step <= 0x1p24)) {
        used++;
    }
    return twin_noise_2d(noise, used, x, z);
}

static float height_at(const karst_terrain_desc *desc, double x, double z, int32_t step) {
    const karst_noise noise = {desc->seed, KARST_FRACTAL_FBM, desc->octaves, desc->frequency, 2,
                               0.43F};
    const float value = noise_at_step(&noise, x, z, step);
    const float spread = value * (1.5F - 0.5F * (value * value));
    return desc->base_height + desc->amplitude * (spread * (0.79F + 0.24F * spread) - 0.03F);
}

static float slope_squared(const karst_terrain_desc *desc, double x, double z, int32_t step) {
    const float rise_x = height_at(desc, x + step, z, step) - height_at(desc, x - step, z, step);
    const float rise_z = height_at(desc, x, z + step, step) - height_at(desc, x, z - step, step);
    const float slope_x = rise_x * (0.5F / (float)step), slope_z = rise_z * (0.5F / (float)step);
    return slope_x * slope_x + slope_z * slope_z;
}

karst_block twin_hills_block(const karst_terrain_desc *desc, karst_int3 voxel, int32_t step) {
    const float height = height_at(desc, voxel.x, voxel.z, step);
    const int64_t depth = (int64_t)floorf(height + 0.5F) - voxel.y;
    if (depth <= 0) {
        return KARST_AIR;
    }
    const karst_noise borders = {~desc->seed, KARST_FRACTAL_FBM, 2, 0.06F, 4, 0.5F};
    const float wobble = noise_at_step(&borders, voxel.x, voxel.z, step);
    const bool is_exposed = depth <= step;
    if ((!is_exposed && depth > (int)(4.5F + 2 * wobble)) ||
        slope_squared(desc, voxel.x, voxel.z, step) > 1.1F + wobble) {
        return KARST_STONE;
    }
    const float base = desc->base_height, amplitude = desc->amplitude;
    if (height < base - (0.25F * amplitude + 2) + 0.06F * amplitude * wobble) {
        return KARST_SAND;
    }
    if (height > base + (0.4F * amplitude + 4) + 0.15F * amplitude * wobble) {
        return is_exposed ? KARST_SNOW : KARST_STONE;
    }
    return is_exposed ? KARST_GRASS : KARST_DIRT;
}
