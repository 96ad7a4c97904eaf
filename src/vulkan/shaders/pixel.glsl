// How every surface ends.
#include "sky.glsl"

layout(constant_id = 3) const bool is_wireframe = false;

layout(early_fragment_tests) in;
layout(location = 0) out vec4 pixel;

// Blended, this darkens what is bright and lightens what is dark, so that lines show in caves too.
const vec4 WIRE = vec4(vec3(0.04), 0.8);

void set_pixel(vec3 colour, float outdoors, float depth) {
    pixel = is_wireframe ? WIRE : vec4(seen_through_air(colour, outdoors, depth), 1.0);
}
