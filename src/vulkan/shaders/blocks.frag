#version 450
#extension GL_GOOGLE_include_directive : require
#include "view.glsl"
#include "sky.glsl"

layout(set = 0, binding = 1, std430) readonly buffer Looks { uint block_looks[]; };
layout(set = 0, binding = 2) uniform sampler2DArray textures;
layout(set = 1, binding = 0, std430) readonly buffer Page { uint faces[]; };

layout(early_fragment_tests) in;
layout(location = 0) in vec2 place;
layout(location = 1) flat in uint first_face;
layout(location = 2) flat in uint extent_and_side;
layout(location = 3) flat in vec3 light;
layout(location = 0) out vec4 pixel;

float corner_brightness(uint face, uint corner) {
    return view.brightness[(face >> (8 + 2 * corner) & 3) << 4 | face >> (16 + 4 * corner) & 15].x;
}

float face_brightness(uint face, vec2 within) {
    return mix(mix(corner_brightness(face, 0), corner_brightness(face, 1), within.x),
               mix(corner_brightness(face, 2), corner_brightness(face, 3), within.x), within.y);
}

vec3 texture_colour(uint layer, uint side, vec2 within) {
    vec2 uv = vec2(side == 1 || side == 2 || side == 4 ? 1.0 - within.x : within.x,
                   side >> 1 == 1 ? within.y : 1.0 - within.y);
    vec2 dx = dFdx(place), dy = dFdy(place);
    float size = float(textureSize(textures, 0).x);
    vec2 footprint = clamp((abs(dx) + abs(dy)) * size, 1e-5, 1.0);
    vec2 border = round(uv * size);
    uv = (border + clamp((uv * size - border) / footprint, -0.5, 0.5)) / size;
    return textureGrad(textures, vec3(uv, layer), dx, dy).rgb;
}

vec3 surface_colour(uint face, uint side, vec2 within) {
    uint look = block_looks[side << 8 | face & 255];
    vec3 root = vec3(uvec3(look, look >> 10, look >> 20) & 1023) / 1023.0;
    bool textured = look >> 31 != 0;
    vec3 texel = texture_colour(look & 0xFFFF, side, within);
    return textured ? texel : root * root;
}

vec3 fogged(vec3 colour, float brightness) {
    vec3 ray = pixel_ray();
    float ray_length = length(ray);
    float distance = ray_length / gl_FragCoord.w;
    float fog = smoothstep(0.0, 1.0, (distance - view.fog_start) * view.fog_rate);
    float clear = (1.0 - fog * fog) * (1.0 - min(distance * view.haze_rate, 1.0) * brightness);
    vec3 sky = sky_colour(ray / ray_length, max(1.0 - 20.0 * clear, 0.0));
    return sky + (colour - sky) * clear;
}

void main() {
    uvec2 last = uvec2(extent_and_side, extent_and_side >> 6) & 63;
    vec2 cell = clamp(floor(place), vec2(0.0), vec2(last));
    vec2 within = clamp(place - cell, 0.0, 1.0);
    uint face = faces[first_face + uint(cell.y) * (last.x + 1) + uint(cell.x)];

    float brightness = face_brightness(face, within);
    vec3 colour = surface_colour(face, extent_and_side >> 12, within) * light * brightness;
    pixel = vec4(fogged(colour, brightness), 1.0);
}
