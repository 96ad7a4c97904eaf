// Where a picture is taken from.
#ifndef KARST_VULKAN_CAMERA_H
#define KARST_VULKAN_CAMERA_H

#include "karst/base.h"

/// A perspective camera with no far plane.
typedef struct karst_camera {
    karst_vec3 position;
    karst_vec3 forward;  ///< Of any length but 0.
    karst_vec3 up;       ///< +Y by default. If it is parallel to `forward`, another is chosen.
    float field_of_view; ///< From the picture's bottom to its top, in degrees: above 0, below 180.
    float near_distance; ///< In voxels, above 0. Nothing nearer is drawn.
} karst_camera;

/// At the origin, looking along -Z, with a field of view of 60 degrees.
KARST_API karst_camera karst_camera_defaults(void);

/// The default camera, moved to `position` and turned to `target`.
KARST_API karst_camera karst_camera_look_at(karst_vec3 position, karst_vec3 target);

/// The column-major matrix from positions relative to the camera to Vulkan's clip space, for a host
/// to draw its own things among the terrain. Depth is 1 at the near plane and 0 at infinity.
/// `aspect` is width over height.
KARST_API karst_result karst_camera_matrix(const karst_camera *camera, float aspect,
                                           float matrix[16], karst_error *error);

#endif
