#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"
#include "quad.glsl"

layout(location = 0) out vec2 place; // Along U and V from the quad's lowest corner, in voxels.
layout(location = 1) centroid out float depth; // Along the camera's axis, in voxels.
// Its first face; its extent, then its side; its first lamps.
layout(location = 2) flat out uvec3 quad_facts;
layout(location = 3) flat out vec4 light;

void main() {
    uvec2 quad = quads[gl_VertexIndex >> 2];
    uint side = side_faces_and_lamps.x;
    vec3 normal = normal_of(side);
    vec3 block = vec3(uvec3(quad.x, quad.x >> 12, quad.x >> 6) & 63);
    vec2 extent = vec2((uvec2(quad.x >> 18, quad.x >> 24) & 63) + 1);
    place = place_vertex(side, block + max(normal, 0.0), extent);
    depth = gl_Position.w;
    quad_facts = uvec3(side_faces_and_lamps.y + quad.y, (quad.x >> 18 & 4095) | side << 12,
                       side_faces_and_lamps.z + 2 * quad.y);
    light = light_on(normal);
}
