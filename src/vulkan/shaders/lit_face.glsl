// The light on a block's face.
#include "face.glsl"
#include "pixel.glsl"

vec3 lit_colour(Face face, vec3 colour, vec4 shares, float facing) {
    float thinness = face.is_plant ? 0.0 : facing_and_thinness.y;
    colour = mix(colour, flat_colour(from_afar[TOP << 8 | face.record & 255]), thinness);
    vec3 normal = face.is_plant || facing_sun(normal_of(face.side)) == 0.0 ? UP
                                                                           : normal_of(face.side);
    // What is lit only for being thin stands in its own shadow, so it looks from its top.
    vec3 lift = UP * (facing_sun(normal_of(face.side)) == 0.0 ? min(8.0 * thinness, 1.0) : 0.0);
    // A plant is too thin to shade itself cleanly.
    lift = face.is_plant ? 0.4 * view.sun_direction : lift;
    float sun = sun_share(pixel_ray() * depth + lift, normal, facing, shares.xw);
    vec3 lit = mix_light(light, shares, face_lamps(face)) + view.from_sun * sun;
    return glows(face.look) ? colour : colour * lit;
}
