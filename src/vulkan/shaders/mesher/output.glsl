// The page that takes the mesh. Until step 5 fills it in, the first word of each vertex and of each
// triangle holds a note of what it is to be, so the lists take no memory of their own.
layout(set = 1, binding = 0, std430) buffer Page {
    uint page[];
};

// A note has a sample in its low bits: the lowest of the edge or cell. Above that, a vertex has its
// axis and whether that sample is solid; a triangle has its three edges, in four bits each.
const uint NOTE_SAMPLE_BITS = 19;

uint vertex_place(uint vertex) {
    return job.first_word + 6 * vertex;
}

uint index_place(uint index) {
    return vertex_place(job.vertex_count) + index;
}
