#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"
#include "sky.glsl"

// False when no block has a texture, which spares the sampling.
layout(constant_id = 0) const bool is_textured = true;

// block_looks.h and karst_face give the bits of these two.
layout(set = 0, binding = 1, std430) readonly buffer Looks {
    uint block_looks[];
};
layout(set = 1, binding = 0, std430) readonly buffer Page {
    uint faces[];
};
layout(set = 0, binding = 2) uniform sampler2DArray textures;

layout(early_fragment_tests) in;
layout(location = 0) in vec2 place;
// At the centroid, since it runs wild just outside a quad that is seen edge on.
layout(location = 1) centroid in float depth;
layout(location = 2) flat in uvec2 quad_facts;
layout(location = 3) flat in vec4 light; // Outdoor, then indoor.
layout(location = 0) out vec4 pixel;

vec2 corner_brightness(uint face, uint corner) {
    uint occlusion = face >> (8 + 2 * corner) & 3;
    uint sun = face >> (16 + 4 * corner) & 15;
    return brightness_of(occlusion, sun);
}

vec2 face_brightness(uint face, vec2 within) {
    return mix(mix(corner_brightness(face, 0), corner_brightness(face, 1), within.x),
               mix(corner_brightness(face, 2), corner_brightness(face, 3), within.x), within.y);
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

vec3 surface_colour(uint face, uint side, vec2 within) {
    uint look = block_looks[side << 8 | face & 255];
    vec3 root = vec3(uvec3(look, look >> 10, look >> 20) & 1023) / 1023.0;
    // Every pixel samples, since derivatives are undefined where neighbours branch apart.
    vec3 texel = is_textured ? texture_colour(look & 0xFFFF, side, within) : vec3(0.0);
    return look >> 31 != 0 ? texel : root * root;
}

void main() {
    uint first_face = quad_facts.x, extent_and_side = quad_facts.y;
    // Margins and multisampling both put pixels a little outside the quad.
    uvec2 last = uvec2(extent_and_side, extent_and_side >> 6) & 63;
    uvec2 cell = min(uvec2(clamp(place, 0.0, 63.0)), last);
    vec2 within = clamp(place - vec2(cell), 0.0, 1.0);
    uint face = faces[first_face + cell.y * (last.x + 1) + cell.x];

    vec2 shares = face_brightness(face, within);
    vec3 colour = surface_colour(face, extent_and_side >> 12, within) *
                  (light.rgb * shares.x + light.a * shares.y);
    pixel = vec4(seen_through_air(colour, shares.x, depth), 1.0);
}
