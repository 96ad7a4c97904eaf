// The light on a block's face.
#include "face.glsl"
#include "pixel.glsl"

vec3 lit_colour(Face face, vec3 colour, vec4 shares) {
    float thinness = face.is_plant ? 0.0 : facing_and_thinness.y;
    colour = mix(colour, flat_colour(from_afar[TOP << 8 | face.record & 255]), thinness);
    colour = is_mottled(face.look) ? mottled(colour, pixel_ray() * depth) : colour;
    // A plant is too thin to shade itself cleanly.
    float reach = face.is_plant ? 0.4 : reach_for_sun(face.side, 1.0);
    float sun = sun_share(pixel_ray() * depth + reach * view.sun_direction,
                          reach > 0.0 ? view.sun_direction : normal_of(face.side),
                          facing_and_thinness.x, shares.xw);
    vec3 lit = mix_light(light, shares, face_lamps(face)) + view.from_sun * sun;
    return glows(face.look) ? colour : colour * lit;
}
