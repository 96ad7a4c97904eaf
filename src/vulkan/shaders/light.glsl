// The light on a surface. look.c does the same sums for a host.
#ifndef LIGHT_GLSL
#define LIGHT_GLSL
#include "view.glsl"

const vec3 UP = vec3(0.0, 1.0, 0.0);
const uint TOP = 3; // The side that faces up.

// For a sum of directions, which can cancel, as the normals of a thin sheet do.
vec3 unit(vec3 sum) {
    return sum * inversesqrt(max(dot(sum, sum), 1e-6));
}

vec3 normal_of(uint side) {
    return vec3(equal(uvec3(side >> 1), uvec3(0, 1, 2))) * (float(side & 1) * 2.0 - 1.0);
}

// The light of sky and land, then the strength of indoor light.
vec4 light_on(vec3 normal) {
    float facing = dot(normal, view.sun_direction);
    float sky_share = clamp(0.48 + 0.46 * normal.y + view.sky_lean * facing, 0.0, 1.0);
    // Indoor light comes from no one direction. This only tells floors, walls and roofs apart.
    return vec4(mix(view.from_ground, view.from_sky, sky_share),
                0.78 + 0.14 * normal.y + 0.08 * normal.y * normal.y + 0.1 * normal.x * normal.x);
}

float facing_sun(vec3 normal) {
    return max(dot(normal, view.sun_direction), 0.0);
}

// light_shares in look.h, dimmed by occlusion.
vec4 shares_of(uint occlusion, uint sun) {
    return view.brightness[occlusion * 16 + sun];
}

// A karst_glow's levels, from 0 to 1.
vec3 lamp_levels(uint glow) {
    return vec3(uvec3(glow, glow >> 4, glow >> 8) & 15) / 15.0;
}

// All but direct sun. A little of each lamp's colour spills into the others, since pure primaries
// look flat and harsh.
vec3 mix_light(vec4 light, vec4 shares, vec3 lamps) {
    lamps *= lamps;
    lamps += 0.035 * (lamps.gbr + lamps.brg - 2.0 * lamps);
    return light.rgb * shares.x + light.a * (shares.y + shares.z * lamps);
}

// Steps whose walls are about a pixel high would beat against the pixels, so such a wall takes on
// this much of the look of the top.
float wall_thinness(uint side, float height, float depth) {
    float pixels = height / max(depth * view.pixel_angle, 1e-9);
    return side >> 1 == 1 ? 0.0 : 0.8 - 0.8 * smoothstep(1.0, 4.5, pixels);
}

// How a block's side is lit, near or far.
struct SideLight {
    vec4 light;
    float facing;
};

// Leaves face every way, and light passes through them.
SideLight light_on_side(uint side, float thinness, bool is_leafy) {
    vec3 normal = normal_of(side);
    float facing = mix(facing_sun(normal), facing_sun(UP), thinness);
    vec4 light = mix(light_on(normal), light_on(UP), max(thinness, is_leafy ? 0.5 : 0.0));
    return SideLight(light, is_leafy ? 0.3 + 0.7 * facing : facing);
}

// A side that is turned from the sun is lit only if it is thin or leafy, and stands in its own
// shadow. This gives how far towards the sun it looks for other shadows.
float reach_for_sun(uint side, float height) {
    return facing_sun(normal_of(side)) == 0.0 ? 1.5 * height : 0.0;
}

#endif
