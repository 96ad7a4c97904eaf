// All that follows from a camera and a look, for the shaders and for culling.
#ifndef KARST_VULKAN_VIEW_H
#define KARST_VULKAN_VIEW_H

#include "karst/vulkan/renderer.h"
#include "vulkan/look/ground_looks.h"
#include "vulkan/look/look.h"
#include "vulkan/look/quality.h"

enum {
    OCCLUSION_LEVELS = 4,
    SUN_LEVELS = KARST_FULL_SUN + 1,
    GRAIN_PERIOD = 1024,
    LAND_PERIOD = 1 << 19
};

void karst_linear_colour(karst_rgba colour, vec3 linear);

// Takes a place along the sun's axes to one in a shadow map.
typedef struct cascade_uniforms {
    vec3 scale;
    float texel; // In voxels.
    vec4 offset;
} cascade_uniforms;

typedef struct shadow_uniforms {
    vec4 sun_from_relative[3]; // The columns of a rotation onto the sun's axes.
    cascade_uniforms cascades[CASCADE_LIMIT];
    float first_reach;
    float cascades_per_doubling; // Of range.
    uint32_t cascade_count;
} shadow_uniforms;

typedef struct water_uniforms {
    vec2 map_size; // The texels in use, of the bed's map and the mirror's.
    float bed_layer;
    // Relative to the camera: of the water that has a mirror, or 0; in the bed's view, of the
    // highest.
    float height;
    vec4 murk_colour; // Of the liquid round the camera; then the camera's depth.
} water_uniforms;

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
    float mist_rate;  // Per voxel.
    vec3 dusk_colour; // Of the horizon opposite a low sun.
    float dusk;       // How low the sun is, from 0 to 1.
    vec2 frame_size;
    tone_curve tone;
    float seconds; // Modulo GRAIN_PERIOD.
    float clouds;
    float cloud_drift;
    float stars;
    vec2 eye_in_land; // The camera's X and Z, modulo LAND_PERIOD.
    float sky_knee;
    shadow_uniforms shadows;
    water_uniforms water;
    vec4 brightness[OCCLUSION_LEVELS][SUN_LEVELS]; // light_shares.
    ground_looks ground;                           // Left for the renderer to fill in.
} view_uniforms;

typedef enum view_purpose { VIEW_EYE, VIEW_SUN, VIEW_BED, VIEW_MIRROR } view_purpose;

// The first four planes are the frustum's sides.
enum { PLANE_OTHER = 4, PLANE_COUNT };

typedef struct view {
    view_uniforms uniforms;
    view_purpose purpose;
    karst_camera camera;
    VkExtent2D extent;
    karst_vec3 eye_voxel;     // Whole numbers. Positions reach the device relative to this.
    vec4 planes[PLANE_COUNT]; // Round what is drawn, facing inward, relative to the camera.
    float fog_distance;       // INFINITY with no fog.
    float snapping;           // How far rounding may move an edge, in pixels.
    float texel;              // Of a shadow map, in voxels.
    bool culls;
} view;

karst_result karst_view_make(const karst_camera *camera, const karst_look *look, VkExtent2D extent,
                             uint32_t subpixel_bits, view *result, karst_error *error);

// `tint` is the colour of the look's liquid.
void karst_view_set_murk(view *result, const karst_look *look, karst_rgba tint);

// For views that derive from the camera's. Both set the planes too. The picture keeps its aspect,
// whatever the shape of the new extent.
void karst_view_set_camera(view *result, const karst_camera *camera, VkExtent2D extent);
void karst_view_set_matrix(view *result, mat4 clip_from_relative);

#endif
