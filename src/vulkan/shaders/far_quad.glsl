// What far.vert gives.
#include "depth.glsl"
#include "light.glsl"
#include "pixel.glsl"

layout(early_fragment_tests) in;
layout(location = 0) centroid in float centroid_depth;
layout(location = 1) flat in vec4 colour_and_facing;
layout(location = 2) flat in vec4 ambient_and_opacity;
layout(location = 3) flat in vec4 shares;
layout(location = 4) flat in vec4 normal_and_reach;
layout(location = 5) flat in float mottling;

float depth = depth_at_centre(centroid_depth);
