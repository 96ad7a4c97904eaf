// The sky, which the background, the fog and water all show.
#include "flat_noise.glsl"
#include "view.glsl"

// The ray through a point of the frame, one voxel long along the camera's axis.
vec3 ray_through(vec2 point) {
    return view.corner_ray + point.x * view.ray_per_x + point.y * view.ray_per_y;
}

vec3 pixel_ray() {
    return ray_through(gl_FragCoord.xy);
}

// karst_look_tone, after the exposure.
vec3 rolled_off(vec3 colour, float knee) {
    vec4 values = vec4(colour, max(max(colour.r, colour.g), max(colour.b, 1e-9)));
    vec4 over = max(values - knee, 0.0);
    vec4 rolled = min(values, knee) + over * (1.0 - knee) / (over + (1.0 - knee));
    return mix(rolled.rgb, colour * (rolled.a / values.a), 1.0 / (1.0 + 0.25 * over.a * over.a));
}

vec3 clear_sky(vec3 direction) {
    // Below the horizon it deepens a little too, so that a model does not hang in a blank.
    float height = max(direction.y, -0.2 * direction.y * direction.y * direction.y);
    float low = (1.0 - height) * (1.0 - height);
    float from_sun = 1.0 - dot(direction, view.sun_direction);
    // A low sun warms its own side of the horizon, and leaves the other in the earth's shadow.
    float away = view.dusk * from_sun / (0.45 + from_sun);
    vec3 horizon = view.horizon_colour + (view.dusk_colour - view.horizon_colour) * away;
    float band = low * low * (1.0 - 0.4 * (1.0 - low) * sign(view.disc_colour.r));
    vec3 colour = view.zenith_colour + (horizon - view.zenith_colour) * band;
    // Orange and blue alone would meet in mauve.
    colour += view.from_sky * vec3(0.0, 0.55, 0.1) * (view.dusk * band * (1.0 - band));
    float glow = 0.0008 / (0.002 + from_sun) + 0.02 * view.dusk * low / (0.06 + from_sun);
    return colour + view.disc_colour * (glow * view.from_sun.r);
}

// A layer of cloud at no finite distance: its colour, and how much it covers. `blur` is the angle
// under which detail is left out.
vec4 clouds_towards(vec3 direction, float blur, bool is_wanted) {
    float nearness = max(direction.y, 0.0) + 0.14;
    vec2 point = 1.3 * direction.xz / nearness + vec2(view.cloud_drift, 40.0);
    float footprint = 1.3 * blur / (nearness * nearness);
    vec2 sunward = view.sun_direction.xz - 0.6 * direction.xz;
    float density = 0.0, rise = 0.0, weight = 1.0;
    int octaves = is_wanted && direction.y > 0.0 ? cloud_octaves : 0;
    for (int i = 0; i < octaves; i++) {
        vec3 noise = flat_noise(point) * weight * clamp(1.5 - 2.0 * footprint, 0.0, 1.0);
        density += noise.z;
        rise += dot(noise.xy, sunward);
        point = NEXT_OCTAVE * point;
        sunward = NEXT_OCTAVE * sunward * 0.5;
        footprint *= OCTAVE_RATIO;
        weight *= 0.52;
    }
    float thickness = max(density + 2.4 * view.clouds - 1.2, 0.0);
    float cover = smoothstep(0.0, 0.55, thickness) * smoothstep(0.0, 0.16, direction.y);
    // The side that thins towards the sun is lit, and thick middles are grey.
    float lit = clamp(0.9 - 0.42 * rise - 0.7 * thickness, 0.05, 1.3);
    vec3 shade = (0.55 - 0.25 * view.dusk) * view.horizon_colour + 0.3 * view.from_sky;
    return vec4(shade + view.from_sun * lit * (0.9 - 0.35 * view.dusk),
                octaves > 0 ? cover * min(8.0 * view.clouds, 0.96) : 0.0);
}

// `detail` is how much of the clouds and of the sun's disc shows. `stars` lie behind the clouds.
vec3 sky_colour(vec3 direction, float detail, vec3 stars) {
    float from_sun = distance(direction, view.sun_direction);
    float in_disc = clamp((0.021 - from_sun) / max(view.pixel_angle, 0.002), 0.0, 1.0);
    vec3 colour = clear_sky(direction) + stars + view.disc_colour * (in_disc * detail * 6.0);
    if (cloud_octaves > 0) {
        vec4 clouds = clouds_towards(direction, view.pixel_angle, detail > 0.0);
        colour += (clouds.rgb - colour) * (clouds.a * detail);
    }
    return rolled_off(colour, view.sky_knee);
}
