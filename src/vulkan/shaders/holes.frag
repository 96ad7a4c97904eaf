#version 450
#extension GL_GOOGLE_include_directive : require
#include "face.glsl"
#include "sky.glsl"

// For depth maps. The sun passes through what is cut out. Glass under water counts as its bed, or
// deep water would hide it.
void main() {
    Face face = find_face();
    uint blend = blending[face.entry];
    bool is_hole = is_cut_out ? face_colour(face, opacity_of(blend)).a < 0.5
                              : is_water(blend) || pixel_ray().y * depth > view.water_height - 0.05;
    if (is_hole) {
        discard;
    }
}
