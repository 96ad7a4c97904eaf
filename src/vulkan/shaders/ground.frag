#version 450
#extension GL_GOOGLE_include_directive : require
#include "ground_pixel.glsl"

void main() {
    set_ground_pixel(colour_and_outdoors.rgb);
}
