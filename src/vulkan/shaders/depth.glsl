// How far along the camera's axis the ray through the pixel's centre meets a triangle's plane.
#include "view.glsl"

// With several samples, a depth at the centroid belongs to another ray, and would put the point off
// the surface, where it shadows itself. It only bounds the depth at the centre, which runs wild
// just outside a triangle that is seen edge on.
float depth_at_centre(float at_centroid) {
    if (sample_count == 1) {
        return at_centroid;
    }
    // Lavapipe takes both at the centre, so there even this one can be negative.
    float bound = abs(at_centroid);
    return bound / clamp(bound * abs(gl_FragCoord.w), 0.5, 2.0);
}
