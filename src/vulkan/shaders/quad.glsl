// Expands a quad of blocks into four vertices, relative to the camera.
#include "light.glsl"

// karst_quad or karst_far_quad.
layout(set = 1, binding = 0, std430) readonly buffer Page {
    uvec2 quads[];
};

// One draw is one side of one chunk: draw_instance in draw_list.h.
layout(location = 0) in vec4 chunk_corner_and_cell_size;
layout(location = 1) in uvec3 side_faces_and_lamps;

// The wireframe must land on the surfaces that it outlines.
invariant gl_Position;

// Where a corner of one quad meets the edge of another, rounding opens cracks. This gives how far
// to move each edge outward, in the quad's plane, to cover `crack_angle` as the eye sees it.
vec2 crack_margin(vec2 along, float across) {
    vec2 edge_distance = sqrt(along * along + across * across);
    // A quad seen edge on stretches along the screen, where more than two pixels would streak.
    float most = 2.0 * view.pixel_angle / view.crack_angle;
    vec2 foreshortening = min(edge_distance / max(abs(across), 1e-9), most);
    foreshortening = is_depth_only ? vec2(DEPTH_MAP_WIDENING) : max(foreshortening, 1.0);
    return view.crack_angle * length(vec3(along, across)) * foreshortening;
}

// Sets the position, and gives the vertex's place along U and V from the quad's lowest corner. That
// corner is measured from the chunk's, and everything is in voxels.
vec2 place_vertex(uint side, vec3 lowest, vec2 extent) {
    vec3 u_axis = side >> 1 == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0);
    vec3 v_axis = side >> 1 == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0);

    // U cross V points out of -X, -Y and +Z. Swapping two corners winds the other sides alike.
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1);
    corner = side == 0 || side == 2 || side == 5 ? corner : corner.yx;
    vec2 place = corner * extent;

    // The sum within the chunk is exact, so quads of any level that share a corner agree on it.
    precise vec3 in_chunk = lowest + u_axis * place.x + v_axis * place.y;
    precise vec3 position = (chunk_corner_and_cell_size.xyz + in_chunk) - view.eye_in_voxel;

    vec2 along = vec2(dot(position, u_axis), dot(position, v_axis));
    vec2 margin = (corner * 2.0 - 1.0) * crack_margin(along, dot(position, normal_of(side)));
    gl_Position =
        view.clip_from_relative * vec4(position + u_axis * margin.x + v_axis * margin.y, 1.0);
    return place + margin;
}
