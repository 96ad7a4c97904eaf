#version 450

layout(early_fragment_tests) in;
layout(location = 0) out vec4 pixel;

// Blended, this darkens what is bright and lightens what is dark, so that lines show in caves too.
void main() {
    pixel = vec4(vec3(0.04), 0.8);
}
