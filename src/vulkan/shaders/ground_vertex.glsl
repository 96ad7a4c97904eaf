// Places and lights a vertex of smooth ground.
#include "light.glsl"

layout(location = 0) in vec3 chunk_corner;

// karst_smooth_vertex.
layout(location = 1) in vec3 position;
layout(location = 2) in ivec4 normal_and_lamps;
layout(location = 3) in uvec4 look; // Two materials, their blend, and the sun.

// At the centroid, since they run wild just outside a triangle that is seen edge on.
layout(location = 0) centroid out vec4 colour_and_outdoors;
layout(location = 1) centroid out vec4 normal_and_depth;
layout(location = 2) centroid out vec4 indoors_and_sunlit;

// The wireframe must land on the surfaces that it outlines.
invariant gl_Position;

void set_vertex() {
    // Two chunks that share a vertex round the same sum here, so no crack opens between them.
    precise vec3 relative = (chunk_corner + position) - view.eye_in_voxel;
    gl_Position = view.clip_from_relative * vec4(relative, 1.0);
    if (is_depth_only) {
        return;
    }

    vec3 colour =
        mix(view.materials[look.x].rgb, view.materials[look.y].rgb, float(look.z) / 255.0);
    vec4 shares = shares_of(0, min(look.w, 15));
    colour_and_outdoors = vec4(colour, shares.x);
    normal_and_depth = vec4(vec3(normal_and_lamps.xyz) / 32767.0, gl_Position.w);
    vec3 indoors = mix_light(vec4(0, 0, 0, 1), shares, lamp_levels(uint(normal_and_lamps.w)));
    indoors_and_sunlit = vec4(indoors, shares.w);
}
