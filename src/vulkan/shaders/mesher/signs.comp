#version 450
#extension GL_GOOGLE_include_directive : require
// Step 1: a bit for each solid sample. No later step reads samples away from the surface.
#include "batch.glsl"

layout(binding = BINDING_INPUT, std430) readonly buffer Input {
    uvec4 eights[];
};
layout(binding = BINDING_SIGNS, std430) writeonly buffer Signs {
    uint signs[];
};

// Bits 0, 2, 4 and 6 for the even samples, and the same from bit 16 for the odd ones.
uint solid_among(uvec4 samples) {
    // A density up to the level leaves the bit above it unborrowed.
    uvec4 solid = ((uint(job.level) + 256) * 0x10001 - (samples & 0xFF00FF)) >> 8 & 0x10001;
    return solid.x | solid.y << 2 | solid.z << 4 | solid.w << 6;
}

uint sixteen_signs(uint place) {
    uint apart = solid_among(eights[place]) | solid_among(eights[place + 1]) << 8;
    return (apart | apart >> 15) & 0xFFFF;
}

void main() {
    uint word = gl_GlobalInvocationID.x;
    uint place = job_number() * (INPUT_BYTES / 16) + word * 4;
    signs[word_place(word)] = sixteen_signs(place) | sixteen_signs(place + 2) << 16;
}
