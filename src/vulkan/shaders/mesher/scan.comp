#version 450
#extension GL_GOOGLE_include_directive : require
// Step 3, one workgroup to a job: lists the words that the surface crosses, each with the numbers
// of its first vertex and first index. Sums in a fixed order make the mesh the same every time.
#include "batch.glsl"

layout(binding = BINDING_COUNTS, std430) readonly buffer Counts {
    uvec4 counts[];
};
layout(binding = BINDING_CROSSED, std430) writeonly buffer Crossed {
    uvec4 crossed[];
};
layout(binding = BINDING_TOTALS, std430) writeonly buffer Totals {
    mesh_totals totals[];
};

// Words, vertices and indices.
shared uvec3 shares[GROUP_SIZE];

uvec3 sums_of(uint count) {
    return uvec3(min(count, 1), count & 0xFFFF, count >> 16);
}

void main() {
    uint rank = gl_LocalInvocationID.x;
    uint first = rank * SCAN_WORDS;
    uvec3 share = uvec3(0);
    for (uint word = first; word < first + SCAN_WORDS; word += 4) {
        uvec4 four = counts[word_place(word) / 4];
        share += sums_of(four.x) + sums_of(four.y) + sums_of(four.z) + sums_of(four.w);
    }
    shares[rank] = share;
    barrier();

    uvec3 before = uvec3(0);
    for (uint other = 0; other < rank; other++) {
        before += shares[other];
    }
    uint end = before.x + share.x;
    for (uint word = first; before.x < end; word += 4) {
        uvec4 four = counts[word_place(word) / 4];
        [[unroll]] for (uint i = 0; i < 4; i++) {
            if (four[i] != 0) {
                crossed[word_place(before.x)] = uvec4(word + i, before.yz, 0);
            }
            before += sums_of(four[i]);
        }
    }
    if (rank == GROUP_SIZE - 1) {
        totals[job_number()] = mesh_totals(before.x, before.y, before.z);
    }
}
