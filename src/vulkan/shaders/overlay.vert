#version 450

// overlay_vertex.
layout(location = 0) in vec4 clip;
layout(location = 1) in vec4 vertex_colour;

layout(location = 0) flat out vec4 colour;

void main() {
    gl_Position = clip;
    colour = vertex_colour;
}
