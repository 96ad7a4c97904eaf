#version 450
#extension GL_GOOGLE_include_directive : require
#include "looks.glsl"
#include "quad.glsl"

const float NOTCHES = 16.0;

layout(location = 0) centroid out float depth;
layout(location = 1) flat out vec4 colour_and_facing;
layout(location = 2) flat out vec4 ambient_and_opacity;
layout(location = 3) flat out vec4 shares;
layout(location = 4) flat out vec4 normal_and_lift; // For finding it in the shadow maps.

// Occlusion comes in quarters of a step.
vec4 shares_of_quad(uint occlusion, uint sun) {
    uint below = min(occlusion >> 2, 2);
    return mix(shares_of(below, sun), shares_of(below + 1, sun),
               min(float(occlusion) / 4.0 - float(below), 1.0));
}

void main() {
    uvec2 quad = quads[gl_VertexIndex >> 2];
    uint side = side_faces_and_lamps.x, block = quad.y & 255;
    float cell = chunk_corner_and_cell_size.w, notch = cell / NOTCHES;
    vec3 lowest = vec3(quad.x & 255, quad.x >> 16 & 4095, quad.x >> 8 & 255);
    vec2 extent = vec2(uvec2(quad.y >> 12 & 255, quad.y >> 20) + 1) *
                  vec2(cell, side >> 1 == 1 ? cell : notch);
    place_vertex(side, lowest * vec3(cell, notch, cell), extent);
    if (is_depth_only) {
        return;
    }
    depth = gl_Position.w;

    uint look = from_afar[side << 8 | block];
    vec3 normal = normal_of(side);
    float thinness = wall_thinness(side, extent.y, depth);
    vec3 colour = mix(flat_colour(look), flat_colour(from_afar[TOP << 8 | block]), thinness);
    float facing = mix(facing_sun(normal), facing_sun(UP), thinness);
    shares = shares_of_quad(quad.y >> 8 & 15, quad.x >> 28);
    vec3 ambient = mix_light(mix(light_on(normal), light_on(UP), thinness), shares, vec3(0.0));
    colour_and_facing = vec4(colour, glows(look) ? 0.0 : facing);
    ambient_and_opacity =
        vec4(glows(look) ? vec3(1.0) : ambient, opacity_of(blending[side << 8 | block]));
    // What is lit only for being thin stands in its own shadow, so it looks from its top.
    normal_and_lift = facing_sun(normal) == 0.0 ? vec4(UP, extent.y) : vec4(normal, 0.0);
}
