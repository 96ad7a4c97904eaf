#version 450
#extension GL_GOOGLE_include_directive : require
// Step 2: each word's vertices, and from bit 16 its indices.
#include "batch.glsl"
#include "crossings.glsl"

layout(binding = BINDING_COUNTS, std430) writeonly buffer Counts {
    uint counts[];
};

void main() {
    uint word = gl_GlobalInvocationID.x;
    crossings found = crossings_of(word);
    uint indices = 0;
    for (uint cells = found.cells; cells != 0; cells &= cells - 1) {
        indices += index_count_of(cases[case_at(found, findLSB(cells))]);
    }
    ivec3 vertices = bitCount(found.edges);
    counts[word_place(word)] = vertices.x + vertices.y + vertices.z | indices << 16;
}
