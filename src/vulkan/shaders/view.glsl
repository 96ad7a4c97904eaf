// What holds for a whole view. view.h describes each member.
#ifndef VIEW_GLSL
#define VIEW_GLSL

// From a pipeline_key and a pass_desc.
layout(constant_id = 0) const bool is_textured = true;
layout(constant_id = 1) const bool has_lamps = false;
layout(constant_id = 2) const bool has_grain = true;
layout(constant_id = 3) const bool is_wireframe = false;
layout(constant_id = 4) const bool is_depth_only = false;
layout(constant_id = 5) const int sample_count = 1;
layout(constant_id = 6) const int shadow_taps = 0;
layout(constant_id = 7) const int cloud_octaves = 0;
layout(constant_id = 8) const bool is_submerged = false;
layout(constant_id = 9) const bool is_cut_out = false;

// How many times `crack_angle` quads widen in a depth map, which has a viewpoint of its own and
// larger texels.
const float DEPTH_MAP_WIDENING = 8.0;

struct Cascade {
    vec3 scale;
    float texel;
    vec3 offset;
};

layout(set = 0, binding = 0, std140) uniform View {
    mat4 clip_from_relative;
    vec3 eye_in_voxel;
    float crack_angle;
    vec3 eye_in_grain;
    float pixel_angle;
    vec3 corner_ray;
    float fog_start;
    vec3 ray_per_x;
    float fog_rate;
    vec3 ray_per_y;
    float haze_rate;
    vec3 sun_direction;
    float sky_lean;
    vec3 from_sun;
    vec3 from_sky;
    vec3 from_ground;
    vec3 disc_colour;
    float grain;
    vec3 horizon_colour;
    float haze;
    vec3 zenith_colour;
    float mist_rate;
    vec3 dusk_colour;
    float dusk;
    vec2 frame_size;
    float exposure;
    float knee;
    float seconds;
    float clouds;
    float cloud_drift;
    float stars;
    vec2 eye_in_land;
    float sky_knee;

    mat3 sun_from_relative;
    Cascade cascades[5];
    float first_reach;
    float cascades_per_doubling;
    int cascade_count;
    float unused; // The next starts a new row of 16 bytes.

    vec2 map_size;
    float bed_layer;
    float water_height;
    vec3 murk_colour;
    float eye_depth;

    vec4 brightness[64];
    vec4 materials[256];
    vec4 slots[16];
}
view;

#endif
