#include "vulkan/device/pool.h"

#include "vulkan/device/descriptors.h"

static void destroy_page(const buffer_pool *pool, pool_page *page) {
    vkDestroyDescriptorPool(pool->device->handle, page->descriptor_pool, NULL);
    karst_gpu_buffer_destroy(pool->device, &page->buffer);
    karst_ranges_destroy(&pool->device->allocator, &page->ranges);
    *page = (pool_page){0};
}

static karst_result build_page(const buffer_pool *pool, VkDeviceSize size, pool_page *page,
                               karst_error *error) {
    const karst_device *device = pool->device;
    TRY(karst_gpu_buffer_create(device, size, pool->usage, pool->kind, &page->buffer, error));
    if (pool->layout) {
        TRY(karst_descriptors_create(device, SET_PAGE, pool->layout, &page->descriptor_pool,
                                     &page->descriptors, error));
        karst_describe_buffer(device, SET_PAGE, page->descriptors, 0, page->buffer.handle,
                              (range){0, size});
    }
    return karst_ranges_create(&device->allocator, size, &page->ranges) ? KARST_OK
                                                                        : out_of_memory(error);
}

static karst_result add_page(buffer_pool *pool, VkDeviceSize size, karst_error *error) {
    uint32_t index = 0;
    while (index < pool->page_count && pool->pages[index].buffer.handle) {
        index++;
    }
    if (index == pool->page_count) {
        if (!MEMORY_RESERVE(&pool->device->allocator, pool->pages, index + 1)) {
            return out_of_memory(error);
        }
        pool->pages[pool->page_count++] = (pool_page){0};
    }
    const karst_result result = build_page(pool, size, &pool->pages[index], error);
    if (result != KARST_OK) {
        destroy_page(pool, &pool->pages[index]);
    }
    return result;
}

// Earlier pages are tried first, so that later ones drain when less is needed.
static karst_result take_from_pages(buffer_pool *pool, VkDeviceSize size, pool_span *span) {
    for (uint32_t page = 0; page < pool->page_count; page++) {
        const karst_result result = karst_ranges_take(
            &pool->device->allocator, &pool->pages[page].ranges, size, &span->bytes);
        if (result != KARST_ERROR_LIMIT) {
            span->page = page;
            return result;
        }
    }
    return KARST_ERROR_LIMIT;
}

karst_result karst_pool_take(buffer_pool *pool, VkDeviceSize size, pool_span *span,
                             karst_error *error) {
    if (!MEMORY_RESERVE(&pool->device->allocator, pool->retired, pool->span_count + 1)) {
        return out_of_memory(error);
    }
    const VkDeviceSize padded = (size + POOL_ALIGNMENT - 1) / POOL_ALIGNMENT * POOL_ALIGNMENT;
    karst_result result = take_from_pages(pool, padded, span);
    if (result == KARST_ERROR_LIMIT) {
        TRY(add_page(pool, padded > pool->page_size ? padded : pool->page_size, error));
        result = take_from_pages(pool, padded, span);
    }
    if (result != KARST_OK) {
        return out_of_memory(error);
    }
    pool->span_count++;
    return KARST_OK;
}

void karst_pool_retire(buffer_pool *pool, pool_span *span, uint64_t last_frame) {
    if (span->bytes.size == 0) {
        return;
    }
    if (last_frame > pool->finished_frame) {
        pool->retired[pool->retired_count++] = (retired_span){*span, last_frame};
    } else {
        karst_ranges_give_back(&pool->pages[span->page].ranges, span->bytes);
        pool->span_count--;
    }
    *span = (pool_span){0};
}

static void drop_empty_pages(buffer_pool *pool) {
    bool has_spare = false;
    for (uint32_t i = 0; i < pool->page_count; i++) {
        pool_page *page = &pool->pages[i];
        if (!page->buffer.handle || page->ranges.taken_count > 0) {
            continue;
        }
        if (!has_spare && page->buffer.size == pool->page_size) {
            has_spare = true;
        } else {
            destroy_page(pool, page);
        }
    }
}

void karst_pool_collect(buffer_pool *pool, uint64_t finished_frame) {
    pool->finished_frame = finished_frame;
    const uint32_t count = pool->retired_count;
    pool->retired_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        retired_span waiting = pool->retired[i];
        karst_pool_retire(pool, &waiting.span, waiting.last_frame);
    }
    drop_empty_pages(pool);
}

uint64_t karst_pool_bytes(const buffer_pool *pool) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < pool->page_count; i++) {
        bytes += pool->pages[i].buffer.size;
    }
    return bytes;
}

void karst_pool_destroy(buffer_pool *pool) {
    for (uint32_t i = 0; i < pool->page_count; i++) {
        destroy_page(pool, &pool->pages[i]);
    }
    memory_release(&pool->device->allocator, pool->pages);
    memory_release(&pool->device->allocator, pool->retired);
}
