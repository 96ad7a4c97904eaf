#version 450
#extension GL_GOOGLE_include_directive : require
#include "pixel.glsl"

layout(location = 0) centroid in float depth;
layout(location = 1) flat in vec4 colour_and_outdoors;

void main() {
    set_pixel(colour_and_outdoors.rgb, colour_and_outdoors.a, depth);
}
