// All that follows from a camera and a look, for the shaders and for culling.
#ifndef KARST_VULKAN_VIEW_H
#define KARST_VULKAN_VIEW_H

#include "karst/vulkan/renderer.h"
#include "vulkan/look.h"

enum { OCCLUSION_LEVELS = 4, SUN_LEVELS = KARST_FULL_SUN + 1, GRAIN_PERIOD = 1024 };

typedef struct linear_palette {
    vec4 colours[KARST_MATERIAL_LIMIT];
} linear_palette;

void karst_linear_palette_make(const karst_palette *palette, linear_palette *linear);

// The block in shaders/view.glsl. Colours are linear.
typedef struct view_uniforms {
    mat4 clip_from_relative;
    vec3 eye_in_voxel; // The camera, from the lowest corner of the voxel that holds it.
    float crack_angle; // How far rounding may move an edge, in radians.
    vec3 eye_in_grain; // The camera again, modulo GRAIN_PERIOD.
    float pixel_angle;
    vec3 corner_ray; // Through the picture's top left corner; the next two step by a pixel.
    float fog_start;
    vec3 ray_per_x;
    float fog_rate; // Per voxel, as is haze_rate.
    vec3 ray_per_y;
    float haze_rate;
    outdoor_light light;
    vec3 disc_colour; // Of the sun or the moon in the sky.
    float grain;
    vec3 horizon_colour;
    float haze;
    vec3 zenith_colour;
    float mist_rate;                               // Per voxel.
    vec4 brightness[OCCLUSION_LEVELS][SUN_LEVELS]; // light_shares.
    linear_palette palette;                        // Left for the renderer to fill in.
} view_uniforms;

typedef struct view {
    view_uniforms uniforms;
    karst_vec3 eye_voxel; // Whole numbers. Positions reach the device relative to this.
    vec4 planes[6];       // Of the frustum, facing inward, relative to the camera.
    float fog_distance;   // INFINITY with no fog.
    bool culls;
} view;

karst_result karst_view_make(const karst_camera *camera, const karst_look *look, VkExtent2D extent,
                             uint32_t subpixel_bits, view *result, karst_error *error);

#endif
