#version 450
#extension GL_GOOGLE_include_directive : require
#include "sky.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = vec4(sky_colour(normalize(pixel_ray()), 1.0), 1.0);
}
