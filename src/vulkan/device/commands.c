#include "vulkan/device/commands.h"

static karst_result create_list(const karst_device *device, command_list *list,
                                karst_error *error) {
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                          .queueFamilyIndex = device->info.handles.queue_family};
    TRY_CREATE(vkCreateCommandPool, device->handle, &pool, &list->pool, "create a command pool",
               error);
    const VkCommandBufferAllocateInfo buffer = {.sType =
                                                    VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                .commandPool = list->pool,
                                                .commandBufferCount = 1};
    TRY_VULKAN(vkAllocateCommandBuffers(device->handle, &buffer, &list->buffer),
               "create a command buffer", error);
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    TRY_CREATE(vkCreateFence, device->handle, &fence, &list->finished, "create a fence", error);
    return KARST_OK;
}

void karst_commands_destroy(const karst_device *device, command_list *list) {
    if (karst_commands_wait(device, list, NULL) != KARST_OK) {
        device_finish(device);
    }
    vkDestroyFence(device->handle, list->finished, NULL);
    vkDestroyCommandPool(device->handle, list->pool, NULL);
    *list = (command_list){0};
}

karst_result karst_commands_wait_at_most(const karst_device *device, command_list *list,
                                         uint64_t nanoseconds, karst_error *error) {
    if (list->is_running) {
        const VkResult status =
            vkWaitForFences(device->handle, 1, &list->finished, VK_TRUE, nanoseconds);
        TRY_VULKAN(status, "finish commands", error);
        list->is_running = status == VK_TIMEOUT;
    }
    return KARST_OK;
}

karst_result karst_commands_wait(const karst_device *device, command_list *list,
                                 karst_error *error) {
    return karst_commands_wait_at_most(device, list, UINT64_MAX, error);
}

karst_result karst_commands_begin(const karst_device *device, command_list *list,
                                  karst_error *error) {
    const karst_result made = list->finished ? KARST_OK : create_list(device, list, error);
    if (made != KARST_OK) {
        karst_commands_destroy(device, list);
        return made;
    }
    TRY(karst_commands_wait(device, list, error));
    TRY_VULKAN(vkResetFences(device->handle, 1, &list->finished), "start commands", error);
    TRY_VULKAN(vkResetCommandPool(device->handle, list->pool, 0), "start commands", error);
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return check_status(vkBeginCommandBuffer(list->buffer, &info), "start commands", error);
}

karst_result karst_commands_submit(const karst_device *device, command_list *list, VkSemaphore wait,
                                   VkSemaphore signal, karst_error *error) {
    TRY_VULKAN(vkEndCommandBuffer(list->buffer), "record commands", error);
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = wait != VK_NULL_HANDLE,
        .pWaitSemaphores = &wait,
        .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT},
        .commandBufferCount = 1,
        .pCommandBuffers = &list->buffer,
        .signalSemaphoreCount = signal != VK_NULL_HANDLE,
        .pSignalSemaphores = &signal,
    };
    TRY_VULKAN(vkQueueSubmit(device->info.handles.queue, 1, &info, list->finished),
               "submit commands", error);
    list->is_running = true;
    return KARST_OK;
}
