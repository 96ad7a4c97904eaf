#version 450
#extension GL_GOOGLE_include_directive : require
// An invocation for each cell, which appends its triangles, unindexed, through an atomic counter.
#include "vulkan/shaders/mesher/batch.glsl"
#include "vulkan/shaders/mesher/vertex.glsl"

layout(set = 1, binding = 0, std430) buffer Mesh {
    uint vertex_count;
    uint vertices[][6];
};

void main() {
    uint number = gl_GlobalInvocationID.x;
    uint cell = (number % 64 + 1) * STEPS.x + (number / 64 % 64 + 1) * STEPS.z +
                (number / 4096 + 1) * STEPS.y;
    uint cell_case = 0;
    [[unroll]] for (uint corner = 0; corner < 8; corner++) {
        uvec3 apart = (uvec3(corner) >> uvec3(0, 1, 2) & 1) * STEPS;
        cell_case |= uint(density_at(cell + apart.x + apart.y + apart.z) < job.level) << corner;
    }
    if (cell_case == 0 || cell_case == 255) {
        return;
    }
    uvec2 words = cases[cell_case];
    uint count = index_count_of(words);
    uint first = atomicAdd(vertex_count, count);
    for (uint i = 0; i < count; i++) {
        uint edge = edges_from(words, i) & 15;
        uint start = edge_start(cell, edge);
        vertices[first + i] = vertex_on_edge(start, edge / 4, density_at(start) < job.level);
    }
}
