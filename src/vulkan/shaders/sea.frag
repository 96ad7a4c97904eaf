#version 450
#extension GL_GOOGLE_include_directive : require
#include "far_quad.glsl"
#include "water.glsl"

void main() {
    vec4 tint = vec4(colour_and_facing.rgb, ambient_and_opacity.a);
    set_pixel(water_colour(tint, TOP, ambient_and_opacity.rgb, shares, depth), shares.x, depth);
}
