// What every mesher asks of a chunk's ground.
#ifndef KARST_MESH_SMOOTH_INPUT_H
#define KARST_MESH_SMOOTH_INPUT_H

#include "karst/smooth_mesh.h"
#include "mesh/input.h"
#include "voxel/ground.h"

static inline karst_result check_ground_input(const karst_ground_input *input, karst_error *error) {
    REQUIRE(input && input->samples, error, "the ground or its samples are NULL");
    TRY(check_iso(input->iso, error));
    TRY(check_light(input->light, error));
    return check_level(input->level, error);
}

#endif
