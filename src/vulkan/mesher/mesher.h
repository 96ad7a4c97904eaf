// The inside of a karst_gpu_mesher.
#ifndef KARST_VULKAN_MESHER_MESHER_H
#define KARST_VULKAN_MESHER_MESHER_H

#include "karst/vulkan/mesher.h"
#include "vulkan/mesher/batch.h"

// The public batch is several of these, so that the device works on one while the processor finds
// room for the meshes of another.
enum { MESHER_BATCHES = KARST_GPU_BATCH_LIMIT / BATCH_LIMIT };

struct karst_gpu_mesher {
    const karst_device *device;
    mesher_kernels kernels;
    mesh_batch *batches[MESHER_BATCHES]; // NULL until needed.
    uint32_t count;
    uint32_t meshed_count; // The chunks that the last run saw to the end.

    buffer_pool meshes;
    pool_span spans[KARST_GPU_BATCH_LIMIT];
    command_list copies;
    gpu_buffer read_back;
};

// Gives the batch that the next chunk goes in.
karst_result karst_gpu_mesher_open_batch(karst_gpu_mesher *mesher, mesh_batch **batch,
                                         karst_error *error);

// Finds room for the meshes of a batch that has been sent to be counted, and submits their writing.
karst_result karst_gpu_mesher_write(karst_gpu_mesher *mesher, uint32_t batch_number,
                                    karst_error *error);

// Runs what was recorded in `copies`, and waits for it.
karst_result karst_gpu_mesher_finish_copies(karst_gpu_mesher *mesher, resource_use next_use,
                                            karst_error *error);

#endif
