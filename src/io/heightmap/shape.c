// A heightmap as terrain: its scale, its map and its surface.
#include "base/coordinates.h"
#include "base/result.h"
#include "io/heightmap/heightmap.h"

#include <math.h>
#include <stdlib.h>

#define USUAL_SLOPE 0.35F

enum {
    ROUGHNESS_ROWS = 256,
    SIDE_PER_RELIEF = 8,
    LEAST_RELIEF = 2,       // Voxels, like all that follow.
    HEIGHT_LIMIT = 1 << 16, // Below it, a float places the surface to 1/256 of a voxel.
    MARGIN = 2,             // Of samples over and under ground, from which its normals are taken.
    RELIEF_LIMIT = KARST_HEIGHT_LIMIT - 16,
};

static void sample_row(const karst_heightmap *map, const uint16_t *levels,
                       const karst_region *region, float *restrict heights) {
    const int32_t start = region->origin.x, count = region->size.x;
    if (region->step == 1 && start >= 0 && start <= map->width - count) {
        for (int32_t i = 0; i < count; i++) {
            heights[i] = height_of(map, levels[start + i]);
        }
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        heights[i] = height_of(map, levels[clamped_index(start + i * region->step, map->width)]);
    }
}

static karst_result sample_surface(void *context, const karst_region *region, karst_simd simd,
                                   float *heights, karst_error *error) {
    (void)simd;
    const karst_heightmap *map = context;
    REQUIRE(map, error, "the generator's heightmap is NULL");
    for (int64_t k = 0; k < region->size.z; k++) {
        const int64_t z = clamped_index(region->origin.z + k * region->step, map->depth);
        sample_row(map, map->levels + z * map->width, region, heights + k * region->size.x);
    }
    return KARST_OK;
}

// The mean difference between the values of neighbouring pixels, over some of the rows.
static float roughness_of(const karst_heightmap *map) {
    uint64_t sum = 0, count = 0;
    for (int32_t z = 0; z + 1 < map->depth; z += 1 + map->depth / ROUGHNESS_ROWS) {
        const uint16_t *row = map->levels + (size_t)z * (size_t)map->width;
        for (int32_t x = 0; x + 1 < map->width; x++, count += 2) {
            sum += (uint32_t)(abs(row[x + 1] - row[x]) + abs(row[x + map->width] - row[x]));
        }
    }
    return count ? (float)sum / (float)count : 0;
}

static float default_scale(const karst_heightmap *map) {
    const float relief =
        fmaxf(LEAST_RELIEF, (float)max_i32(map->width, map->depth) / SIDE_PER_RELIEF);
    const float highest = fmaxf(1, (float)map->info.highest);
    const float range = (float)(map->info.highest - map->info.lowest);
    const float full = relief / (range > 0 ? range : highest);
    // At that, rough country would be all cliffs.
    const float slope = fminf(fmaxf(full * roughness_of(map), USUAL_SLOPE), 2 * USUAL_SLOPE);
    return fminf(full * (USUAL_SLOPE / slope), (HEIGHT_LIMIT - 1) / highest);
}

// `low` and `high` are the surface's extremes.
static karst_box map_around(const karst_heightmap *map, float low, float high, bool is_ground,
                            bool is_scale_given) {
    const int32_t top = is_ground ? (int32_t)ceilf(high) + MARGIN : (int32_t)floorf(high + 0.5F);
    const int32_t under = (int32_t)low - MARGIN;
    int32_t bottom = is_scale_given ? 0 : clamp_i32(0, under - (int32_t)(high - low), under);
    bottom = max_i32(bottom, top - KARST_HEIGHT_LIMIT);
    return (karst_box){{0, bottom, 0}, {map->width, max_i32(top, bottom + 1), map->depth}};
}

karst_result karst_heightmap_shape(karst_heightmap *map, float scale, uint32_t layer,
                                   karst_error *error) {
    karst_heightmap_info *info = &map->info;
    info->scale = scale > 0 ? scale : default_scale(map);
    const float low = (float)info->lowest * info->scale, high = (float)info->highest * info->scale;
    if (high > HEIGHT_LIMIT || high - low > RELIEF_LIMIT) {
        return FAIL(
            error, KARST_ERROR_LIMIT,
            "a scale of %g gives heights from %g to %g, but they may span at most %d voxels "
            "and reach %d",
            info->scale, low, high, RELIEF_LIMIT, HEIGHT_LIMIT);
    }
    info->map = map_around(map, low, high, layer == KARST_LAYER_GROUND, scale > 0);
    map->terrain = karst_hills_defaults();
    map->terrain.layer = layer;
    // Sand takes about the lowest twentieth of the relief, and snow the highest fifth.
    map->terrain.amplitude = 0.9F * (high - low);
    map->terrain.base_height = low + 0.3F * (high - low);
    map->terrain.surface = karst_heightmap_surface(map);
    return KARST_OK;
}

karst_terrain_hook karst_heightmap_surface(karst_heightmap *map) {
    return (karst_terrain_hook){sample_surface, map};
}

karst_generator karst_generator_heightmap(const karst_heightmap *heightmap) {
    // With no heightmap, a generator that says so once it is used.
    static const karst_terrain_desc missing = {
        .frequency = 1, .octaves = 1, .surface.sample = sample_surface};
    return karst_generator_hills(heightmap ? &heightmap->terrain : &missing);
}
