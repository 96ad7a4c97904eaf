// A batch's two submissions.
#include "mesh/smooth/cases.h"
#include "vulkan/device/descriptors.h"
#include "vulkan/mesher/batch.h"

enum { NO_PAGE = INT32_MAX };

static const uint32_t case_table[CASE_TABLE_BYTES / sizeof(uint32_t)] = SMOOTH_CASE_WORDS;

static void record_step(const mesh_batch *batch, mesher_step step, uint32_t items, uint32_t jobs) {
    VkCommandBuffer commands = batch->commands.buffer;
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, batch->kernels->steps[step]);
    vkCmdDispatch(commands, (items + GROUP_SIZE - 1) / GROUP_SIZE, jobs, 1);
    karst_memory_barrier(commands, USE_MESHING, USE_MESHING);
}

static void choose_jobs(const mesh_batch *batch, job_range jobs) {
    vkCmdPushConstants(batch->commands.buffer, batch->kernels->layout, VK_SHADER_STAGE_COMPUTE_BIT,
                       0, sizeof jobs, &jobs);
}

static void bind_set(const mesh_batch *batch, uint32_t number, VkDescriptorSet set) {
    vkCmdBindDescriptorSets(batch->commands.buffer, VK_PIPELINE_BIND_POINT_COMPUTE,
                            batch->kernels->layout, number, 1, &set, 0, NULL);
}

static void record_input_copies(const mesh_batch *batch) {
    for (uint32_t i = batch->copied_count; batch->staging.handle && i < batch->count; i++) {
        const VkDeviceSize offset = (VkDeviceSize)i * INPUT_BYTES;
        const VkBufferCopy regions[] = {
            {offset, offset, batch->jobs[i].sun == SUN_FROM_ARRAY ? LAMPS_OFFSET : SUN_OFFSET},
            {offset + LAMPS_OFFSET, offset + LAMPS_OFFSET, INPUT_BYTES - LAMPS_OFFSET}};
        vkCmdCopyBuffer(batch->commands.buffer, batch->staging.handle,
                        batch->buffers[BINDING_INPUT].handle, 1 + batch->jobs[i].has_lamps,
                        regions);
    }
}

// Starts recording, with all that the shaders read on its way to them.
static karst_result begin(mesh_batch *batch, karst_error *error) {
    TRY(karst_commands_begin(batch->device, &batch->commands, error));
    VkCommandBuffer commands = batch->commands.buffer;
    record_input_copies(batch);
    vkCmdUpdateBuffer(commands, batch->buffers[BINDING_JOBS].handle, 0,
                      batch->count * sizeof(mesh_job), batch->jobs);
    vkCmdUpdateBuffer(commands, batch->buffers[BINDING_CASES].handle, 0, sizeof case_table,
                      case_table);
    karst_memory_barrier(commands, USE_TRANSFER, USE_MESHING);
    bind_set(batch, 0, batch->descriptors);
    return KARST_OK;
}

static karst_result submit(mesh_batch *batch, karst_error *error) {
    TRY(karst_commands_submit(batch->device, &batch->commands, VK_NULL_HANDLE, VK_NULL_HANDLE,
                              error));
    batch->copied_count = batch->count;
    return KARST_OK;
}

karst_result karst_batch_submit_count(mesh_batch *batch, karst_error *error) {
    TRY(begin(batch, error));
    choose_jobs(batch, (job_range){0});
    record_step(batch, STEP_SIGNS, CHUNK_WORDS, batch->count);
    record_step(batch, STEP_COUNT, CHUNK_WORDS, batch->count);
    record_step(batch, STEP_SCAN, GROUP_SIZE, batch->count);
    karst_memory_barrier(batch->commands.buffer, USE_MESHING, USE_HOST_READ);
    return submit(batch, error);
}

static mesh_totals totals_of(const mesh_batch *batch, uint32_t chunk) {
    return ((const mesh_totals *)batch->buffers[BINDING_TOTALS].mapped)[chunk];
}

surface_size karst_batch_size(const mesh_batch *batch, uint32_t chunk) {
    const mesh_totals totals = totals_of(batch, chunk);
    return (surface_size){totals.vertex_count, totals.index_count};
}

// Each job gets as many invocations as the mean one can use; larger ones go round again.
static void record_page(const mesh_batch *batch, const buffer_pool *pool, uint32_t page) {
    uint32_t first = 0, last = 0, jobs = 0, crossed = 0, vertices = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        if (batch->jobs[i].page == page) {
            first = jobs++ == 0 ? i : first;
            last = i;
            crossed += batch->jobs[i].crossed_count;
            vertices += batch->jobs[i].vertex_count;
        }
    }
    if (jobs > 0) {
        bind_set(batch, SET_PAGE, pool->pages[page].descriptors);
        choose_jobs(batch, (job_range){first, page});
        record_step(batch, STEP_LIST, crossed / jobs, last + 1 - first);
        record_step(batch, STEP_FILL, vertices / jobs, last + 1 - first);
    }
}

karst_result karst_batch_submit_write(mesh_batch *batch, const buffer_pool *pool,
                                      const pool_span *spans, karst_error *error) {
    for (uint32_t i = 0; i < batch->count; i++) {
        const mesh_totals totals = totals_of(batch, i);
        mesh_job *job = &batch->jobs[i];
        job->crossed_count = totals.crossed_count;
        job->vertex_count = totals.vertex_count;
        job->index_count = totals.index_count;
        job->page = spans[i].bytes.size > 0 ? spans[i].page : NO_PAGE;
        job->first_word = (uint32_t)(spans[i].bytes.offset / sizeof(uint32_t));
    }
    TRY(begin(batch, error));
    for (uint32_t page = 0; page < pool->page_count; page++) {
        record_page(batch, pool, page);
    }
    karst_memory_barrier(batch->commands.buffer, USE_MESHING, USE_DRAWING);
    karst_memory_barrier(batch->commands.buffer, USE_MESHING, USE_TRANSFER);
    return submit(batch, error);
}
