// Daylight on a surface, and the curve that dims it in corners and caves.
#include "view.glsl"

// Linear. Under the default sun, a level face gets about 1 in all, and so shows its own colour.
const vec3 SUNLIGHT = vec3(0.58, 0.50, 0.37);
const vec3 SKYLIGHT = vec3(0.56, 0.60, 0.68);
const vec3 GROUNDLIGHT = vec3(0.37, 0.37, 0.37);

vec3 daylight(vec3 normal) {
    float facing = dot(normal, view.sun_direction);
    // The sky is brighter towards the sun, which tells shaded walls apart.
    float sky_share = clamp(0.4 + 0.3 * normal.y + 0.75 * facing, 0.0, 1.0);
    return mix(GROUNDLIGHT, SKYLIGHT, sky_share) + SUNLIGHT * max(facing, 0.0);
}

float brightness_of(uint occlusion, uint sun) {
    return view.brightness[occlusion * 16 + sun].x;
}
