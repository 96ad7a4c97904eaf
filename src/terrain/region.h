// Refusing requests for samples that make no sense. Inline, since karst-vulkan refuses the same.
#ifndef KARST_TERRAIN_REGION_H
#define KARST_TERRAIN_REGION_H

#include "base/result.h"
#include "karst/grid.h"

// Leaves room for a border around the largest world, and for heights to be subtracted in 32 bits.
#define LATTICE_REACH (KARST_COORDINATE_LIMIT / 2 * 3)

static inline karst_result check_lattice_axis(char name, int32_t origin, int32_t size, int32_t step,
                                              karst_error *error) {
    REQUIRE(size >= 0 && size <= KARST_GRID_LIMIT, error,
            "the region's size.%c must be 0 to 2^30, not %d", name, size);
    REQUIRE(origin >= -LATTICE_REACH && origin + (int64_t)(size - 1) * step <= LATTICE_REACH, error,
            "the region's %c coordinates must be %d to %d", name, -LATTICE_REACH, LATTICE_REACH);
    return KARST_OK;
}

static inline karst_result check_lattice_of_height(const karst_region *region, int32_t bottom,
                                                   int32_t height, karst_error *error) {
    const karst_int3 origin = region->origin, size = region->size;
    REQUIRE(region->step >= 1, error, "the region's step must be 1 or more, not %d", region->step);
    TRY(check_lattice_axis('x', origin.x, size.x, region->step, error));
    TRY(check_lattice_axis('y', bottom, height, region->step, error));
    TRY(check_lattice_axis('z', origin.z, size.z, region->step, error));
    if ((double)size.x * height * size.z > KARST_GRID_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "a region holds at most 2^30 samples, not %dx%dx%d",
                    size.x, height, size.z);
    }
    return KARST_OK;
}

// Passes a region of at most 2^30 samples, all within 1.5 * 2^30 of 0. It may be empty.
static inline karst_result check_lattice(const karst_region *region, karst_error *error) {
    REQUIRE(region, error, "the region is NULL");
    return check_lattice_of_height(region, region->origin.y, region->size.y, error);
}

// The same for X and Z alone.
static inline karst_result check_lattice_columns(const karst_region *region, karst_error *error) {
    REQUIRE(region, error, "the region is NULL");
    return check_lattice_of_height(region, 0, 1, error);
}

#endif
