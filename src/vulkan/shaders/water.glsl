// The surface of a liquid, near or far. It needs light.glsl and pixel.glsl.

// In one layer, the depth of what lies under water, as the camera sees it.
layout(set = 0, binding = 4) uniform sampler2DArray depth_maps;

// The land as the water of one height mirrors it, with left and right swapped.
// Where the sky shows, it is all zeros.
layout(set = 0, binding = 5) uniform sampler2DArray mirror_map;

const float DEEP = 64.0;
// A liquid's alpha is its opacity over this many voxels.
const float ALPHA_THICKNESS = 3.2;

// How far the bed lies under a point of the surface. Heights blend well at any angle, which
// distances along the ray would not.
float depth_of_bed(vec3 place) {
    vec2 size = view.map_size;
    // There is no map when only the far sea's walls are in sight.
    if (size.x == 0.0) {
        return DEEP;
    }
    vec2 point = gl_FragCoord.xy / view.frame_size * size - 0.5, first = floor(point);
    float near_distance = view.clip_from_relative[3].z, sum = 0.0, total = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1), texel = clamp(first + corner, vec2(0.0), size - 1.0);
        float nearness = texelFetch(depth_maps, ivec3(texel, view.bed_layer), 0).r;
        float slope = ray_through((texel + 0.5) / size * view.frame_size).y;
        float under = nearness > 0.0 ? place.y - slope * near_distance / nearness : DEEP;
        vec2 share = 1.0 - abs(first + corner - point);
        // Land in front of the water says nothing of its bed.
        float weight = (share.x * share.y + 1e-3) * (under < -0.5 ? 1e-4 : 1.0);
        sum += weight * clamp(under, 0.0, DEEP);
        total += weight;
    }
    return sum / total;
}

// The slope of the ripples, then the roughness of those too small to see.
vec3 ripples_at(vec3 place, float footprint) {
    // Quarters keep the periods of place and time.
    vec2 point = 0.25 * (view.eye_in_grain.xz + place.xz);
    mat2 back = mat2(1.0);
    vec3 ripples = vec3(0.0);
    float cell = 4.0;
    for (int i = 0; i < (cloud_octaves > 0 ? 4 : 2); i++) {
        float kept = clamp(1.2 - 1.6 * footprint / cell, 0.0, 1.0);
        vec2 flow = view.seconds * (i % 2 == 0 ? vec2(0.25, 0.0) : vec2(-0.25, 0.5));
        ripples += vec3(back * flat_noise(point + flow).xy * kept, 1.0 - kept);
        point = NEXT_OCTAVE * point;
        back = back * transpose(NEXT_OCTAVE) / OCTAVE_RATIO;
        cell /= OCTAVE_RATIO;
    }
    return ripples * vec3(0.022, 0.022, cloud_octaves > 0 ? 0.25 : 0.5);
}

// Schlick's approximation, for water.
float reflectance(float cosine) {
    float glancing = 1.0 - clamp(cosine, 0.0, 1.0), squared = glancing * glancing;
    return 0.02 + 0.98 * squared * squared * glancing;
}

vec4 mirrored_land(vec3 place, vec3 normal, float roughness) {
    // A ripple turns the mirrored ray far more up and down than sideways.
    vec3 ahead = normalize(vec3(place.x, 0.0, place.z) + 1e-6), aside = cross(ahead, UP);
    vec2 turn = vec2(0.25 * dot(normal, aside), 0.6 * dot(normal, ahead)) / view.pixel_angle;
    bool is_mirrored =
        view.water_height < 0.0 && abs(place.y - view.water_height) < 0.25 + 0.002 * abs(place.y);
    float streak = 0.5 + 0.002 * roughness / view.pixel_angle;
    const int TAPS = 4;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < (is_mirrored ? TAPS : 0); i++) {
        vec2 blur = vec2(float(i & 1) - 0.5, float(i) * streak);
        vec2 point = (gl_FragCoord.xy + turn + blur) / view.frame_size;
        point = clamp(vec2(1.0 - point.x, point.y) * view.map_size, vec2(0.5), view.map_size - 0.5);
        sum += textureLod(mirror_map, vec3(point / vec2(textureSize(mirror_map, 0)), 0.0), 0.0);
    }
    return sum / float(TAPS);
}

