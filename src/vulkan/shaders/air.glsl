// What lies between a surface and the eye: haze and fog, or a liquid.
#include "sky.glsl"

// Blue is scattered most, so middle distances turn blue before far ones turn pale.
const vec3 SCATTERING = vec3(0.62, 0.94, 1.5);
const vec3 ABSORPTION = vec3(0.11, 0.045, 0.04); // By a liquid, for each voxel.

// The liquid round the eye, which is brighter towards its surface.
vec3 murk_towards(vec3 direction) {
    return view.murk_colour * (1.0 + 0.7 * direction.y);
}

vec3 seen_through_liquid(vec3 colour, vec3 direction, float range) {
    float wet = min(range, view.eye_depth / max(direction.y, 1e-6));
    return mix(murk_towards(direction), colour, exp(-ABSORPTION * wet));
}

// What is left of daylight at a place under the liquid, with the bright net that ripples focus.
vec3 light_through_liquid(vec3 place, float outdoors) {
    float under = max(view.eye_depth - place.y, 0.0);
    vec2 point = view.eye_in_grain.xz + place.xz;
    float folds = flat_noise(point + 0.5 * view.seconds).z +
                  flat_noise(mat2(1, 1, -1, 1) * point - 0.25 * view.seconds).z;
    float net = exp2(-9.0 * abs(folds)) * min(under, 1.0) * min(3.0 * outdoors, 1.0);
    return exp(-ABSORPTION * under * min(8.0 * outdoors, 1.0)) * (1.0 + net * view.from_sun.g);
}

// Haze starts slowly, which keeps the foreground rich. It then grows as a root, which gives depth
// to hills and mountains alike, and at last in proportion, which parts range from range. It thins
// away from the eye's height, as on peaks.
float haze_thickness(float range, float height) {
    float reach = range * view.haze_rate, rise = abs(height) * view.haze_rate;
    return (0.15 * sqrt(reach) + 0.012 * reach) * reach / ((1.0 + reach) * (1.0 + 0.9 * rise));
}

// Mist gathers on distant ground well below the eye. So from the air the land has no hard edge,
// while the farthest peaks still show.
float mist_thickness(float range, float height) {
    float reach = range * view.mist_rate, drop = max(-height * view.haze_rate - 0.2, 0.0);
    return reach * reach * reach * drop / (drop + 0.3);
}

// Takes light, and gives what the frame shows. `outdoors` is the surface's share of outdoor light.
// Haze needs light to show, so caves stay dark, though not from afar. Fog does not, since it hides
// the edge of the world.
vec3 seen_through_air(vec3 colour, float outdoors, float depth) {
    vec3 ray = pixel_ray();
    float ray_length = length(ray);
    float range = ray_length * depth;
    float fog = smoothstep(0.0, 1.0, (range - view.fog_start) * view.fog_rate);
    float lit = clamp(max(5.0 * outdoors, range / 128.0 - 1.0), 0.0, 1.0);
    float height = ray.y * depth;
    float thickness = haze_thickness(range, height) + mist_thickness(range, height);
    vec3 haze = SCATTERING * (thickness * lit * view.haze);
    // The first terms of exp.
    vec3 clear = (1.0 - fog * fog) / (1.0 + haze + 0.5 * haze * haze);
    vec3 sky = sky_colour(ray / ray_length, smoothstep(0.7, 1.0, fog), vec3(0.0));
    colour *= is_submerged ? light_through_liquid(ray * depth, outdoors) : vec3(1.0);
    vec3 seen = sky + (rolled_off(colour * view.exposure, view.knee) - sky) * clear;
    return is_submerged ? seen_through_liquid(seen, ray / ray_length, range) : seen;
}
