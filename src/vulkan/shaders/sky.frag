#version 450
#extension GL_GOOGLE_include_directive : require
#include "air.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 pixel;

// One star at most to each cell of a grid, spread over a pixel or two so that it does not flicker.
vec3 stars_towards(vec3 direction) {
    const float CELLS = 90.0;
    vec3 cell = floor(direction * CELLS);
    uint bits = uint(int(dot(cell + CELLS, vec3(1.0, 199.0, 39601.0)))) * 0x9E3779B1u;
    bits = (bits ^ bits >> 15) * 0x85EBCA6Bu;
    vec4 chance = unpackUnorm4x8(bits ^ bits >> 13);
    vec3 star = normalize(cell + 0.3 + 0.4 * chance.xyz);
    float width = clamp(0.7 * view.pixel_angle, 0.0006, 0.002);
    float apart = distance(direction, star) / width;
    float strength = 0.003 / (0.004 + chance.w) - 0.014;
    vec3 colour = mix(vec3(1.0, 0.8, 0.6), vec3(0.6, 0.8, 1.2), chance.x);
    return colour * (max(strength, 0.0) * exp2(-2.0 * apart * apart) * view.stars *
                     clamp(5.0 * direction.y, 0.0, 1.0));
}

void main() {
    vec3 direction = normalize(pixel_ray());
    vec3 colour = sky_colour(direction, 1.0, stars_towards(direction));
    pixel = vec4(is_submerged ? seen_through_liquid(colour, direction, 1e4) : colour, 1.0);
}
