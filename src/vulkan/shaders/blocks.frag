#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"
#include "looks.glsl"
#include "pixel.glsl"

// False when no block has a texture, which spares the sampling.
layout(constant_id = 0) const bool is_textured = true;
layout(constant_id = 1) const bool has_lamps = false;

// karst_face records, and karst_face_lamps in two words each.
layout(set = 1, binding = 0, std430) readonly buffer Page {
    uint words[];
};
layout(set = 0, binding = 2) uniform sampler2DArray textures;

layout(location = 0) in vec2 place;
// At the centroid, since it runs wild just outside a quad that is seen edge on.
layout(location = 1) centroid in float depth;
layout(location = 2) flat in uvec3 quad_facts;
layout(location = 3) flat in vec4 light;

vec3 blend_corners(vec3 first, vec3 second, vec3 third, vec3 fourth, vec2 within) {
    return mix(mix(first, second, within.x), mix(third, fourth, within.x), within.y);
}

vec3 corner_shares(uint face, uint corner) {
    return shares_of(face >> (8 + 2 * corner) & 3, face >> (16 + 4 * corner) & 15);
}

vec3 face_lamps(uint first_word, vec2 within) {
    uint low = words[first_word], high = words[first_word + 1];
    return blend_corners(lamp_levels(low), lamp_levels(low >> 16), lamp_levels(high),
                         lamp_levels(high >> 16), within);
}

vec3 texture_colour(uint layer, uint side, vec2 within) {
    // As in karst_block_vertex: unmirrored from outside, and upright on walls.
    vec2 uv = vec2(side == 1 || side == 4 ? 1.0 - within.x : within.x,
                   side == 3 ? within.y : 1.0 - within.y);
    // `place` does not wrap at each voxel, so neither does the choice of mip level.
    vec2 per_x = dFdx(place), per_y = dFdy(place);

    // Squeezing the blend between texels into one pixel keeps them crisp, with smooth edges.
    float size = float(textureSize(textures, 0).x);
    vec2 footprint = abs(per_x) + abs(per_y);
    vec2 texels_per_pixel = clamp(footprint * size, 1e-5, 1.0);
    vec2 border = round(uv * size);
    uv = (border + clamp((uv * size - border) / texels_per_pixel, -0.5, 0.5)) / size;
    // A footprint that fits in the texture is kept there, so that its far edge does not bleed in.
    vec2 inset = clamp(footprint, 1.0 / size, 1.0) / 2.0;
    uv = clamp(uv, inset, 1.0 - inset);
    return textureGrad(textures, vec3(uv, layer), per_x, per_y).rgb;
}

vec3 surface_colour(uint look, uint side, vec2 within) {
    // Every pixel samples, since derivatives are undefined where neighbours branch apart.
    vec3 texel = is_textured ? texture_colour(look & 0xFFFF, side, within) : vec3(0.0);
    return look >> 31 != 0 ? texel : flat_colour(look);
}

void main() {
    uint first_face = quad_facts.x, extent_and_side = quad_facts.y;
    // Margins and multisampling both put pixels a little outside the quad.
    uvec2 last = uvec2(extent_and_side, extent_and_side >> 6) & 63;
    uvec2 cell = min(uvec2(clamp(place, 0.0, 63.0)), last);
    vec2 within = clamp(place - vec2(cell), 0.0, 1.0);
    uint index = cell.y * (last.x + 1) + cell.x, side = extent_and_side >> 12;
    uint face = words[first_face + index];
    uint look = close_up[side << 8 | face & 255];

    vec3 shares = blend_corners(corner_shares(face, 0), corner_shares(face, 1),
                                corner_shares(face, 2), corner_shares(face, 3), within);
    vec3 lamps = has_lamps ? face_lamps(quad_facts.z + 2 * index, within) : vec3(0.0);
    vec3 lit = glows(look) ? vec3(1.0) : mix_light(light, shares, lamps);
    set_pixel(surface_colour(look, side, within) * lit, shares.x, depth);
}
