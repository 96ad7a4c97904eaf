// The simple generators: their defaults, and the stages that each is made of.
#include "terrain/simple/stages.h"

void karst_terrain_octaves(octave_set *octaves, const karst_noise *noise, int32_t finest) {
    karst_octaves_plan(octaves, noise, 2);
    while (finest > 1 && octaves->count > 1 &&
           octaves->rates[octaves->count - 1] > (uint64_t)(PHASE_CELL / finest)) {
        octaves->count--;
    }
}

#define SHARED_DEFAULTS .base_height = 24, .layer = KARST_LAYER_BLOCKS, .carve_depth = 40

static const karst_terrain_desc hills_defaults = {SHARED_DEFAULTS, .amplitude = 40,
                                                  .frequency = 0.0075F, .octaves = 5};
static const karst_terrain_desc ridged_defaults = {SHARED_DEFAULTS, .amplitude = 39,
                                                   .frequency = 0.01F, .octaves = 10};

static landform hills(karst_simd simd) {
    return (landform){.shape = PICK_KERNEL(shape_hills, simd),
                      .band = PICK_KERNEL(band_columns, simd)};
}

static landform ridged(karst_simd simd) {
    return (landform){.shape = PICK_KERNEL(shape_ridged, simd), .band = hills(simd).band};
}

static landform caves(karst_simd simd) {
    return (landform){.shape = hills(simd).shape,
                      .band = hills(simd).band,
                      .carve = PICK_KERNEL(carve_caves, simd)};
}

// The context is only the settings, so each landform needs callbacks of its own.
#define DEFINE_GENERATOR(name, defaults)                                                           \
    static karst_result fill_##name(void *context, const karst_fill *fill, karst_error *error) {   \
        return karst_terrain_fill(context, name(fill ? fill->simd : KARST_SIMD_BEST), NULL, fill,  \
                                  error);                                                          \
    }                                                                                              \
    static karst_result bound_##name(void *context, const karst_region *region, karst_simd simd,   \
                                     karst_span *span, karst_error *error) {                       \
        return karst_terrain_bound(context, name(simd), NULL, region, simd, span, error);          \
    }                                                                                              \
    karst_terrain_desc karst_##name##_defaults(void) {                                             \
        return defaults;                                                                           \
    }                                                                                              \
    karst_generator karst_generator_##name(const karst_terrain_desc *desc) {                       \
        desc = desc ? desc : &(defaults);                                                          \
        return (karst_generator){.fill = fill_##name,                                              \
                                 .bound = bound_##name,                                            \
                                 .check = karst_terrain_check,                                     \
                                 .layers = desc->layer,                                            \
                                 .fills_tops = 1,                                                  \
                                 .context = (void *)desc, /* Never written through. */             \
                                 .context_size = sizeof *desc};                                    \
    }

DEFINE_GENERATOR(hills, hills_defaults)
DEFINE_GENERATOR(ridged, ridged_defaults)
DEFINE_GENERATOR(caves, hills_defaults)
