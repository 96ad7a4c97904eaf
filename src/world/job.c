#include "world/job.h"

#include "base/memory.h"
#include "base/result.h"

#include <time.h>

double karst_job_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

karst_result karst_job_generate(const job_context *context, job *work, int32_t y,
                                voxels *contents) {
    const double start = karst_job_clock();
    const karst_int3 chunk = {work->chunk.x, y, work->chunk.z};
    TRY(karst_voxels_generate(context->memory, context->desc, chunk, contents, &work->error));
    work->seconds.generate += karst_job_clock() - start;
    return KARST_OK;
}

// Makes whichever parts of the scratch are missing.
static karst_result prepare_scratch(const job_context *context, list_node **slot,
                                    karst_error *error) {
    const karst_allocator *allocator = &context->memory->allocator;
    if (!*slot) {
        *slot = memory_allocate_zeroed(allocator, sizeof(job_scratch));
    }
    job_scratch *scratch = (job_scratch *)*slot;
    if (!scratch) {
        return out_of_memory(error);
    }
    if (!scratch->lighter) {
        TRY(karst_lighter_create(allocator, context->desc->simd, &scratch->lighter, error));
    }
    if (!scratch->block_mesher && has_blocks(context->desc)) {
        TRY(karst_block_mesher_create(allocator, context->desc->simd, &scratch->block_mesher,
                                      error));
    }
    if (!scratch->smooth_mesher && has_ground(context->desc)) {
        TRY(karst_smooth_mesher_create(allocator, context->desc->simd, &scratch->smooth_mesher,
                                       error));
    }
    return KARST_OK;
}

void karst_job_scratch_destroy(heap *memory, job_scratch *scratch) {
    karst_lighter_destroy(scratch->lighter);
    karst_block_mesher_destroy(scratch->block_mesher);
    karst_smooth_mesher_destroy(scratch->smooth_mesher);
    memory_release(&memory->allocator, scratch->uniform_blocks);
    memory_release(&memory->allocator, scratch);
}

static karst_result run(const job_context *context, job *work, list_node **scratch) {
    switch (work->kind) {
    case JOB_BOUND: return karst_job_bound(context, work);
    case JOB_SKY: return karst_job_sky(context, work);
    case JOB_GENERATE: return karst_job_generate(context, work, work->chunk.y, &work->generated);
    case JOB_BUILD: break;
    }
    TRY(prepare_scratch(context, scratch, &work->error));
    return karst_job_build(context, work, (job_scratch *)*scratch);
}

void karst_job_run(void *context, list_node *task, list_node **scratch) {
    job *work = (job *)task;
    if (!work->cancelled) {
        work->result = run(context, work, scratch);
    }
}

void karst_job_destroy(heap *memory, event_queue *events, job *work) {
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        karst_voxels_release(memory, &work->around[i]);
    }
    for (int i = 0; i < 9; i++) {
        karst_buffer_release(memory, work->skies[i / 3][i % 3]);
    }
    for (int i = 0; i < work->scanned_count; i++) {
        karst_voxels_release(memory, &work->scanned[i]);
    }
    karst_voxels_release(memory, &work->generated);
    karst_buffer_release(memory, work->sky);
    karst_buffer_release(memory, work->light.sun);
    karst_events_withdraw(events, work->mesh);
    memory_release(&memory->allocator, work);
}
