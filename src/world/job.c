#include "world/job.h"

#include "base/memory.h"
#include "base/result.h"
#include "world/cells.h"

#include <time.h>

double karst_job_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

const chunk_source *karst_job_source(const job *work, int32_t y) {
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
    const chunk_source *source = karst_job_source(work, y);
    TRY(karst_voxels_load(context->memory, context->desc, chunk, source ? &source->packed : NULL,
                          contents, &work->error));
    work->seconds.generate += karst_job_clock() - start;
    return KARST_OK;
}

karst_result karst_job_cells(const job_context *context, job *work, job_scratch *scratch,
                             const voxels *contents, layer_index layer, const void **cells) {
    const cell_array own = layer_cells(contents, layer, work->chunk);
    *cells = own.cells;
    if (own.cells) {
        return KARST_OK;
    }
    if (!MEMORY_RESERVE(&context->memory->allocator, scratch->cells, array_bytes(layer, own.box))) {
        return out_of_memory(&work->error);
    }
    karst_cells_copy(&(cell_array){scratch->cells, own.box, layer, 0}, &own, own.box);
    *cells = scratch->cells;
    return KARST_OK;
}

void karst_job_scratch_destroy(heap *memory, job_scratch *scratch) {
    karst_lighter_destroy(scratch->lighter);
    karst_block_mesher_destroy(scratch->block_mesher);
    karst_smooth_mesher_destroy(scratch->smooth_mesher);
    karst_far_scratch_destroy(memory, scratch->far);
    memory_release(&memory->allocator, scratch->digest);
    memory_release(&memory->allocator, scratch->cells);
    memory_release(&memory->allocator, scratch->bytes);
    memory_release(&memory->allocator, scratch);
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
        karst_voxels_release(memory, &work->sources[i].awake);
        karst_packed_release(memory, &work->sources[i].packed);
    }
    memory_release(&memory->allocator, work->parts);
    memory_release(&memory->allocator, work);
}
