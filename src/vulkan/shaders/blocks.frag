#version 450
#extension GL_GOOGLE_include_directive : require
#include "lit_face.glsl"

layout(early_fragment_tests) in;

void main() {
    Face face = find_face();
    vec4 shares = face_shares(face);
    vec3 colour = lit_colour(face, face_colour(face, 1.0).rgb, shares);
    set_pixel(vec4(colour, 1.0), shares.x, depth);
}
