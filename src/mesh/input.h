// What every mesher asks of the light that it is given.
#ifndef KARST_MESH_INPUT_H
#define KARST_MESH_INPUT_H

#include "base/result.h"
#include "karst/light.h"

static inline karst_result check_light(karst_light light, karst_error *error) {
    REQUIRE(light.sun || light.uniform_sun <= KARST_FULL_SUN, error,
            "sunlight runs from 0 to %d, not to %u", KARST_FULL_SUN, light.uniform_sun);
    return KARST_OK;
}

#endif
