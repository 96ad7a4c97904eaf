// What every mesher asks of the light, the level and the side that it is given.
#ifndef KARST_MESH_INPUT_H
#define KARST_MESH_INPUT_H

#include "base/result.h"
#include "karst/blocks.h"
#include "karst/light.h"

static inline karst_result check_light(karst_light light, karst_error *error) {
    REQUIRE(light.sun || light.uniform_sun <= KARST_FULL_SUN, error,
            "sunlight runs from 0 to %d, not to %u", KARST_FULL_SUN, light.uniform_sun);
    return KARST_OK;
}

static inline karst_result check_level(int32_t level, karst_error *error) {
    REQUIRE(level >= 0 && level <= KARST_LEVEL_LIMIT, error,
            "the level of detail must be 0 to %d, not %d", KARST_LEVEL_LIMIT, level);
    return KARST_OK;
}

// Of the chunk that a seam belongs to.
static inline karst_result check_seam_place(int32_t level, int32_t side, karst_error *error) {
    TRY(check_level(level, error));
    REQUIRE(level > 0, error, "a chunk of level 0 is never split, and has no seams");
    REQUIRE(side >= 0 && side < KARST_SIDE_COUNT, error, "the side must be 0 to %d, not %d",
            KARST_SIDE_COUNT - 1, side);
    return KARST_OK;
}

// Whether a seam has such a slab.
static inline bool is_seam_slab(int32_t side, int32_t which) {
    return side >= 0 && side < KARST_SIDE_COUNT && which >= 0 && which < KARST_SEAM_LEVELS;
}

#endif
