#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"
#include "looks.glsl"
#include "quad.glsl"

const float NOTCHES = 16.0;

layout(location = 0) centroid out float depth;
layout(location = 1) flat out vec4 colour_and_outdoors;

// Occlusion comes in quarters of a step.
vec3 shares_of_quad(uint occlusion, uint sun) {
    uint below = min(occlusion >> 2, 2);
    return mix(shares_of(below, sun), shares_of(below + 1, sun),
               min(float(occlusion) / 4.0 - float(below), 1.0));
}

void main() {
    uvec2 quad = quads[gl_VertexIndex >> 2];
    uint side = side_faces_and_lamps.x;
    float cell = chunk_corner_and_cell_size.w, notch = cell / NOTCHES;
    vec3 lowest = vec3(quad.x & 255, quad.x >> 16 & 4095, quad.x >> 8 & 255);
    vec2 extent = vec2(uvec2(quad.y >> 12 & 255, quad.y >> 20) + 1);
    place_vertex(side, lowest * vec3(cell, notch, cell),
                 extent * vec2(cell, side >> 1 == 1 ? cell : notch));
    depth = gl_Position.w;

    uint look = from_afar[side << 8 | quad.y & 255];
    vec3 shares = shares_of_quad(quad.y >> 8 & 15, quad.x >> 28);
    vec3 light = glows(look) ? vec3(1.0) : mix_light(light_on(normal_of(side)), shares, vec3(0.0));
    colour_and_outdoors = vec4(flat_colour(look) * light, shares.x);
}