// The sky, the land and the sun as water mirrors them, then its reflectance.
// Ripples too small to see tilt it towards the eye.
vec4 reflection(vec3 place, vec3 normal, float roughness, float outdoors, float sun) {
    vec3 direction = normalize(place);
    float cosine = max(-dot(direction, normal), 0.0);
    vec3 mirrored = reflect(direction, normal);
    mirrored = normalize(vec3(mirrored.x, abs(mirrored.y) + 0.1 * roughness, mirrored.z));
    vec3 sky = clear_sky(mirrored);
    if (cloud_octaves > 0) {
        vec4 clouds = clouds_towards(mirrored, 0.01 + 0.05 * roughness, true);
        sky = mix(sky, clouds.rgb, clouds.a * (1.0 - 0.6 * roughness));
    }
    float spread = 0.001 + 0.008 * roughness;
    vec3 astray = unit(view.sun_direction - direction) - normal;
    float falloff = spread / (spread + dot(astray, astray));
    falloff *= falloff * falloff;
    vec3 glint = view.from_sun * view.disc_colour.r * (sun * 0.06 / spread * falloff);
    vec4 land = mirrored_land(place, normal, roughness);
    return vec4((sky * outdoors + glint) * (1.0 - land.a) + land.rgb,
                reflectance(cosine + 0.04 + 0.1 * roughness));
}

// `tint` has the liquid's colour and alpha. Gives a colour to blend by its own alpha.
vec4 water_colour(vec4 tint, uint side, vec3 ambient, vec4 shares, float depth) {
    vec3 place = pixel_ray() * depth, direction = normalize(place), normal = normal_of(side);
    float steepness = abs(dot(direction, normal));
    float footprint = depth * view.pixel_angle / max(steepness, 0.02);
    vec3 ripples = side == TOP ? ripples_at(place, footprint) : vec3(0.0);
    normal = normalize(normal - vec3(ripples.x, 0.0, ripples.y));
    if (!gl_FrontFacing && is_submerged) {
        // From below, the sky shows through a round window, and the rest mirrors the depths.
        float window = smoothstep(0.5, 0.75, dot(direction, normal));
        float mirrored = side == TOP ? 1.0 - 0.9 * window : 0.2;
        return vec4(view.murk_colour * (2.0 + 7.0 * (ripples.x + ripples.y)), mirrored);
    }
    float sun = sun_share(place, UP, 1.0, shares.xw);
    float under = side == TOP ? depth_of_bed(place) : 2.0;
    // The first voxel counts double, or shallows would look grey over sand.
    float thickness = (0.25 + under + min(under, 0.9)) * (1.8 - 0.8 * steepness) / ALPHA_THICKNESS;
    float opacity = 1.0 - pow(max(1.0 - tint.a, 1e-6), gl_FrontFacing ? thickness : 0.1);
    // Shallows are paler and greener, since less of their light has been absorbed.
    vec3 body = tint.rgb * mix(vec3(0.55, 0.6, 0.62), vec3(0.35, 2.1, 1.05), exp2(-0.28 * under));
    body *= ambient + view.from_sun * (facing_sun(UP) * mix(shares.x, sun, 0.6));

    vec4 mirror = reflection(place, normal, ripples.z, shares.x, sun);
    mirror.a *= gl_FrontFacing ? min(0.3 + 3.0 * under, 1.0) : 0.0;
    float alpha = 1.0 - (1.0 - opacity) * (1.0 - mirror.a);
    vec3 colour = mix(body * opacity, mirror.rgb / max(view.exposure, 1e-6), mirror.a);
    return vec4(colour / max(alpha, 1e-4), alpha);
}
