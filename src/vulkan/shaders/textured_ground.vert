#version 450
#extension GL_GOOGLE_include_directive : require
#include "ground_vertex.glsl"

layout(location = 3) centroid out vec4 slot_shares[4];

void main() {
    set_vertex();
    vec4 dominant = vec4(view.materials[look.x].w), secondary = vec4(view.materials[look.y].w);
    for (int i = 0; i < 4; i++) {
        vec4 slots = vec4(1.0, 2.0, 3.0, 4.0) + 4.0 * float(i);
        slot_shares[i] =
            mix(vec4(equal(slots, dominant)), vec4(equal(slots, secondary)), float(look.z) / 255.0);
    }
}
