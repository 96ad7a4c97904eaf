// How every surface ends.
#include "air.glsl"
#include "shadow.glsl"

layout(location = 0) out vec4 pixel;

// Blended, this darkens what is bright and lightens what is dark, so that lines show in caves too.
const vec4 WIRE = vec4(vec3(0.04), 0.8);

void set_pixel(vec4 colour, float outdoors, float depth) {
    pixel = is_wireframe ? WIRE : vec4(seen_through_air(colour.rgb, outdoors, depth), colour.a);
}
