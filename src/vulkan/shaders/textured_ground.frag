#version 450
#extension GL_GOOGLE_include_directive : require
#include "ground_pixel.glsl"

layout(set = 0, binding = 6) uniform sampler2DArray tiles;
layout(location = 3) centroid in vec4 slot_shares[4];

// As on a block's sides: upright on walls.
vec2 projected(vec3 point, int axis) {
    return axis == 0 ? vec2(point.z, -point.y) : axis == 1 ? point.xz : vec2(point.x, -point.y);
}

vec3 triplanar(vec4 slot, vec3 axis_shares, vec3 place, vec3 per_x, vec3 per_y) {
    vec3 colour = vec3(0.0);
    for (int axis = 0; axis < 3; axis++) {
        if (axis_shares[axis] > 0.0) {
            vec4 texel =
                textureGrad(tiles, vec3(projected(place * slot.y, axis), slot.x),
                            projected(per_x * slot.y, axis), projected(per_y * slot.y, axis));
            colour += axis_shares[axis] * texel.rgb;
        }
    }
    return colour;
}

void main() {
    vec3 normal = unit(normal_and_depth.xyz), ray = pixel_ray(), place = ray * depth;
    // Where the next pixels' rays meet the surface's plane. Derivatives would jump at each edge of
    // a triangle.
    float approach = dot(normal, ray);
    vec3 along = ray / (approach > 0.0 ? max(approach, 0.05) : min(approach, -0.05));
    vec3 per_x = depth * (view.ray_per_x - along * dot(normal, view.ray_per_x));
    vec3 per_y = depth * (view.ray_per_y - along * dot(normal, view.ray_per_y));
    vec3 axis_shares = max(normal * normal - 0.2, vec3(0.0, 1e-6, 0.0));
    axis_shares /= dot(axis_shares, vec3(1.0));

    int used = 0;
    for (int i = 0; i < 4; i++) {
        used |= int(dot(step(1e-3, slot_shares[i]), vec4(1.0, 2.0, 4.0, 8.0))) << 4 * i;
    }
    vec3 colour = colour_and_outdoors.rgb;
    for (; used != 0; used &= used - 1) {
        int slot = findLSB(used);
        vec4 shares = slot < 8    ? slot < 4 ? slot_shares[0] : slot_shares[1]
                         : slot < 12 ? slot_shares[2]
                                  : slot_shares[3];
        colour += shares[slot & 3] *
                  triplanar(view.slots[slot], axis_shares, view.eye_in_grain + place, per_x, per_y);
    }
    set_ground_pixel(colour);
}
