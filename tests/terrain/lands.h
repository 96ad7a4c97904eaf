// The biomes generator's land, without anything standing on it.
#ifndef TERRAIN_LANDS_H
#define TERRAIN_LANDS_H

#include "regions.h"

#include <math.h>

static inline karst_biomes_desc bare_land(uint32_t seed, uint32_t layer) {
    karst_biomes_desc desc = karst_biomes_defaults();
    desc.terrain.seed = seed;
    desc.terrain.layer = layer;
    desc.structures.count = 0;
    return desc;
}

// A square of columns about a place. Release it with free.
static inline karst_land *land_about(const karst_biomes_desc *desc, karst_xz middle, int32_t width,
                                     int32_t step) {
    const int32_t half = width / 2 * step;
    const karst_region region = {{middle.x - half, 0, middle.z - half}, {width, 1, width}, step};
    karst_land *land = test_memory(sample_count(&region) * sizeof *land);
    assert_ok(karst_land_grid(desc, &region, KARST_SIMD_BEST, land, NULL));
    return land;
}

static inline karst_land land_in(const karst_biomes_desc *desc, karst_int3 voxel, int32_t step) {
    karst_land land = {0};
    assert_ok(
        karst_land_at(desc, &(karst_xz){voxel.x, voxel.z}, 1, step, KARST_SIMD_BEST, &land, NULL));
    return land;
}

static inline int32_t first_air(const karst_land *land) {
    return (int32_t)floor((double)land->height + 0.5);
}

// One layer of a region, with blocks widened to 16 bits. Release it with free.
static inline uint16_t *layer_of(const karst_biomes_desc *desc, uint32_t layer, karst_region region,
                                 karst_simd simd) {
    const karst_generator generator = karst_generator_biomes(desc);
    const size_t count = sample_count(&region);
    uint16_t *voxels = test_memory(count * sizeof *voxels);
    if (layer == KARST_LAYER_GROUND) {
        assert_ok(karst_grid_fill(&(karst_grid){region, voxels}, &generator, simd, NULL));
        return voxels;
    }
    karst_block *blocks = test_memory(count);
    const karst_fill fill = {.region = region, .blocks = blocks, .simd = simd};
    assert_ok(generator.fill(generator.context, &fill, NULL));
    for (size_t i = 0; i < count; i++) {
        voxels[i] = blocks[i];
    }
    free(blocks);
    return voxels;
}

#endif
