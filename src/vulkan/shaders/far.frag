#version 450
#extension GL_GOOGLE_include_directive : require
#include "sky.glsl"

layout(early_fragment_tests) in;
layout(location = 0) centroid in float depth;
layout(location = 1) flat in vec4 colour_and_outdoors;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = vec4(seen_through_air(colour_and_outdoors.rgb, colour_and_outdoors.a, depth), 1.0);
}
