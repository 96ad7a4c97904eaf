#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"
#include "sky.glsl"

layout(early_fragment_tests) in;
layout(location = 0) centroid in vec4 colour_and_outdoors;
layout(location = 1) centroid in vec4 normal_and_depth;
layout(location = 2) centroid in vec3 indoors;
layout(location = 0) out vec4 pixel;

void main() {
    // Opposite normals, as on a thin sheet, can cancel.
    vec3 normal = normal_and_depth.xyz;
    vec4 light = light_on(normal * inversesqrt(max(dot(normal, normal), 1e-6)));
    float outdoors = colour_and_outdoors.a;
    vec3 colour = colour_and_outdoors.rgb * (light.rgb * outdoors + light.a * indoors);
    pixel = vec4(seen_through_air(colour, outdoors, normal_and_depth.w), 1.0);
}
