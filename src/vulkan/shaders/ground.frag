#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"
#include "sky.glsl"

layout(early_fragment_tests) in;
layout(location = 0) centroid in vec4 colour_and_brightness;
layout(location = 1) centroid in vec4 normal_and_depth;
layout(location = 0) out vec4 pixel;

void main() {
    // Opposite normals, as on a thin sheet, can cancel.
    vec3 normal = normal_and_depth.xyz;
    normal *= inversesqrt(max(dot(normal, normal), 1e-6));
    float brightness = colour_and_brightness.a;
    vec3 colour = colour_and_brightness.rgb *
                  (outdoor_light(normal) * brightness + indoor_light(normal) * brightness_of(0, 0).y);
    pixel = vec4(seen_through_air(colour, brightness, normal_and_depth.w), 1.0);
}
