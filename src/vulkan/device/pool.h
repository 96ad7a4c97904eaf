// Pieces of large buffers. A piece that frames have used is reused only once they have finished.
// Frames are numbered from 1.
#ifndef KARST_VULKAN_POOL_H
#define KARST_VULKAN_POOL_H

#include "vulkan/device/ranges.h"
#include "vulkan/device/resources.h"

// No device asks for more, for any use of a buffer, than 256. Smooth vertices divide this too.
enum { POOL_ALIGNMENT = 3 * 256 };

// All zeros is none.
typedef struct pool_span {
    range bytes;
    uint32_t page;
} pool_span;

typedef struct pool_page {
    gpu_buffer buffer; // None in a page that was given back; its index is used again.
    range_set ranges;
    VkDescriptorPool descriptor_pool;
    VkDescriptorSet descriptors; // The whole buffer, if the pool has a layout.
} pool_page;

typedef struct retired_span {
    pool_span span;
    uint64_t last_frame;
} retired_span;

// Set the first five members, and zero the rest.
typedef struct buffer_pool {
    const karst_device *device;
    VkDeviceSize page_size; // A larger piece gets a page of its own size.
    VkBufferUsageFlags usage;
    memory_kind kind;
    VkDescriptorSetLayout layout; // One storage buffer, or null.

    pool_page *pages;
    uint32_t page_count;
    uint32_t span_count; // Retired ones included.
    retired_span *retired;
    uint32_t retired_count;
    uint64_t finished_frame;
} buffer_pool;

void karst_pool_destroy(buffer_pool *pool);

karst_result karst_pool_take(buffer_pool *pool, VkDeviceSize size, pool_span *span,
                             karst_error *error);

// Gives a piece back, to be reused once `last_frame` has finished, and clears `span`.
// Accepts none. It cannot fail.
void karst_pool_retire(buffer_pool *pool, pool_span *span, uint64_t last_frame);

// Learns that all frames up to this one have finished. Keeps at most one empty page.
void karst_pool_collect(buffer_pool *pool, uint64_t finished_frame);

uint64_t karst_pool_bytes(const buffer_pool *pool);

static inline VkBuffer pool_buffer(const buffer_pool *pool, pool_span span) {
    return pool->pages[span.page].buffer.handle;
}

static inline void *pool_memory(const buffer_pool *pool, pool_span span) {
    return (char *)pool->pages[span.page].buffer.mapped + span.bytes.offset;
}

#endif
