// Data that lives on the device, and the way there: written in place where the processor can reach
// the device's memory, and otherwise staged and copied at the start of the next frame.
#ifndef KARST_VULKAN_STORAGE_H
#define KARST_VULKAN_STORAGE_H

#include "vulkan/pool.h"

typedef struct storage {
    buffer_pool resident; // Meshes and tables.
    buffer_pool passing;  // What the processor writes for one frame: staged data, draws, the view.
    bool has_unfenced_copies;
} storage;

// All zeros is none.
typedef struct stored {
    pool_span resident;
    pool_span staged; // None once the copy is recorded.
} stored;

storage karst_storage_make(const karst_device *device, VkDescriptorSetLayout page_layout);
void karst_storage_destroy(storage *store);

// Makes room for `size` bytes, which the caller writes to `*memory` before the next frame.
// That memory may be very slow to read.
karst_result karst_storage_add(storage *store, VkDeviceSize size, stored *item, void **memory,
                               karst_error *error);

// `last_frame` is the last that copied or read the item, or 0.
void karst_storage_remove(storage *store, stored *item, uint64_t last_frame);

// Learns that all frames up to this one have finished.
void karst_storage_collect(storage *store, uint64_t finished_frame);

// Records the item's copy, if it is waiting for one, and says whether it was.
bool karst_storage_record_copy(storage *store, stored *item, VkCommandBuffer commands,
                               uint64_t frame);

// Makes draws wait for the copies recorded so far.
void karst_storage_fence_copies(storage *store, VkCommandBuffer commands);

#endif
