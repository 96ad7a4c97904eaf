#include "vulkan/target/attachments.h"

static uint32_t supported_samples(const karst_device *device, uint32_t most) {
    uint32_t samples = VK_SAMPLE_COUNT_64_BIT;
    while (samples > 1 && (samples > most || !(device_sample_counts(device) & samples))) {
        samples /= 2;
    }
    return samples;
}

karst_result karst_attachments_create(const karst_device *device, VkExtent2D extent,
                                      VkFormat format, uint32_t most_samples, attachments *set,
                                      karst_error *error) {
    const uint32_t limit = device->info.size_limit;
    if (extent.width > limit || extent.height > limit) {
        return FAIL(error, KARST_ERROR_LIMIT, "%ux%u pixels is too large: %s draws up to %ux%u",
                    extent.width, extent.height, device->info.name, limit, limit);
    }
    set->extent = extent;
    set->format = format;
    set->samples = supported_samples(device, most_samples);
    image_desc desc = {.format = device->depth_format,
                       .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                       .extent = extent,
                       .samples = set->samples,
                       .levels = 1};
    TRY(karst_gpu_image_create(device, &desc, &set->depth, error));
    if (set->samples == 1) {
        return KARST_OK;
    }
    desc.format = format;
    desc.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    return karst_gpu_image_create(device, &desc, &set->multisampled, error);
}

void karst_attachments_destroy(const karst_device *device, attachments *set) {
    karst_gpu_image_destroy(device, &set->depth);
    karst_gpu_image_destroy(device, &set->multisampled);
}

static void ready_colour(VkCommandBuffer commands, VkImage image) {
    karst_image_barrier(commands, image, VK_IMAGE_ASPECT_COLOR_BIT,
                        discarding(USE_COLOUR_ATTACHMENT), USE_COLOUR_ATTACHMENT);
}

karst_frame karst_attachments_begin(const karst_device *device, const attachments *set,
                                    const gpu_image *shown, VkCommandBuffer commands) {
    karst_frame frame = {
        .commands = commands,
        .width = set->extent.width,
        .height = set->extent.height,
        .samples = set->samples,
        .colour = shown->view,
        .depth = set->depth.view,
        .colour_format = set->format,
        .depth_format = device->depth_format,
    };
    karst_image_barrier(commands, set->depth.handle, VK_IMAGE_ASPECT_DEPTH_BIT,
                        discarding(USE_DEPTH_ATTACHMENT), USE_DEPTH_ATTACHMENT);
    ready_colour(commands, shown->handle);
    if (set->samples > 1) {
        ready_colour(commands, set->multisampled.handle);
        frame.colour = set->multisampled.view;
        frame.resolved = shown->view;
    }
    return frame;
}
