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
    float in_disc = clamp((0.0005 - from_sun) * 8000.0, 0.0, 1.0);
    return colour + view.disc_colour * (glow * view.from_sun.r + in_disc * disc * 4.0);
}

// Haze needs light to show, so caves stay dark. Fog does not, since it hides the edge of the world.
vec3 seen_through_air(vec3 colour, float brightness, float depth) {
    vec3 ray = pixel_ray();
    float ray_length = length(ray);
    float range = ray_length * depth;
    float fog = smoothstep(0.0, 1.0, (range - view.fog_start) * view.fog_rate);
    float haze = min(range * view.haze_rate, 1.0) * smoothstep(0.0, 0.2, brightness);
    float clear = (1.0 - fog * fog) * (1.0 - haze * haze);
    vec3 sky = sky_colour(ray / ray_length, max(1.0 - 20.0 * clear, 0.0));
    return sky + (colour - sky) * clear;
}
