// The light on a surface. look.c does the same sums for a host.
#include "view.glsl"

// Under the default look, a level face gets about 1 in all, and so shows its own colour.
vec3 outdoor_light(vec3 normal) {
    float facing = dot(normal, view.sun_direction);
    float sky_share = clamp(0.4 + 0.3 * normal.y + view.sky_lean * facing, 0.0, 1.0);
    return mix(view.from_ground, view.from_sky, sky_share) + view.from_sun * max(facing, 0.0);
}

// The light of caves comes from no one direction. This only tells floors, walls and roofs apart.
float indoor_light(vec3 normal) {
    return 0.78 + 0.14 * normal.y + 0.08 * normal.y * normal.y + 0.1 * normal.x * normal.x;
}

// The shares of outdoor and indoor light that reach a corner.
vec2 brightness_of(uint occlusion, uint sun) {
    return view.brightness[occlusion * 16 + sun].xy;
}
