// Starting jobs. A chunk's build needs the sky heights of 3 x 3 columns, each of which needs its
// span, and then the bits of 3 x 3 x 3 chunks.
#ifndef KARST_WORLD_LAUNCH_H
#define KARST_WORLD_LAUNCH_H

#include "world/world.h"

enum { FAR_BORDER = 2 }; // The cells around its column that a far job reads.

// Jobs that go to the workers together.
typedef struct launch {
    karst_world *world;
    node_queue jobs;
    size_t limit;
    karst_error *error;
} launch;

static inline bool launch_is_full(const launch *started) {
    return started->jobs.count >= started->limit;
}

// Puts a new job in `*slot`, unless one is there or the launch is full. KARST_OK if it did.
karst_result karst_launch_job(launch *started, job_kind kind, karst_int3 chunk, job **slot);
karst_result karst_launch_sky(launch *started, column *stack);

// Likewise for a build, once it has what it needs.
karst_result karst_launch_build(launch *started, column *stack, int32_t y, uint32_t products);

// Likewise for a far job, which gets room for its parts.
karst_result karst_launch_far(launch *started, karst_int3 place, int32_t level, size_t parts,
                              job **slot);

// Starts whichever jobs come next on the way to what a chunk lacks of `products`.
karst_result karst_pursue_chunk(launch *started, column *stack, int32_t y, uint32_t products,
                                bool may_build);

// Each gives KARST_OK when the thing is there, and KARST_NOT_READY when it is not, having started
// the next jobs on the way to it if it could.
karst_result karst_need_span(launch *started, column *stack);
karst_result karst_need_surroundings(launch *started, column *stack, int32_t y);

void karst_launch_submit(launch *started, task_order order);

// Throws away jobs that were not submitted. Their slots are the caller's to clear.
void karst_launch_abandon(launch *started);

// Borrows what is known around a chunk, apart from free lamps. False if any of it is missing.
bool karst_gather_surroundings(const karst_world *world, karst_int3 chunk, surroundings *near);

#endif
