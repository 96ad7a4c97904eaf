#version 450
#extension GL_GOOGLE_include_directive : require
// Step 4: each crossed word leaves a note in each of its vertices and triangles.
#include "batch.glsl"
#include "crossings.glsl"
#include "output.glsl"

layout(binding = BINDING_CROSSED, std430) readonly buffer Crossed {
    uvec4 crossed[];
};
// For each word and axis: its crossed edges, and the number of the first one's vertex.
layout(binding = BINDING_EDGES, std430) writeonly buffer Edges {
    uvec2 edges[];
};

void list_vertices(uint word, crossings found, uint vertex) {
    [[unroll]] for (uint axis = 0; axis < 3; axis++) {
        edges[word_place(word) * 3 + axis] = uvec2(found.edges[axis], vertex);
        for (uint left = found.edges[axis]; left != 0; left &= left - 1) {
            uint bit = findLSB(left);
            uint facts = axis | (found.corners[0] >> bit & 1) << 2;
            page[vertex_place(vertex++)] = word * 32 + bit | facts << NOTE_SAMPLE_BITS;
        }
    }
}

void list_triangles(uint word, crossings found, uint index) {
    for (uint left = found.cells; left != 0; left &= left - 1) {
        uint bit = findLSB(left);
        uvec2 words = cases[case_at(found, bit)];
        for (uint rank = 0; rank < index_count_of(words); rank += 3, index += 3) {
            page[index_place(index)] = word * 32 + bit | edges_from(words, rank)
                                                             << NOTE_SAMPLE_BITS;
        }
    }
}

void main() {
    FOR_EACH_ITEM(item, job.crossed_count) {
        uvec3 entry = crossed[word_place(item)].xyz;
        crossings found = crossings_of(entry.x);
        list_vertices(entry.x, found, entry.y);
        list_triangles(entry.x, found, entry.z);
    }
}
