// The usual compute mesher: a dispatch and a read-back of the count for each chunk. It borrows
// Karst's mesher to hold the chunks on the device, and shares its tables and vertex arithmetic.
// Every chunk goes into one buffer, large enough for any, so it never allocates.
#include "bench/rows/rows.h"
#include "rivals.h"
#include "vulkan/device/shaders.h"
#include "vulkan/mesher/mesher.h"

static const uint32_t code[] = {
#include "append.comp.inc"
};

enum { MESH_BYTES = sizeof(uint32_t) + sizeof(karst_smooth_vertex) * 15 * KARST_CHUNK_VOLUME };

typedef struct append_state {
    karst_gpu_mesher *holder;
    VkPipeline pipeline;
    buffer_pool pool;
    pool_span mesh; // The count of vertices, then the vertices.
    gpu_buffer read_back;
} append_state;

static karst_result prepare(bench_trial *trial, karst_error *error) {
    append_state *state = trial->state;
    karst_device *device = trial->input->device;
    TRY(karst_gpu_mesher_create(device, &state->holder, error));
    state->pool =
        (buffer_pool){.device = device,
                      .page_size = POOL_ALIGNMENT,
                      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                               VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                      .kind = MEMORY_DEVICE,
                      .layout = state->holder->kernels.page_layout};
    for (size_t i = 0; i < trial->input->count; i++) {
        TRY(karst_gpu_mesher_add(state->holder, &trial->input->grounds[i], error));
    }
    TRY(karst_gpu_mesher_run(state->holder, error)); // Which completes the uploads.
    TRY(karst_pool_take(&state->pool, MESH_BYTES, &state->mesh, error));
    TRY(karst_gpu_buffer_create(device, MESH_BYTES, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                MEMORY_READ_BACK, &state->read_back, error));
    return karst_compute_pipeline_create(device, (shader_code){code, sizeof code},
                                         state->holder->kernels.layout, &state->pipeline, error);
}

static void record_dispatch(const append_state *state, uint32_t chunk) {
    VkCommandBuffer commands = state->holder->copies.buffer;
    VkPipelineLayout layout = state->holder->kernels.layout;
    const VkDescriptorSet sets[] = {state->holder->batches[chunk / BATCH_LIMIT]->descriptors,
                                    state->pool.pages[state->mesh.page].descriptors};
    const job_range job = {.first = chunk % BATCH_LIMIT};
    vkCmdFillBuffer(commands, pool_buffer(&state->pool, state->mesh), 0, sizeof(uint32_t), 0);
    karst_memory_barrier(commands, USE_TRANSFER, USE_MESHING);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, state->pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, COUNT_OF(sets),
                            sets, 0, NULL);
    vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof job, &job);
    vkCmdDispatch(commands, KARST_CHUNK_VOLUME / GROUP_SIZE, 1, 1);
    karst_memory_barrier(commands, USE_MESHING, USE_TRANSFER);
}

// Submits what is recorded, with a copy of the count and of this many vertices.
static karst_result read_back(const append_state *state, uint32_t vertex_count,
                              karst_error *error) {
    const VkBufferCopy region = {.size =
                                     sizeof(uint32_t) + vertex_count * sizeof(karst_smooth_vertex)};
    vkCmdCopyBuffer(state->holder->copies.buffer, pool_buffer(&state->pool, state->mesh),
                    state->read_back.handle, 1, &region);
    return karst_gpu_mesher_finish_copies(state->holder, USE_HOST_READ, error);
}

static karst_result add_to_check(bench_trial *trial, karst_error *error) {
    const append_state *state = trial->state;
    const uint32_t *count = state->read_back.mapped;
    TRY(karst_commands_begin(trial->input->device, &state->holder->copies, error));
    TRY(read_back(state, *count, error));
    for (uint32_t i = 0; i < *count; i++) {
        trial->check += bench_vertex_check((const karst_smooth_vertex *)(count + 1) + i);
    }
    return KARST_OK;
}

static karst_result run(bench_trial *trial, karst_error *error) {
    const append_state *state = trial->state;
    for (uint32_t chunk = 0; chunk < trial->input->count; chunk++) {
        TRY(karst_commands_begin(trial->input->device, &state->holder->copies, error));
        record_dispatch(state, chunk);
        TRY(read_back(state, 0, error));
        trial->produced += *(const uint32_t *)state->read_back.mapped / 3;
        if (trial->checking) {
            TRY(add_to_check(trial, error));
        }
    }
    return KARST_OK;
}

static void release(bench_trial *trial) {
    append_state *state = trial->state;
    if (state->holder) {
        const karst_device *device = trial->input->device;
        vkDestroyPipeline(device->handle, state->pipeline, NULL);
        karst_gpu_buffer_destroy(device, &state->read_back);
        karst_pool_destroy(&state->pool);
        karst_gpu_mesher_destroy(state->holder);
    }
}

const bench_method rival_append = {"triangles", sizeof(append_state), prepare, run, release};
