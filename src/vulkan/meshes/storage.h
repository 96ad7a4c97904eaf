// Data that lives on the device, and the way there: written in place where the processor can reach
// the device's memory, and otherwise staged and copied at the start of the next frame.
#ifndef KARST_VULKAN_STORAGE_H
#define KARST_VULKAN_STORAGE_H

#include "vulkan/device/pool.h"

// All zeros is none. It must not move while it is staged.
typedef struct stored {
    pool_span resident;
    pool_span staged;               // None once the copy is recorded.
    struct stored *previous, *next; // Among those that are staged.
    uint64_t last_frame;            // It is in use until this frame has finished; or 0.
} stored;

typedef struct storage {
    buffer_pool resident; // Meshes and tables.
    buffer_pool passing;  // What the processor writes for one frame: staged data, draws, the view.
    stored *first_staged;
    uint64_t frame; // The number of the last one recorded.
} storage;

storage karst_storage_make(const karst_device *device, VkDescriptorSetLayout page_layout);
void karst_storage_destroy(storage *store);

// Makes room for `size` bytes, which the caller writes to `*memory` before the next frame.
// That memory may be very slow to read.
karst_result karst_storage_add(storage *store, VkDeviceSize size, stored *item, void **memory,
                               karst_error *error);

void karst_storage_remove(storage *store, stored *item);

// Learns that all frames up to this one have finished.
void karst_storage_collect(storage *store, uint64_t finished_frame);

// Counts a frame, records the copies of all that is staged, and makes draws wait for them.
void karst_storage_begin_frame(storage *store, VkCommandBuffer commands);

static inline const karst_allocator *storage_allocator(const storage *store) {
    return &store->resident.device->allocator;
}

#endif
