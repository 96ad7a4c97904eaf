// What every step of the mesher sees. A row of workgroups takes one job.
#extension GL_EXT_control_flow_attributes : require
#include "vulkan/mesher/layout.h"

layout(local_size_x = GROUP_SIZE) in;

layout(push_constant) uniform Range {
    job_range range;
};
layout(binding = BINDING_JOBS, std140) uniform Jobs {
    mesh_job jobs[BATCH_LIMIT];
};
// SMOOTH_CASE_WORDS.
layout(binding = BINDING_CASES, std430) readonly buffer Cases {
    uvec2 cases[];
};

// From a sample to the next along X, Y and Z.
const uvec3 STEPS = uvec3(1, SAMPLES_ACROSS *SAMPLES_ACROSS, SAMPLES_ACROSS);

uint job_number() {
    return range.first + gl_WorkGroupID.y;
}

#define job jobs[job_number()]

// Where a word of this job is in the arrays that have an item for each.
uint word_place(uint word) {
    return job_number() * CHUNK_WORDS + word;
}

// The edges of a case's indices from this one on, four bits each.
uint edges_from(uvec2 words, uint rank) {
    return rank < 8 ? words.x >> 4 * rank | words.y << 1 << 31 - 4 * rank
                    : words.y >> 4 * rank - 32;
}

uint index_count_of(uvec2 words) {
    return words.y >> 28;
}

// Shares out `count` items of the job among its row of workgroups.
#define FOR_EACH_ITEM(item, count)                                                                 \
    for (uint item = gl_GlobalInvocationID.x; item < (job.page == range.page ? (count) : 0);       \
         item += gl_NumWorkGroups.x * GROUP_SIZE)
