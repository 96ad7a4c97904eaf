// Surface heights and caves from the user's hooks.
#include "base/callback.h"
#include "terrain/patches/patch.h"

#include <math.h>

karst_result karst_terrain_ask_carving(const karst_terrain_desc *desc, carving_stage *carve,
                                       const karst_region *sheet, karst_simd simd, float *distances,
                                       karst_error *error) {
    const karst_terrain_hook *hook = &desc->carving;
    if (hook->sample) {
        TRY_CALLBACK("the carving hook", sheet, error, hook->sample, hook->context, sheet, simd,
                     distances);
    } else {
        carve(desc->seed, sheet, distances);
    }
    return KARST_OK;
}

static bool fits_32_bits(int64_t first, int32_t count, int32_t step) {
    return first >= INT32_MIN && first + (int64_t)(count - 1) * step <= INT32_MAX;
}

karst_result karst_terrain_ask_surface(const karst_terrain_hook *hook, const flat_grid *grid,
                                       karst_simd simd, surface *ground, karst_error *error) {
    const int32_t width = grid->width, depth = grid->depth, step = grid->step;
    REQUIRE(fits_32_bits(grid->x, width, step) && fits_32_bits(grid->z, depth, step), error,
            "a step of %d takes the surface hook's columns outside 32 bits", step);
    const karst_region region = {{(int32_t)grid->x, 0, (int32_t)grid->z}, {width, 1, depth}, step};
    float heights[SURFACE_WIDTH * SURFACE_DEPTH] = {0};
    TRY_CALLBACK("the surface hook", &region, error, hook->sample, hook->context, &region, simd,
                 heights);

    for (int32_t z = 0; z < depth; z++) {
        for (int32_t x = 0; x < width; x++) {
            const float height = heights[z * width + x];
            if (!(fabsf(height) <= KARST_SURFACE_LIMIT)) {
                return FAIL(error, KARST_ERROR_GENERATOR,
                            "the surface's height must be %d to %d, not %g at x = %d, z = %d",
                            -KARST_SURFACE_LIMIT, KARST_SURFACE_LIMIT, height,
                            (int32_t)(grid->x + (int64_t)x * step),
                            (int32_t)(grid->z + (int64_t)z * step));
            }
            ground->heights[z][x] = height;
        }
    }
    return KARST_OK;
}
