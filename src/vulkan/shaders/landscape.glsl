// What varies across the land on a large scale. Low quality leaves it out, along with the clouds.
#include "flat_noise.glsl"
#include "view.glsl"

// Noise over the world's X and Z whose largest cells are `cell` voxels wide: a power of two that
// is at most a 256th of LAND_PERIOD.
float land_noise(vec3 place, float cell, float drift, int octaves) {
    vec2 point = (view.eye_in_land + place.xz) / cell + vec2(drift, 0.0);
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        point = NEXT_OCTAVE * point;
        sum += weight * flat_noise(point).z;
        weight *= 0.55;
    }
    return sum;
}

// The share of the sun that passes the clouds. The foreground is kept in the sun.
float sun_past_clouds(vec3 place) {
    float strength = min(4.0 * view.clouds, 0.85) * smoothstep(200.0, 700.0, length(place.xz));
    float density = land_noise(place, 2048.0, view.cloud_drift, strength > 0.0 ? 3 : 0);
    return 1.0 - strength * smoothstep(-0.05, 0.3, density + 2.4 * view.clouds - 1.15);
}

// Lush and dry patches, without which a plain of one block looks painted. Greens change most.
vec3 mottled(vec3 colour, vec3 place) {
    if (!has_grain || cloud_octaves == 0) {
        return colour;
    }
    float dryness = view.grain * land_noise(place, 256.0, 0.0, 4) / (1.0 + length(place) / 8192.0);
    float greenness = clamp(2.0 * (colour.g - colour.r) / (colour.g + 1e-4), 0.0, 1.0);
    return colour * max(1.0 + dryness * mix(vec3(0.07), vec3(0.3, 0.13, 0.0), greenness), 0.0);
}
