#version 450
#extension GL_GOOGLE_include_directive : require
#include "looks.glsl"
#include "quad.glsl"

const float NOTCHES = 16.0;

layout(location = 0) centroid out float depth;
layout(location = 1) flat out vec4 colour_and_facing;
layout(location = 2) flat out vec4 ambient_and_opacity;
layout(location = 3) flat out vec4 shares;
layout(location = 4) flat out vec4 normal_and_reach; // For finding it in the shadow maps.
layout(location = 5) flat out float mottling;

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
    uint blend = blending[side << 8 | block];
    // Cliffs keep their own light, which is all that shows a mountain's relief.
    float thinness =
        wall_thinness(side, extent.y, depth) * (1.0 - 0.7 * smoothstep(0.5, 1.0, extent.y / cell));
    vec3 colour = mix(flat_colour(look), flat_colour(from_afar[TOP << 8 | block]), thinness);
    SideLight lit = light_on_side(side, thinness, is_foliage(blend));
    shares = shares_of_quad(quad.y >> 8 & 15, quad.x >> 28);
    colour_and_facing = vec4(colour, glows(look) ? 0.0 : lit.facing);
    ambient_and_opacity =
        vec4(glows(look) ? vec3(1.0) : mix_light(lit.light, shares, vec3(0.0)), opacity_of(blend));
    mottling = float(is_mottled(close_up[side << 8 | block]));
    float reach = reach_for_sun(side, min(extent.y, cell));
    normal_and_reach = vec4(reach > 0.0 ? view.sun_direction : normal_of(side), reach);
}
