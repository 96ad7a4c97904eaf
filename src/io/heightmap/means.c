// A heightmap from afar: pictures of its mean levels, each half as wide as the one before.
#include "base/coordinates.h"
#include "base/memory.h"
#include "io/heightmap/heightmap.h"

typedef struct picture {
    const uint16_t *levels;
    int32_t width, depth;
} picture;

// The picture whose pixels are 2^scale of the file's a side.
static picture picture_at(const karst_heightmap *map, int32_t scale) {
    return (picture){scale ? map->means[scale - 1] : map->levels, cells_across(map->width, scale),
                     cells_across(map->depth, scale)};
}

static const uint16_t *row_of(picture from, int64_t z) {
    return from.levels + (size_t)clamped_index(z, from.depth) * (size_t)from.width;
}

// Halves round up and down on alternate rows, or each picture would lie higher than the last.
static void halve(picture from, uint16_t *restrict to) {
    for (int32_t z = 0; z < from.depth; z += 2) {
        const uint16_t *near = row_of(from, z), *far = row_of(from, z + 1);
        const int32_t rounding = 1 + (z >> 1 & 1);
        for (int32_t x = 0; x + 1 < from.width; x += 2) {
            *to++ = (uint16_t)((near[x] + near[x + 1] + far[x] + far[x + 1] + rounding) >> 2);
        }
        if (from.width & 1) {
            *to++ = (uint16_t)((near[from.width - 1] + far[from.width - 1] + rounding - 1) >> 1);
        }
    }
}

static void average(void *context) {
    const karst_heightmap *map = context;
    for (int32_t i = 0; i < (int32_t)COUNT_OF(map->means); i++) {
        halve(picture_at(map, i), map->means[i]);
    }
}

// A coordinate, as the pixel whose centre is before it and the share of the way to the next.
typedef struct between_pixels {
    int64_t first;
    float share;
} between_pixels;

static between_pixels locate(int64_t coordinate, int32_t scale) {
    const int64_t halves = 2 * coordinate - (1 << scale);
    return (between_pixels){halves >> (scale + 1),
                            (float)(halves & ((2 << scale) - 1)) / (float)(2 << scale)};
}

static float blend(float a, float b, float share) {
    return a + (b - a) * share;
}

// Blends four pixels half a step wide, which is the exact mean when the step is a power of two and
// the columns are in line with it.
static karst_result sample_means(void *context, const karst_region *region, karst_simd simd,
                                 float *heights, karst_error *error) {
    (void)simd, (void)error;
    karst_heightmap *map = context;
    once_run(&map->averaged, average, map);
    const int32_t scale = clamp_i32(level_of_step(region->step) - 1, 0, COUNT_OF(map->means));
    const picture from = picture_at(map, scale);
    for (int64_t k = 0; k < region->size.z; k++) {
        const between_pixels z = locate(region->origin.z + k * region->step, scale);
        const uint16_t *near = row_of(from, z.first), *far = row_of(from, z.first + 1);
        for (int64_t i = 0; i < region->size.x; i++) {
            const between_pixels x = locate(region->origin.x + i * region->step, scale);
            const int32_t left = clamped_index(x.first, from.width);
            const int32_t right = clamped_index(x.first + 1, from.width);
            *heights++ = height_of(map, blend(blend(near[left], near[right], x.share),
                                              blend(far[left], far[right], x.share), z.share));
        }
    }
    return KARST_OK;
}

karst_result karst_heightmap_reserve_means(karst_heightmap *map, karst_error *error) {
    size_t starts[COUNT_OF(map->means) + 1] = {0};
    for (int32_t i = 0; i < (int32_t)COUNT_OF(map->means); i++) {
        const picture half = picture_at(map, i + 1);
        starts[i + 1] = starts[i] + (size_t)half.width * (size_t)half.depth;
    }
    uint16_t *all = memory_allocate(&map->allocator, starts[COUNT_OF(map->means)] * sizeof *all);
    if (!all) {
        return out_of_memory(error);
    }
    for (int32_t i = 0; i < (int32_t)COUNT_OF(map->means); i++) {
        map->means[i] = all + starts[i];
    }
    once_start(&map->averaged);
    map->terrain.mean_surface = (karst_terrain_hook){sample_means, map};
    return KARST_OK;
}
