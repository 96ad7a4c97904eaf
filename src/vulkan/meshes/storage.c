#include "vulkan/meshes/storage.h"

enum { RESIDENT_PAGE_SIZE = 16 << 20, PASSING_PAGE_SIZE = 4 << 20 };

storage karst_storage_make(const karst_device *device, uint32_t frames_in_flight) {
    return (storage){
        .resident = {.device = device,
                     .page_size = RESIDENT_PAGE_SIZE,
                     .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                              VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                              VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                     .kind = device->writes_in_place ? MEMORY_DEVICE_MAPPED : MEMORY_DEVICE},
        .passing = {.device = device,
                    .page_size = PASSING_PAGE_SIZE,
                    .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                             VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                             VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                    .kind = MEMORY_UPLOAD},
        .staging = {.device = device,
                    .page_size = PASSING_PAGE_SIZE,
                    .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                    .kind = MEMORY_UPLOAD},
        .frames_in_flight = frames_in_flight,
    };
}

void karst_storage_destroy(storage *store) {
    for (uint32_t i = 0; i < store->frames_in_flight; i++) {
        karst_commands_destroy(store->resident.device, &store->uploads[i]);
    }
    karst_pool_destroy(&store->resident);
    karst_pool_destroy(&store->passing);
    karst_pool_destroy(&store->staging);
}

karst_result karst_storage_add(storage *store, VkDeviceSize size, stored *item, void **memory,
                               karst_error *error) {
    *item = (stored){0};
    TRY(karst_pool_take(&store->resident, size, &item->resident, error));
    if (store->resident.kind == MEMORY_DEVICE_MAPPED) {
        *memory = pool_memory(&store->resident, item->resident);
        return KARST_OK;
    }
    const karst_result result = karst_pool_take(&store->staging, size, &item->staged, error);
    if (result != KARST_OK) {
        karst_storage_remove(store, item);
        return result;
    }
    item->next = store->first_staged;
    if (item->next) {
        item->next->previous = item;
    }
    store->first_staged = item;
    *memory = pool_memory(&store->staging, item->staged);
    return KARST_OK;
}

static void unstage(storage *store, stored *item, uint64_t last_frame) {
    *(item == store->first_staged ? &store->first_staged : &item->previous->next) = item->next;
    if (item->next) {
        item->next->previous = item->previous;
    }
    karst_pool_retire(&store->staging, &item->staged, last_frame);
}

void karst_storage_remove(storage *store, stored *item) {
    karst_pool_retire(&store->resident, &item->resident, item->last_frame);
    if (item->staged.bytes.size > 0) {
        unstage(store, item, 0);
    }
}

static command_list *next_uploads(storage *store) {
    return &store->uploads[store->frame % store->frames_in_flight];
}

karst_result karst_storage_collect(storage *store, karst_error *error) {
    if (store->frame < store->frames_in_flight) {
        return KARST_OK;
    }
    // These have finished with the frame that followed them, unless the host dropped it.
    TRY(karst_commands_wait(store->resident.device, next_uploads(store), error));
    const uint64_t finished = store->frame + 1 - store->frames_in_flight;
    karst_pool_collect(&store->resident, finished);
    karst_pool_collect(&store->passing, finished);
    karst_pool_collect(&store->staging, finished);
    return KARST_OK;
}

// With nothing staged, the submission's fence still tells when the writes before it are done.
static karst_result submit_copies(storage *store, karst_error *error) {
    command_list *list = next_uploads(store);
    TRY(karst_commands_begin(store->resident.device, list, error));
    for (const stored *item = store->first_staged; item; item = item->next) {
        const VkBufferCopy region = {item->staged.bytes.offset, item->resident.bytes.offset,
                                     item->staged.bytes.size};
        vkCmdCopyBuffer(list->buffer, pool_buffer(&store->staging, item->staged),
                        pool_buffer(&store->resident, item->resident), 1, &region);
    }
    karst_memory_barrier(list->buffer, USE_COPY_TARGET, USE_DRAWING);
    return karst_commands_submit(store->resident.device, list, VK_NULL_HANDLE, VK_NULL_HANDLE,
                                 error);
}

karst_result karst_storage_begin_frame(storage *store, karst_error *error) {
    if (store->first_staged || store->has_writes) {
        TRY(submit_copies(store, error));
    }
    store->frame++;
    store->has_writes = false;
    while (store->first_staged) {
        stored_use_until(store->first_staged, store->frame);
        unstage(store, store->first_staged, store->frame);
    }
    return KARST_OK;
}
