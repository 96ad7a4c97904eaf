#include "terrain/hills.h"

static const karst_terrain_desc defaults = {
    .base_height = 24,
    .amplitude = 40,
    .frequency = 0.0075F,
    .octaves = 5,
};

karst_terrain_desc karst_hills_defaults(void) {
    return defaults;
}

static void shape_hills(const karst_terrain_desc *desc, const flat_grid *grid, karst_simd simd,
                        surface *ground) {
    PICK_KERNEL(hills_surface, simd)(desc, grid, ground);
}

static karst_result fill_hills(void *context, const karst_fill *fill, karst_error *error) {
    return karst_terrain_fill(context, shape_hills, fill, error);
}

static karst_result bound_hills(void *context, const karst_region *region, karst_simd simd,
                                karst_span *span, karst_error *error) {
    return karst_terrain_bound(context, shape_hills, region, simd, span, error);
}

karst_generator karst_generator_hills(const karst_terrain_desc *desc) {
    return (karst_generator){
        .fill = fill_hills,
        .bound = bound_hills,
        .check = karst_terrain_check,
        .context = (void *)(desc ? desc : &defaults), // Never written through.
        .context_size = sizeof *desc,
    };
}
