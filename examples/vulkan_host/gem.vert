#version 450
// An octahedron: eight triangles, each with a corner on every axis.
layout(push_constant) uniform constants {
    mat4 view_projection;
    vec3 centre; // Relative to the camera.
    float radius;
};
layout(location = 0) out vec3 colour;

void main() {
    vec3 signs = vec3(ivec3(gl_VertexIndex / 3) >> ivec3(0, 1, 2) & 1) * 2 - 1;
    vec3 corner = signs * mat3(1)[gl_VertexIndex % 3];
    colour = vec3(1, 0, 0.6) * (0.7 + dot(signs, vec3(0.08, 0.05, 0.17)));
    gl_Position = view_projection * vec4(centre + radius * corner, 1);
}
