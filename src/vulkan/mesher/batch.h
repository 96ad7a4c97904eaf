// Chunks that are meshed together, in two submissions. The first counts their vertices and
// triangles; the second writes each mesh into a piece of just its size, so none can overflow.
#ifndef KARST_VULKAN_MESHER_BATCH_H
#define KARST_VULKAN_MESHER_BATCH_H

#include "vulkan/device/commands.h"
#include "vulkan/device/pool.h"
#include "vulkan/mesher/kernels.h"
#include "vulkan/mesher/layout.h"
#include "vulkan/meshes/surface.h"

typedef struct mesh_batch {
    const karst_device *device;
    const mesher_kernels *kernels;
    gpu_buffer buffers[MESHER_BINDING_COUNT];
    gpu_buffer staging; // None if the processor writes the input in place.
    VkDescriptorPool descriptor_pool;
    VkDescriptorSet descriptors;
    command_list commands;

    uint32_t capacity, count;
    uint32_t copied_count; // Chunks whose input has left the staging buffer.
    mesh_job jobs[BATCH_LIMIT];
} mesh_batch;

// `kernels` must outlive it. `*batch` is left alone on failure.
karst_result karst_batch_create(const karst_device *device, const mesher_kernels *kernels,
                                uint32_t capacity, mesh_batch **batch, karst_error *error);

// Waits for it. Accepts NULL.
void karst_batch_destroy(mesh_batch *batch);

// Adding needs a batch that has room and is not running.
karst_result karst_batch_add_chunk(mesh_batch *batch, const karst_ground_input *input,
                                   karst_error *error);

// Adds up to 64 cells each way of a valid grid, from sample `first`.
void karst_batch_add_tile(mesh_batch *batch, const karst_grid *grid, float iso, karst_int3 first);

static inline void batch_empty(mesh_batch *batch) {
    batch->count = batch->copied_count = 0;
}

karst_result karst_batch_submit_count(mesh_batch *batch, karst_error *error);

// Once the count has finished.
surface_size karst_batch_size(const mesh_batch *batch, uint32_t chunk);

// `spans` has a piece of the pool for each chunk, or none to leave that chunk out. Later
// submissions may draw or copy the meshes.
karst_result karst_batch_submit_write(mesh_batch *batch, const buffer_pool *pool,
                                      const pool_span *spans, karst_error *error);

#endif
