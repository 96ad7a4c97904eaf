// Data that lives on the device, and the way there: written in place where the processor can reach
// the device's memory, and otherwise staged and copied ahead of the next frame. The copies are
// submitted from here, so they happen whatever the host does with that frame.
#ifndef KARST_VULKAN_STORAGE_H
#define KARST_VULKAN_STORAGE_H

#include "karst/vulkan/renderer.h"
#include "vulkan/device/commands.h"
#include "vulkan/device/pool.h"

// All zeros is none. It must not move while it is staged.
typedef struct stored {
    pool_span resident;
    pool_span staged;               // None once the copy is submitted.
    struct stored *previous, *next; // Among those that are staged.
    uint64_t last_frame;            // It is in use until this frame has finished; or 0.
} stored;

typedef struct storage {
    buffer_pool resident; // Meshes and tables.
    buffer_pool passing;  // What the processor writes for one frame: draws and views.
    buffer_pool staging;  // Apart from those, so that uploads never leave a frame without memory.
    stored *first_staged;
    bool has_writes; // The device has been asked to write meshes since the last frame.
    uint64_t frame;  // The number of the last one recorded.
    uint32_t frames_in_flight;
    command_list uploads[KARST_FRAMES_IN_FLIGHT_LIMIT]; // Made when first needed.
} storage;

// Takes nothing from the device yet. Set `resident.layout` before adding to it.
storage karst_storage_make(const karst_device *device, uint32_t frames_in_flight);
void karst_storage_destroy(storage *store);

// Makes room for `size` bytes, which the caller writes to `*memory` before the next frame.
// That memory may be very slow to read.
karst_result karst_storage_add(storage *store, VkDeviceSize size, stored *item, void **memory,
                               karst_error *error);

void karst_storage_remove(storage *store, stored *item);

// Before a frame is planned: takes back what only finished frames used.
karst_result karst_storage_collect(storage *store, karst_error *error);

// Submits the copies of all that is staged, and counts a frame. A failure changes nothing.
karst_result karst_storage_begin_frame(storage *store, karst_error *error);

static inline void stored_use_until(stored *item, uint64_t frame) {
    item->last_frame = frame > item->last_frame ? frame : item->last_frame;
}

// For an item that a submission ahead of the next frame writes.
static inline void storage_note_write(storage *store, stored *item) {
    stored_use_until(item, store->frame + 1);
    store->has_writes = true;
}

static inline const karst_allocator *storage_allocator(const storage *store) {
    return &store->resident.device->allocator;
}

#endif
