// Scans of a chunk's ground, and what an iso level means.
#ifndef KARST_VOXEL_GROUND_H
#define KARST_VOXEL_GROUND_H

#include "base/dispatch.h"
#include "base/result.h"
#include "karst/ground.h"

static inline karst_result check_iso(float iso, karst_error *error) {
    REQUIRE(iso >= 0 && iso < UINT8_MAX, error,
            "the iso level must be at least 0 and below 255, not %g", (double)iso);
    return KARST_OK;
}

// The highest density that is solid. A level out of range acts as the nearest that is not.
static inline uint8_t highest_solid_density(float iso) {
    return iso >= UINT8_MAX ? UINT8_MAX - 1 : iso > 0 ? (uint8_t)iso : 0;
}

// Densities and materials each have their own lowest and highest.
typedef struct ground_range {
    karst_ground lowest, highest;
} ground_range;

DECLARE_KERNEL(ground_range, find_ground_range, const karst_ground *ground);
DECLARE_KERNEL(void, clear_ground, karst_ground *ground, size_t count);
DECLARE_KERNEL(void, mark_ground, karst_bits *bits, const karst_ground *ground, uint8_t solid,
               const karst_bits *others);

#endif
