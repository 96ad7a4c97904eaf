// Seeded regions, and the samples in them.
#ifndef TERRAIN_REGIONS_H
#define TERRAIN_REGIONS_H

#include "support/test.h"

#define ONE_OF(state, array) (array)[random_between((state), 0, COUNT_OF(array) - 1)]

static inline float random_float(uint64_t *state, float low, float high) {
    return low + (high - low) * (float)random_between(state, 0, 1000) / 1000;
}

static inline int32_t random_coordinate(uint64_t *state) {
    static const int32_t places[] = {0, 0, 5000000, -KARST_COORDINATE_LIMIT,
                                     KARST_COORDINATE_LIMIT};
    const int32_t place = ONE_OF(state, places);
    return place + random_between(state, -100, 100);
}

// Each axis in turn is long enough to cross the kernels' tiles; the others are short, for speed.
static inline karst_region random_region(uint64_t *state, int32_t round) {
    static const int32_t steps[] = {1, 1, 1, 1, 2, 3, 16, 1000003};
    static const int32_t lengths[] = {19, 32, 49, 63, 64, 65, 67, 68, 128, 141};
    karst_region region = {.step = ONE_OF(state, steps)};
    int32_t *origin[] = {&region.origin.x, &region.origin.y, &region.origin.z};
    int32_t *size[] = {&region.size.x, &region.size.y, &region.size.z};
    for (int axis = 0; axis < 3; axis++) {
        *origin[axis] = random_coordinate(state);
        *size[axis] = axis == round % 3 ? ONE_OF(state, lengths) : random_between(state, 1, 7);
    }
    return region;
}

static inline size_t sample_count(const karst_region *region) {
    return (size_t)region->size.x * (size_t)region->size.y * (size_t)region->size.z;
}

static inline karst_int3 sample_voxel(const karst_region *region, size_t index) {
    const int32_t i = (int32_t)index, row = i / region->size.x;
    return (karst_int3){region->origin.x + i % region->size.x * region->step,
                        region->origin.y + row / region->size.z * region->step,
                        region->origin.z + row % region->size.z * region->step};
}

// FNV-1a, continued from `hash`.
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    }
    return hash;
}

#endif
