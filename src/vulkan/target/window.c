#include "vulkan/device/commands.h"
#include "vulkan/target/swapchain.h"

typedef struct window_frame {
    command_list commands;
    VkSemaphore acquired;
} window_frame;

struct karst_window {
    karst_device *device;
    VkSurfaceKHR surface;
    VkFormat format;
    uint32_t samples;

    swapchain chain;
    VkExtent2D size; // As the host last gave it. Zero when the swapchain must be rebuilt.

    window_frame frames[KARST_WINDOW_FRAMES_IN_FLIGHT];
    uint32_t frame_index;
    uint32_t image_index;
    bool is_recording;
    bool is_broken; // A frame was not submitted, which leaves its semaphore unusable.
};

static karst_result build_window(karst_window *window, karst_error *error) {
    TRY(karst_surface_format(window->device, window->surface, &window->format, error));
    for (size_t i = 0; i < COUNT_OF(window->frames); i++) {
        TRY(karst_semaphore_create(window->device, &window->frames[i].acquired, error));
    }
    return KARST_OK;
}

karst_result karst_window_create(karst_device *device, VkSurfaceKHR surface, uint32_t samples,
                                 karst_window **window, karst_error *error) {
    REQUIRE(window, error, "the place for the window is NULL");
    *window = NULL;
    REQUIRE(device && surface, error, "the device or the surface is NULL");
    REQUIRE(samples > 0, error, "a window needs at least 1 sample per pixel");
    REQUIRE(device->has_swapchains, error, "the device was made without extensions for windows");
    karst_window *made = memory_allocate(&device->allocator, sizeof *made);
    if (!made) {
        return out_of_memory(error);
    }
    *made = (karst_window){.device = device, .surface = surface, .samples = samples};
    const karst_result result = build_window(made, error);
    if (result != KARST_OK) {
        karst_window_destroy(made);
        return result;
    }
    *window = made;
    return KARST_OK;
}

void karst_window_destroy(karst_window *window) {
    if (!window) {
        return;
    }
    const karst_device *device = window->device;
    if (window->is_recording) {
        // Only a submission shows when the presentation engine is done with `acquired`.
        (void)karst_window_end(window, NULL);
    }
    device_finish(device);
    karst_swapchain_destroy(device, &window->chain);
    for (size_t i = 0; i < COUNT_OF(window->frames); i++) {
        karst_commands_destroy(device, &window->frames[i].commands);
        vkDestroySemaphore(device->handle, window->frames[i].acquired, NULL);
    }
    memory_release(&device->allocator, window);
}

static bool no_longer_fits(VkResult status) {
    return status == VK_ERROR_OUT_OF_DATE_KHR || status == VK_SUBOPTIMAL_KHR;
}

static karst_result acquire_image(karst_window *window, VkExtent2D size, karst_error *error) {
    if (size.width != window->size.width || size.height != window->size.height) {
        window->size = (VkExtent2D){0};
        const karst_result result =
            karst_swapchain_rebuild(window->device, window->surface, window->format, size,
                                    window->samples, &window->chain, error);
        if (result != KARST_OK) {
            return result;
        }
    }
    const VkResult status = vkAcquireNextImageKHR(
        window->device->handle, window->chain.handle, UINT64_MAX,
        window->frames[window->frame_index].acquired, VK_NULL_HANDLE, &window->image_index);
    window->size = no_longer_fits(status) ? (VkExtent2D){0} : size;
    return status == VK_ERROR_OUT_OF_DATE_KHR
               ? KARST_NOT_READY
               : check_status(status, "get the window's next image", error);
}

karst_result karst_window_begin(karst_window *window, uint32_t width, uint32_t height,
                                karst_frame *frame, karst_error *error) {
    REQUIRE(window && frame, error, "the window or the place for its frame is NULL");
    REQUIRE(!window->is_recording, error, "the window's last frame was not ended");
    if (window->is_broken) {
        return FAIL(error, KARST_ERROR_DEVICE, "the window failed earlier and must be made anew");
    }
    if (width == 0 || height == 0) {
        return KARST_NOT_READY;
    }
    command_list *commands = &window->frames[window->frame_index].commands;
    TRY(karst_commands_begin(window->device, commands, error));
    const VkExtent2D size = {width, height};
    karst_result result = acquire_image(window, size, error);
    if (result == KARST_NOT_READY) {
        // If the swapchain was out of date, this rebuilds it.
        result = acquire_image(window, size, error);
    }
    if (result == KARST_OK) {
        *frame = karst_attachments_begin(window->device, &window->chain.attachments,
                                         &window->chain.images[window->image_index].image,
                                         commands->buffer);
        window->is_recording = true;
    }
    return result;
}

static karst_result present(karst_window *window, VkSemaphore drawn, karst_error *error) {
    const VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &drawn,
        .swapchainCount = 1,
        .pSwapchains = &window->chain.handle,
        .pImageIndices = &window->image_index,
    };
    const VkResult status = vkQueuePresentKHR(window->device->info.handles.queue, &info);
    if (status != VK_SUCCESS) {
        window->size = (VkExtent2D){0};
    }
    return no_longer_fits(status) ? KARST_OK : check_status(status, "show a frame", error);
}

karst_result karst_window_end(karst_window *window, karst_error *error) {
    REQUIRE(window, error, "the window is NULL");
    REQUIRE(window->is_recording, error, "the window has no frame to end");
    window->is_recording = false;
    window_frame *frame = &window->frames[window->frame_index];
    window->frame_index = (window->frame_index + 1) % KARST_WINDOW_FRAMES_IN_FLIGHT;

    const swapchain_image *shown = &window->chain.images[window->image_index];
    const resource_use presented = {.stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                    .layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    karst_image_barrier(frame->commands.buffer, shown->image.handle, VK_IMAGE_ASPECT_COLOR_BIT,
                        USE_COLOUR_ATTACHMENT, presented);
    const karst_result result = karst_commands_submit(window->device, &frame->commands,
                                                      frame->acquired, shown->drawn, error);
    window->is_broken = result != KARST_OK;
    return window->is_broken ? result : present(window, shown->drawn, error);
}
