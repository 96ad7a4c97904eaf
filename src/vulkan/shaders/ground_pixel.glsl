// Lights a pixel of smooth ground.
#include "depth.glsl"
#include "grain.glsl"
#include "light.glsl"
#include "pixel.glsl"

layout(early_fragment_tests) in;
layout(location = 0) centroid in vec4 colour_and_outdoors;
layout(location = 1) centroid in vec4 normal_and_depth;
layout(location = 2) centroid in vec4 indoors_and_sunlit;

float depth = depth_at_centre(normal_and_depth.w);

// Slopes are shaded as if steeper, since under a high sun gentle ones would all look level.
const vec3 RELIEF = vec3(1.4, 1.0, 1.4);

void set_ground_pixel(vec3 colour) {
    float outdoors = colour_and_outdoors.a;
    vec3 normal = normal_and_depth.xyz, ray = pixel_ray(), place = ray * depth;
    float footprint = depth * view.pixel_angle / clamp(abs(dot(normal, ray)), 0.25, 1.0);
    vec4 grain = has_grain ? view.grain * grain_at(view.eye_in_grain + place, footprint) : vec4(0);
    vec3 rough = unit(normal * RELIEF - 0.09 * grain.xyz);
    vec4 light = light_on(rough);
    // Triangles stray from the surface that the normals describe, by more where they are larger.
    vec3 clear_of_facets = place + normal * (0.08 + 0.002 * depth);
    float sun = sun_share(clear_of_facets, unit(normal), facing_sun(rough),
                          vec2(outdoors, indoors_and_sunlit.a));
    // Indoor light hardly depends on the normal, so bumps are shaded as if it came from by the eye.
    float relief = dot(grain.xyz, 0.065 * (ray - UP));
    vec3 lit = light.rgb * outdoors + view.from_sun * sun +
               light.a * indoors_and_sunlit.rgb * max(1.0 + relief, 0.0);
    colour = mottled(colour, place);
    set_pixel(vec4(colour * (1.0 + 0.1 * grain.w) * lit, 1.0), outdoors, depth);
}
