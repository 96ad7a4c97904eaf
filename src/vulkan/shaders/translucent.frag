#version 450
#extension GL_GOOGLE_include_directive : require
#include "lit_face.glsl"
#include "water.glsl"

layout(early_fragment_tests) in;

void main() {
    Face face = find_face();
    uint blend = blending[face.entry];
    vec4 shares = face_shares(face), colour = face_colour(face, opacity_of(blend));
    if (is_water(blend)) {
        vec4 tint = vec4(flat_colour(from_afar[face.entry]), opacity_of(blend));
        vec3 ambient = mix_light(light, shares, face_lamps(face));
        colour = water_colour(tint, face.side, ambient, shares, depth);
    } else {
        colour.rgb = lit_colour(face, colour.rgb, shares);
    }
    set_pixel(colour, shares.x, depth);
}
