#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"

// karst_quad: shape, then first face.
layout(set = 1, binding = 0, std430) readonly buffer Page {
    uvec2 quads[];
};

// One draw is one side of one chunk: draw_instance in draw_list.h.
layout(location = 0) in vec3 chunk_corner;
layout(location = 1) in uvec2 side_and_faces;

layout(location = 0) out vec2 place; // Along U and V from the quad's lowest corner, in voxels.
layout(location = 1) centroid out float depth;  // Along the camera's axis, in voxels.
layout(location = 2) flat out uvec2 quad_facts; // Its first face; its extent, then its side.
layout(location = 3) flat out vec4 light;

// Where a corner of one quad meets the edge of another, rounding opens cracks. This gives how far
// to move each edge outward, in the quad's plane, to cover `crack_angle` as the eye sees it.
vec2 crack_margin(vec2 along, float across) {
    vec2 edge_distance = sqrt(along * along + across * across);
    vec2 foreshortening = min(edge_distance / max(abs(across), 1e-9), 256.0);
    return view.crack_angle * length(vec3(along, across)) * max(foreshortening, 1.0);
}

// The wireframe must land on the surfaces that it outlines.
invariant gl_Position;

void main() {
    uvec2 quad = quads[gl_VertexIndex >> 2];
    uint side = side_and_faces.x;
    uint axis = side >> 1;
    vec3 normal_axis = vec3(equal(uvec3(axis), uvec3(0, 1, 2)));
    vec3 u_axis = axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0);
    vec3 v_axis = axis == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0);

    // U cross V points out of -X, -Y and +Z. Swapping two corners winds the other sides alike.
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1);
    corner = side == 0 || side == 2 || side == 5 ? corner : corner.yx;
    place = corner * vec2((uvec2(quad.x >> 18, quad.x >> 24) & 63) + 1);

    // Whole numbers add exactly, so every quad that shares a corner gets the same position for it.
    vec3 block = vec3(uvec3(quad.x, quad.x >> 12, quad.x >> 6) & 63);
    precise vec3 position = chunk_corner + block + normal_axis * float(side & 1) +
                            u_axis * place.x + v_axis * place.y - view.eye_in_voxel;

    vec2 along = vec2(dot(position, u_axis), dot(position, v_axis));
    vec2 margin = (corner * 2.0 - 1.0) * crack_margin(along, dot(position, normal_axis));
    place += margin;
    gl_Position =
        view.clip_from_relative * vec4(position + u_axis * margin.x + v_axis * margin.y, 1.0);

    depth = gl_Position.w;
    quad_facts = uvec2(side_and_faces.y + quad.y, (quad.x >> 18 & 4095) | side << 12);
    vec3 normal = (side & 1) != 0 ? normal_axis : -normal_axis;
    light = vec4(outdoor_light(normal), indoor_light(normal));
}
