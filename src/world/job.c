#include "world/job.h"

#include "base/memory.h"
#include "base/result.h"
#include "world/saving/reading.h"

#include <time.h>

double karst_job_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

job *karst_job_create(heap *memory, job_kind kind, size_t sources) {
    job *work =
        memory_allocate_zeroed(&memory->allocator, sizeof *work + sources * sizeof *work->sources);
    if (work) {
        work->kind = kind;
    }
    return work;
}

karst_result karst_job_failure(const job *work, karst_error *error) {
    return work->result < 0 ? FAIL(error, work->result, "%s", work->error.message) : KARST_OK;
}

void karst_source_release(heap *memory, chunk_source *source) {
    karst_voxels_release(memory, &source->awake);
    karst_packed_release(memory, &source->packed);
    karst_buffer_release(memory, source->damage_cause);
    source->damage_cause = NULL;
}

chunk_source *karst_job_source(job *work, int32_t y) {
    for (size_t i = 0; i < work->source_count; i++) {
        if (work->sources[i].chunk.y == y) {
            return &work->sources[i];
        }
    }
    return NULL;
}

karst_result karst_job_generate(const job_context *context, job *work, int32_t y,
                                voxels *contents) {
    const double start = karst_job_clock();
    const karst_int3 chunk = {work->chunk.x, y, work->chunk.z};
    TRY(karst_load_chunk(context, chunk, karst_job_source(work, y), contents, &work->error));
    work->seconds.generate += karst_job_clock() - start;
    return KARST_OK;
}

void karst_job_scratch_destroy(heap *memory, job_scratch *scratch) {
    if (!scratch) {
        return;
    }
    karst_lighter_destroy(scratch->lighter);
    karst_block_mesher_destroy(scratch->block_mesher);
    karst_smooth_mesher_destroy(scratch->smooth_mesher);
    karst_far_scratch_destroy(memory, scratch->far);
    memory_release(&memory->allocator, scratch->digest);
    memory_release(&memory->allocator, scratch->cells);
    memory_release(&memory->allocator, scratch->bytes);
    memory_release(&memory->allocator, scratch->originals);
    memory_release(&memory->allocator, scratch);
}

void karst_release_scratch(heap *memory, workers *pool) {
    for (list_node *scratch; (scratch = node_queue_pop(&pool->idle_scratch));) {
        karst_job_scratch_destroy(memory, (job_scratch *)scratch);
    }
}

static karst_result run(const job_context *context, job *work, list_node **slot) {
    if (!*slot) {
        *slot = memory_allocate_zeroed(&context->memory->allocator, sizeof(job_scratch));
    }
    job_scratch *scratch = (job_scratch *)*slot;
    if (!scratch) {
        return out_of_memory(&work->error);
    }
    switch (work->kind) {
    case JOB_BOUND: return karst_job_bound(context, work);
    case JOB_SKY: return karst_job_sky(context, work);
    case JOB_BUILD: return karst_job_build(context, work, scratch);
    case JOB_PACK: return karst_job_pack(context, work, scratch);
    case JOB_FAR: return karst_job_far(context, work, scratch);
    case JOB_SAVE: return karst_job_save(context, work, scratch);
    case JOB_GENERATE:
    case JOB_WAKE: break;
    }
    return karst_job_generate(context, work, work->chunk.y, &work->generated);
}

void karst_job_run(void *context, list_node *task, list_node **scratch) {
    job *work = (job *)task;
    if (!work->cancelled) {
        work->result = run(context, work, scratch);
    }
}

void karst_job_reset(heap *memory, event_queue *events, job *work) {
    for (; work->scanned_count > 0; work->scanned_count--) {
        karst_voxels_release(memory, &work->scanned[work->scanned_count - 1]);
    }
    for (size_t i = 0; i < work->part_count; i++) {
        karst_events_withdraw(events, work->parts[i].mesh);
        work->parts[i].mesh = NULL;
    }
    karst_voxels_release(memory, &work->generated);
    karst_packed_release(memory, &work->packed);
    if (!work->has_light) {
        karst_light_release(memory, &work->light);
    }
    karst_buffer_release(memory, work->sky);
    karst_events_withdraw(events, work->mesh);
    work->sky = NULL;
    work->mesh = NULL;
}

void karst_job_destroy(heap *memory, event_queue *events, job *work) {
    karst_job_reset(memory, events, work);
    karst_light_release(memory, &work->light);
    if (work->kind == JOB_BUILD) {
        karst_surroundings_release(memory, &work->near);
        memory_release(&memory->allocator, (void *)work->near.free_lamps);
    }
    for (size_t i = 0; i < work->source_count; i++) {
        karst_source_release(memory, &work->sources[i]);
    }
    for (size_t i = 0; i < work->blob_count; i++) {
        karst_buffer_release(memory, work->blobs[i]);
    }
    memory_release(&memory->allocator, work->blobs);
    memory_release(&memory->allocator, work->parts);
    memory_release(&memory->allocator, work);
}
