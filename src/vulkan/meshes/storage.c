#include "vulkan/meshes/storage.h"

enum { RESIDENT_PAGE_SIZE = 16 << 20, PASSING_PAGE_SIZE = 4 << 20 };

storage karst_storage_make(const karst_device *device, VkDescriptorSetLayout page_layout) {
    return (storage){
        .resident = {.device = device,
                     .page_size = RESIDENT_PAGE_SIZE,
                     .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                              VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                              VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                     .kind = device->writes_in_place ? MEMORY_DEVICE_MAPPED : MEMORY_DEVICE,
                     .layout = page_layout},
        .passing = {.device = device,
                    .page_size = PASSING_PAGE_SIZE,
                    .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                             VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                             VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                    .kind = MEMORY_UPLOAD},
    };
}

void karst_storage_destroy(storage *store) {
    karst_pool_destroy(&store->resident);
    karst_pool_destroy(&store->passing);
}

karst_result karst_storage_add(storage *store, VkDeviceSize size, stored *item, void **memory,
                               karst_error *error) {
    *item = (stored){0};
    TRY(karst_pool_take(&store->resident, size, &item->resident, error));
    if (store->resident.kind == MEMORY_DEVICE_MAPPED) {
        *memory = pool_memory(&store->resident, item->resident);
        return KARST_OK;
    }
    const karst_result result = karst_pool_take(&store->passing, size, &item->staged, error);
    if (result != KARST_OK) {
        karst_storage_remove(store, item);
        return result;
    }
    item->next = store->first_staged;
    if (item->next) {
        item->next->previous = item;
    }
    store->first_staged = item;
    *memory = pool_memory(&store->passing, item->staged);
    return KARST_OK;
}

static void unstage(storage *store, stored *item, uint64_t last_frame) {
    *(item == store->first_staged ? &store->first_staged : &item->previous->next) = item->next;
    if (item->next) {
        item->next->previous = item->previous;
    }
    karst_pool_retire(&store->passing, &item->staged, last_frame);
}

void karst_storage_remove(storage *store, stored *item) {
    karst_pool_retire(&store->resident, &item->resident, item->last_frame);
    if (item->staged.bytes.size > 0) {
        unstage(store, item, 0);
    }
}

void karst_storage_collect(storage *store, uint64_t finished_frame) {
    karst_pool_collect(&store->resident, finished_frame);
    karst_pool_collect(&store->passing, finished_frame);
}

void karst_storage_begin_frame(storage *store, VkCommandBuffer commands) {
    store->frame++;
    if (!store->first_staged) {
        return;
    }
    while (store->first_staged) {
        stored *item = store->first_staged;
        const VkBufferCopy region = {item->staged.bytes.offset, item->resident.bytes.offset,
                                     item->staged.bytes.size};
        vkCmdCopyBuffer(commands, pool_buffer(&store->passing, item->staged),
                        pool_buffer(&store->resident, item->resident), 1, &region);
        item->last_frame = store->frame;
        unstage(store, item, store->frame);
    }
    karst_memory_barrier(commands, USE_COPY_TARGET, USE_DRAWING);
}
