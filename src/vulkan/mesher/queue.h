// A renderer's chunks on their way through the mesher, in the order in which they came.
#ifndef KARST_VULKAN_MESHER_QUEUE_H
#define KARST_VULKAN_MESHER_QUEUE_H

#include "vulkan/chunk_meshes.h"
#include "vulkan/mesher/batch.h"

enum { QUEUE_BATCHES = 4, QUEUE_BATCH_CHUNKS = 8 };

typedef struct queued_batch {
    mesh_batch *batch;                      // NULL until it is needed.
    chunk_mesh *meshes[QUEUE_BATCH_CHUNKS]; // With their blocks, waiting for their ground.
    bool is_dropped[QUEUE_BATCH_CHUNKS];
    bool is_writing;
} queued_batch;

// Starts as all zeros, and takes no buffers from the device until its first chunk.
typedef struct mesher_queue {
    mesher_kernels kernels;
    queued_batch ring[QUEUE_BATCHES];
    uint32_t oldest;
    uint32_t running; // Batches from the oldest on. The one after them is being filled.
    uint32_t pending; // Chunks that are not dropped.
} mesher_queue;

// The device must be idle.
void karst_mesher_queue_destroy(mesher_queue *queue, storage *store);

// Makes the pipelines, which is slow, unless they are there. The first chunk does so otherwise.
karst_result karst_mesher_queue_prepare(mesher_queue *queue, const karst_device *device,
                                        karst_error *error);

// Takes an event with samples, or gives KARST_NOT_READY if there is no room.
karst_result karst_mesher_queue_add(mesher_queue *queue, storage *store, const karst_event *event,
                                    karst_error *error);

// Makes sure that nothing queued for a chunk is shown; for any chunk, if `id` is NULL.
void karst_mesher_queue_drop(mesher_queue *queue, const karst_chunk_id *id);

// Moves each batch on as far as it can go, and puts finished chunks in `shown`. If it may wait,
// that is all of them.
karst_result karst_mesher_queue_advance(mesher_queue *queue, storage *store, chunk_meshes *shown,
                                        bool waits, karst_error *error);

uint64_t karst_mesher_queue_bytes(const mesher_queue *queue);

#endif
