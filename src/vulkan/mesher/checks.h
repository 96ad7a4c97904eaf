// What the mesher asks of its input.
#ifndef KARST_VULKAN_MESHER_CHECKS_H
#define KARST_VULKAN_MESHER_CHECKS_H

#include "base/result.h"
#include "karst/smooth_mesh.h"

static inline karst_result check_ground_input(const karst_ground_input *input, karst_error *error) {
    REQUIRE(input && input->samples, error, "the ground or its samples are NULL");
    REQUIRE(input->iso >= 0 && input->iso < 255, error, "the iso level is out of range");
    return KARST_OK;
}

static inline karst_result check_grid_input(const karst_grid *grid, float iso, karst_error *error) {
    REQUIRE(grid && grid->samples, error, "the grid or its samples are NULL");
    REQUIRE(iso >= 0 && iso < 255, error, "the iso level is out of range");
    return KARST_OK;
}

#endif
