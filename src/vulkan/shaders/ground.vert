#version 450
#extension GL_GOOGLE_include_directive : require
#include "ground_vertex.glsl"

void main() {
    set_vertex();
}
