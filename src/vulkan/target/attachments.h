// The images that a picture or a window needs beside the one that is shown.
#ifndef KARST_VULKAN_ATTACHMENTS_H
#define KARST_VULKAN_ATTACHMENTS_H

#include "karst/vulkan/target.h"
#include "vulkan/device/resources.h"

static const resource_use USE_DEPTH_ATTACHMENT = {
    VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
    VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL};

static const resource_use USE_COLOUR_ATTACHMENT = {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                                                   VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT |
                                                       VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
                                                   VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL};

typedef struct attachments {
    VkExtent2D extent;
    VkFormat format;
    uint32_t samples;
    gpu_image depth;
    gpu_image multisampled; // None with one sample.
} attachments;

// `set` starts as all zeros, and must be destroyed even if this fails.
karst_result karst_attachments_create(const karst_device *device, VkExtent2D extent,
                                      VkFormat format, uint32_t most_samples, attachments *set,
                                      karst_error *error);
void karst_attachments_destroy(const karst_device *device, attachments *set);

// Readies the attachments and `shown` for a frame, after any earlier frame that drew to them.
karst_frame karst_attachments_begin(const karst_device *device, const attachments *set,
                                    const gpu_image *shown, VkCommandBuffer commands);

#endif
