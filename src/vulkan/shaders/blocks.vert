#version 450
#extension GL_GOOGLE_include_directive : require
#include "quad.glsl"

layout(location = 0) out vec2 place; // Along U and V from the quad's lowest corner, in voxels.
layout(location = 1) centroid out float depth; // Along the camera's axis, in voxels.
// Its first face; its extent, its side and whether it is a plant's; its first lamps, or 0.
layout(location = 2) flat out uvec3 quad_facts;
layout(location = 3) flat out vec4 light;
layout(location = 4) flat out vec2 facing_and_thinness;

const uint SLANTED = 1u << 30;
const uint LONE_FACE = 1u << 31; // See face_order.h.

// Plants sink into the ground before PLANT_REACH in culling.c, so that none appears at a stroke.
const float SINKING_START = 130.0, SINKING_END = 224.0;

vec2 place_plant_vertex(uint side, vec3 block) {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1);
    vec3 foot = chunk_corner_and_cell_size.xyz + block - view.eye_in_voxel;
    vec2 across = side == 0 ? corner.xx : vec2(corner.x, 1.0 - corner.x);
    // Each stands a little askew and has a height of its own, or a meadow would show its rows.
    uint bits = uint(dot(block, vec3(1.0, 4099.0, 67.0))) * 0x9E3779B1u;
    vec4 chance = unpackUnorm4x8((bits ^ bits >> 15) * 0x85EBCA6Bu);
    float height = corner.y * (0.8 + 0.2 * chance.w) *
                   (1.0 - smoothstep(SINKING_START, SINKING_END, length(foot)));
    // Vulkan bounds the error of sin only within half a turn of 0.
    float turns = 0.25 * view.seconds + chance.w;
    float sway = 0.04 * height * sin(radians(360.0) * (turns - round(turns)));
    across = 0.15 * chance.yz + 0.85 * across + sway;
    gl_Position = view.clip_from_relative * vec4(foot + vec3(across.x, height, across.y), 1.0);
    return corner;
}

void main() {
    uvec2 quad = quads[gl_VertexIndex >> 2];
    bool is_lone = (quad.x & LONE_FACE) != 0, is_plant = (quad.x & SLANTED) != 0;
    uint side = is_lone ? quad.x >> 18 & 7 : side_faces_and_lamps.x;
    uint last = is_lone ? 0 : quad.x >> 18 & 4095;
    vec3 normal = normal_of(side);
    vec3 block = vec3(uvec3(quad.x, quad.x >> 12, quad.x >> 6) & 63);
    vec2 extent = vec2((uvec2(last, last >> 6) & 63) + 1);
    if (is_cut_out && is_plant) {
        place = place_plant_vertex(side, block);
    } else {
        place = place_vertex(side, block + max(normal, 0.0), extent);
    }
    depth = gl_Position.w;
    uint lamps = side_faces_and_lamps.z;
    quad_facts = uvec3(side_faces_and_lamps.y + quad.y, last | side << 12 | uint(is_plant) << 15,
                       lamps == 0 ? 0 : lamps + 2 * quad.y);
    if (is_depth_only) {
        return;
    }
    // A plant is lit like the ground that it stands on.
    float thinness = is_plant ? 1.0 : wall_thinness(side, extent.y, depth);
    SideLight lit = light_on_side(side, thinness, is_cut_out && !is_plant);
    light = lit.light;
    facing_and_thinness = vec2(lit.facing, thinness);
}
