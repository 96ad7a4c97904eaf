// A renderer's chunks on their way through the mesher.
#ifndef KARST_VULKAN_MESHER_QUEUE_H
#define KARST_VULKAN_MESHER_QUEUE_H

#include "vulkan/mesher/batch.h"
#include "vulkan/meshes/chunk_mesh.h"

enum { QUEUE_BATCHES = 16, QUEUE_BATCH_CHUNKS = 12 };

typedef enum batch_stage { STAGE_FILLING, STAGE_COUNTING, STAGE_WRITING } batch_stage;

typedef struct queued_batch {
    mesh_batch *batch; // NULL while it is not needed.
    batch_stage stage;
    uint32_t idle_updates;
    chunk_mesh *meshes[QUEUE_BATCH_CHUNKS]; // Those that await their ground, and otherwise NULL.
} queued_batch;

// Starts as all zeros, and takes no buffers from the device until its first chunk.
typedef struct mesher_queue {
    mesher_kernels kernels;
    queued_batch batches[QUEUE_BATCHES];
} mesher_queue;

// The device must be idle.
void karst_mesher_queue_destroy(mesher_queue *queue, const karst_device *device);

// Makes the pipelines, which is slow, unless they are there. The first chunk does so otherwise.
karst_result karst_mesher_queue_prepare(mesher_queue *queue, const karst_device *device,
                                        karst_error *error);

// Takes an event with samples, or gives KARST_NOT_READY if there is no room. The mesh is the
// caller's, who must keep it while it awaits its ground.
karst_result karst_mesher_queue_add(mesher_queue *queue, storage *store, const karst_event *event,
                                    const bool *is_water, chunk_mesh **mesh, karst_error *error);

// Lets go of a mesh that awaits its ground.
void karst_mesher_queue_forget(mesher_queue *queue, const chunk_mesh *mesh);

// Moves each batch on as far as it can go. If it may wait, that is to the end.
karst_result karst_mesher_queue_advance(mesher_queue *queue, storage *store, bool waits,
                                        karst_error *error);

uint64_t karst_mesher_queue_bytes(const mesher_queue *queue);

#endif
