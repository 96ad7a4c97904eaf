// The light on a surface. look.c does the same sums for a host.
#include "view.glsl"

// Outdoor light, then the strength of indoor light. Under the default look, a level face gets about
// 1 of either, and so shows its own colour.
vec4 light_on(vec3 normal) {
    float facing = dot(normal, view.sun_direction);
    float sky_share = clamp(0.4 + 0.3 * normal.y + view.sky_lean * facing, 0.0, 1.0);
    // Indoor light comes from no one direction. This only tells floors, walls and roofs apart.
    return vec4(mix(view.from_ground, view.from_sky, sky_share) + view.from_sun * max(facing, 0.0),
                0.78 + 0.14 * normal.y + 0.08 * normal.y * normal.y + 0.1 * normal.x * normal.x);
}

// light_shares in look.h, dimmed by occlusion.
vec3 shares_of(uint occlusion, uint sun) {
    return view.brightness[occlusion * 16 + sun].xyz;
}

// A karst_glow's levels, from 0 to 1.
vec3 lamp_levels(uint glow) {
    return vec3(uvec3(glow, glow >> 4, glow >> 8) & 15) / 15.0;
}

// A little of each lamp's colour spills into the others, since pure primaries look flat and harsh.
vec3 mix_light(vec4 light, vec3 shares, vec3 lamps) {
    lamps *= lamps;
    lamps += 0.035 * (lamps.gbr + lamps.brg - 2.0 * lamps);
    return light.rgb * shares.x + light.a * (shares.y + shares.z * lamps);
}
