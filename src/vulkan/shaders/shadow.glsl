// How much of the sun reaches a surface. cascades.c lays out the maps.
#include "landscape.glsl"

layout(set = 0, binding = 3) uniform sampler2DArrayShadow shadow_maps;

// The share of a cascade's span, in the logarithm of range, over which the next takes over.
const float OVERLAP = 0.15;

// `place` and `normal` are along the sun's axes.
float sample_cascade(int index, vec3 place, vec3 normal) {
    Cascade cascade = view.cascades[index];
    // Each tap follows the surface's own plane, so the lift need only clear the texels of one tap.
    vec3 lifted = place + normal * cascade.texel * (0.4 + 1.3 * length(normal.xy));
    vec2 slope = -normal.xy / max(normal.z, 0.2);
    float sum = 0.0;
    for (int row = 0; row < shadow_taps; row++) {
        for (int column = 0; column < shadow_taps; column++) {
            vec2 aside = (vec2(column, row) - 0.5 * float(shadow_taps - 1)) * cascade.texel;
            vec3 tap = (lifted + vec3(aside, dot(aside, slope))) * cascade.scale + cascade.offset;
            sum += textureGrad(shadow_maps, vec4(tap.xy, index, tap.z), vec2(0.0), vec2(0.0));
        }
    }
    return sum / float(max(shadow_taps * shadow_taps, 1));
}

// `place` is relative to the camera. `shares` are the outdoor and the sunlit ones of light_shares:
// past the last map, the baked light stands in for shadows.
float sun_share(vec3 place, vec3 normal, float facing, vec2 shares) {
    if (shadow_taps == 0) {
        return facing * shares.x;
    }
    float range = length(place);
    float level = max(log2(range / view.first_reach) * view.cascades_per_doubling, -0.5);
    float next_share = max(1.0 - (ceil(level) - level) / OVERLAP, 0.0);
    // Whole numbers end the loop even in a helper invocation, whose place may not be a number.
    int first = clamp(int(ceil(level)), 0, view.cascade_count);
    // The quads round an edge are widened in the maps, and would shade the surface beside them.
    float overhang = DEPTH_MAP_WIDENING * view.crack_angle * range;
    vec3 along_sun = view.sun_from_relative * (place + normal * overhang);
    vec3 normal_along_sun = view.sun_from_relative * normal;
    // Lavapipe skips a loop that no pixel needs, but runs both sides of every branch.
    int wanted = facing * shares.y > 0.0 ? 1 + int(next_share > 0.0) : 0;
    int end = min(first + wanted, view.cascade_count);
    float share = shares.x;
    for (int index = first; index < end; index++) {
        float seen = sample_cascade(index, along_sun, normal_along_sun);
        share += (seen * shares.y - shares.x) * (index == first ? 1.0 - next_share : next_share);
    }
    return facing * share * sun_past_clouds(place);
}
