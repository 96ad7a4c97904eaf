// What holds for a whole frame. view.h describes each member.
#ifndef VIEW_GLSL
#define VIEW_GLSL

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
    vec4 brightness[64];
    vec4 palette[256];
}
view;

#endif
