// A camera's axes and projection, relative to its own position.
#ifndef KARST_VULKAN_CAMERA_INTERNAL_H
#define KARST_VULKAN_CAMERA_INTERNAL_H

#include "karst/vulkan/camera.h"

#include <cglm/cglm.h>

typedef struct lens {
    mat4 clip_from_relative;
    vec3 forward;   // One voxel long.
    vec3 right, up; // From the tip of `forward` to the picture's edges.
} lens;

// False if the vector is zero or not finite.
bool karst_direction_of(karst_vec3 vector, vec3 direction);

karst_result karst_camera_check(const karst_camera *camera, karst_error *error);

// The camera must have passed the check.
lens karst_lens_of(const karst_camera *camera, float aspect);

#endif
