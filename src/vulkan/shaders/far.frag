#version 450
#extension GL_GOOGLE_include_directive : require
#include "far_quad.glsl"

void main() {
    vec3 place = pixel_ray() * depth + view.sun_direction * normal_and_reach.w;
    float sun = sun_share(place, normal_and_reach.xyz, colour_and_facing.a, shares.xw);
    vec3 colour = mottling > 0.0 ? mottled(colour_and_facing.rgb, place) : colour_and_facing.rgb;
    colour *= ambient_and_opacity.rgb + view.from_sun * sun;
    set_pixel(vec4(colour, 1.0), shares.x, depth);
}
