#version 450
#extension GL_GOOGLE_include_directive : require
#include "grain.glsl"
#include "light.glsl"
#include "pixel.glsl"

layout(constant_id = 2) const bool has_grain = true;

layout(location = 0) centroid in vec4 colour_and_outdoors;
layout(location = 1) centroid in vec4 normal_and_depth;
layout(location = 2) centroid in vec3 indoors;

void main() {
    float outdoors = colour_and_outdoors.a, depth = normal_and_depth.w;
    vec3 normal = normal_and_depth.xyz, ray = pixel_ray();
    float footprint = depth * view.pixel_angle / clamp(abs(dot(normal, ray)), 0.25, 1.0);
    vec3 place = view.eye_in_grain + ray * depth;
    vec4 grain = has_grain ? view.grain * grain_at(place, footprint) : vec4(0.0);
    normal -= 0.09 * grain.xyz;
    // Opposite normals, as on a thin sheet, can cancel.
    vec4 light = light_on(normal * inversesqrt(max(dot(normal, normal), 1e-6)));
    // Indoor light hardly depends on the normal, so bumps are shaded as if it came from by the eye.
    float relief = dot(grain.xyz, 0.065 * ray - vec3(0.0, 0.065, 0.0));
    vec3 colour = colour_and_outdoors.rgb * (1.0 + 0.1 * grain.w) *
                  (light.rgb * outdoors + light.a * indoors * max(1.0 + relief, 0.0));
    set_pixel(colour, outdoors, depth);
}
