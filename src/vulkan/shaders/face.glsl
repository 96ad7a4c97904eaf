// The face of a block under this pixel, from what blocks.vert gives.
#include "depth.glsl"
#include "light.glsl"
#include "looks.glsl"

// karst_face records, and karst_face_lamps in two words each.
layout(set = 1, binding = 0, std430) readonly buffer Page {
    uint words[];
};
layout(set = 0, binding = 2) uniform sampler2DArray textures;

layout(location = 0) in vec2 place;
layout(location = 1) centroid in float centroid_depth;
layout(location = 2) flat in uvec3 quad_facts;
layout(location = 3) flat in vec4 light;
layout(location = 4) flat in vec2 facing_and_thinness;

float depth = depth_at_centre(centroid_depth);

struct Face {
    uint index; // Within the quad.
    uint record;
    uint side;
    uint entry; // In the tables of looks.glsl.
    uint look;
    vec2 within;
    bool is_plant;
};

Face find_face() {
    // Margins and multisampling both put pixels a little outside the quad.
    uvec2 last = uvec2(quad_facts.y, quad_facts.y >> 6) & 63;
    uvec2 cell = min(uvec2(clamp(place, 0.0, 63.0)), last);
    Face face;
    face.within = clamp(place - vec2(cell), 0.0, 1.0);
    face.index = cell.y * (last.x + 1) + cell.x;
    face.record = words[quad_facts.x + face.index];
    face.side = quad_facts.y >> 12 & 7;
    face.entry = face.side << 8 | face.record & 255;
    face.look = close_up[face.entry];
    face.is_plant = is_cut_out && quad_facts.y >> 15 != 0;
    return face;
}

vec4 blend_corners(vec4 first, vec4 second, vec4 third, vec4 fourth, vec2 within) {
    return mix(mix(first, second, within.x), mix(third, fourth, within.x), within.y);
}

vec4 corner_shares(uint record, uint corner) {
    return shares_of(record >> (8 + 2 * corner) & 3, record >> (16 + 4 * corner) & 15);
}

vec4 face_shares(Face face) {
    return blend_corners(corner_shares(face.record, 0), corner_shares(face.record, 1),
                         corner_shares(face.record, 2), corner_shares(face.record, 3), face.within);
}

vec3 face_lamps(Face face) {
    if (!has_lamps || quad_facts.z == 0) {
        return vec3(0.0);
    }
    uint first = quad_facts.z + 2 * face.index, low = words[first], high = words[first + 1];
    return blend_corners(lamp_levels(low).rgbb, lamp_levels(low >> 16).rgbb, lamp_levels(high).rgbb,
                         lamp_levels(high >> 16).rgbb, face.within)
        .rgb;
}

vec4 texture_colour(uint layer, uint side, vec2 within) {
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
    vec2 inset = 0.5 * min(max(footprint, 1.0 / size), 1.0);
    uv = clamp(uv, inset, 1.0 - inset);
    return textureGrad(textures, vec3(uv, layer), per_x, per_y);
}

// `plain_alpha` is for a side with no texture.
vec4 face_colour(Face face, float plain_alpha) {
    // Every pixel samples, since derivatives are undefined where neighbours branch apart.
    vec4 texel = is_textured ? texture_colour(face.look & 0xFFFF, face.side, face.within) : vec4(0);
    return face.look >> 31 != 0 ? texel : vec4(flat_colour(face.look), plain_alpha);
}
