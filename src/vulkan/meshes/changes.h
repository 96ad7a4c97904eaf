// Events on their way to the screen. They get there in order, and each batch all at once.
#ifndef KARST_VULKAN_CHANGES_H
#define KARST_VULKAN_CHANGES_H

#include "vulkan/mesher/queue.h"
#include "vulkan/meshes/chunk_meshes.h"

typedef struct change {
    chunk_mesh *mesh; // An empty one removes its chunk. NULL does nothing but end a batch.
    bool ends_batch;
} change;

// Starts as all zeros.
typedef struct changes {
    change *waiting; // Oldest first.
    uint32_t count;
    uint32_t ready_count; // So many of the oldest are known to await no ground.
    mesher_queue queue;
} changes;

// The device must be idle.
void karst_changes_destroy(changes *all, storage *store);

// Takes an event, and shows the batches that are then whole. If it gives anything but KARST_OK,
// nothing has changed.
karst_result karst_changes_add(changes *all, storage *store, chunk_meshes *shown,
                               const karst_event *event, const bool *is_water, karst_error *error);

// Moves the GPU's meshing on, and shows the batches that are then whole.
karst_result karst_changes_advance(changes *all, storage *store, chunk_meshes *shown, bool waits,
                                   karst_error *error);

// Removes these chunks out of turn, and those whose removal is waiting.
void karst_changes_evict(changes *all, storage *store, chunk_meshes *shown,
                         const karst_chunk_id *chunks, uint32_t count);

void karst_changes_clear(changes *all, storage *store);

#endif
