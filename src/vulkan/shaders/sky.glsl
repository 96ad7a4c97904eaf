// The sky, which both the background and the fog show.
#include "view.glsl"

// The ray through this pixel, one voxel long along the camera's axis.
vec3 pixel_ray() {
    return view.corner_ray + gl_FragCoord.x * view.ray_per_x + gl_FragCoord.y * view.ray_per_y;
}

// `disc` is how much of the sun's disc shows.
vec3 sky_colour(vec3 direction, float disc) {
    // Below the horizon it deepens a little too, so that a model does not hang in a blank.
    float height = max(direction.y, -0.2 * direction.y * direction.y * direction.y);
    float haze = (1.0 - height) * (1.0 - height);
    vec3 colour = view.zenith_colour + (view.horizon_colour - view.zenith_colour) * haze * haze;

    float from_sun = 1.0 - dot(direction, view.sun_direction);
    float glow = 0.003 / (0.006 + from_sun);
    float in_disc = clamp((0.00028 - from_sun) * 14000.0, 0.0, 1.0);
    return colour + view.disc_colour * (glow * view.from_sun.r + in_disc * disc * 4.0);
}

// Blue is scattered most, so middle distances turn blue before far ones turn pale.
const vec3 SCATTERING = vec3(0.68, 0.85, 1.45);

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

// `outdoors` is the surface's share of outdoor light. Haze needs light to show, so caves stay dark,
// though not from afar. Fog does not, since it hides the edge of the world.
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
    vec3 sky = sky_colour(ray / ray_length, max(1.0 - 200.0 * clear.r, 0.0));
    return sky + (colour - sky) * clear;
}
