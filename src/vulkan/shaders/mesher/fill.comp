#version 450
#extension GL_GOOGLE_include_directive : require
// Step 5: an invocation for each vertex and each triangle, so none idles while another works.
#include "batch.glsl"
#include "output.glsl"
#include "vertex.glsl"

layout(binding = BINDING_EDGES, std430) readonly buffer Edges {
    uvec2 edges[];
};

uint sample_of_note(uint note) {
    return note & (1 << NOTE_SAMPLE_BITS) - 1;
}

void fill_vertex(uint place) {
    uint note = page[place];
    uint facts = note >> NOTE_SAMPLE_BITS;
    uint words[6] = vertex_on_edge(sample_of_note(note), facts & 3, facts >= 4);
    [[unroll]] for (uint i = 0; i < 6; i++) {
        page[place + i] = words[i];
    }
}

void fill_triangle(uint place) {
    uint note = page[place];
    [[unroll]] for (uint i = 0; i < 3; i++) {
        uint edge = note >> NOTE_SAMPLE_BITS + 4 * i & 15;
        uint start = edge_start(sample_of_note(note), edge);
        uvec2 entry = edges[word_place(start / 32) * 3 + edge / 4];
        page[place + i] = job.index_base + entry.y + bitCount(entry.x & (1u << start % 32) - 1);
    }
}

void main() {
    FOR_EACH_ITEM(vertex, job.vertex_count) {
        fill_vertex(vertex_place(vertex));
    }
    FOR_EACH_ITEM(triangle, job.index_count / 3) {
        fill_triangle(index_place(3 * triangle));
    }
}
