#version 450
#extension GL_GOOGLE_include_directive : require
#include "lit_face.glsl"

// A cube's holes close before BACK_FACE_REACH in culling.c, and so before far levels take over.
const float CLOSING_START = 56.0, CLOSING_END = 112.0;

void main() {
    Face face = find_face();
    vec4 colour = face_colour(face, opacity_of(blending[face.entry]));
    vec3 ray = pixel_ray();
    float closed = smoothstep(CLOSING_START, CLOSING_END, depth * length(ray));
    // A sharper edge than the filter's, so that only a pixel's width of it is half covered.
    float alpha = face.is_plant ? colour.a : colour.a + closed;
    alpha = clamp(2.0 * alpha - 0.5, 0.0, 1.0);
    // Alpha to coverage, done here so that the frame's own alpha stays 1.
    int covered = int(alpha * float(sample_count) + 0.5);
    if (covered == 0) {
        discard;
    }
    gl_SampleMask[0] = int(~0u >> max(32 - covered, 0));
    vec4 shares = face_shares(face);
    // A plant's foot and the inside of a crown get less of the sky.
    float openness = face.is_plant ? 0.8 + 0.4 * face.within.y : gl_FrontFacing ? 1.0 : 0.55;
    shares *= openness;
    vec3 lit = lit_colour(face, colour.rgb, shares);
    set_pixel(vec4(lit, 1.0), shares.x, depth);
}
