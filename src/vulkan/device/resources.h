// Buffers and images, each with memory of its own. All zeros is none, and one whose creation
// failed must still be destroyed.
#ifndef KARST_VULKAN_RESOURCES_H
#define KARST_VULKAN_RESOURCES_H

#include "vulkan/device/device.h"

// Mapped memory is always coherent, which every device offers for every buffer.
typedef enum memory_kind {
    MEMORY_DEVICE,
    MEMORY_DEVICE_MAPPED,
    MEMORY_UPLOAD,
    MEMORY_READ_BACK,
} memory_kind;

typedef struct gpu_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size;
    void *mapped; // NULL in MEMORY_DEVICE.
} gpu_buffer;

karst_result karst_gpu_buffer_create(const karst_device *device, VkDeviceSize size,
                                     VkBufferUsageFlags usage, memory_kind kind, gpu_buffer *buffer,
                                     karst_error *error);
void karst_gpu_buffer_destroy(const karst_device *device, gpu_buffer *buffer);

typedef struct image_desc {
    VkFormat format;
    VkImageUsageFlags usage;
    VkExtent2D extent;
    uint32_t samples;
    uint32_t levels;
    uint32_t layers; // 0 for an image that is not an array.
} image_desc;

typedef struct gpu_image {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
} gpu_image;

karst_result karst_gpu_image_create(const karst_device *device, const image_desc *desc,
                                    gpu_image *image, karst_error *error);
void karst_gpu_image_destroy(const karst_device *device, gpu_image *image);

karst_result karst_image_view_create(const karst_device *device, const image_desc *desc,
                                     VkImage image, VkImageView *view, karst_error *error);

// A view of one layer of an array.
karst_result karst_layer_view_create(const karst_device *device, const image_desc *desc,
                                     VkImage image, uint32_t layer, VkImageView *view,
                                     karst_error *error);

// For an image with one level.
static inline VkSamplerCreateInfo sampler_info(VkFilter filter, VkSamplerAddressMode past_edges) {
    return (VkSamplerCreateInfo){.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = filter,
                                 .minFilter = filter,
                                 .addressModeU = past_edges,
                                 .addressModeV = past_edges};
}

// One side of a barrier. Buffers have no layout.
typedef struct resource_use {
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 access;
    VkImageLayout layout;
} resource_use;

static const resource_use USE_COPY_TARGET = {VK_PIPELINE_STAGE_2_COPY_BIT,
                                             VK_ACCESS_2_TRANSFER_WRITE_BIT,
                                             VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};

static const resource_use USE_SAMPLING = {VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
                                          VK_ACCESS_2_SHADER_SAMPLED_READ_BIT,
                                          VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};

static const resource_use USE_DRAWING = {
    .stages = VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT |
              VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
    .access = VK_ACCESS_2_INDEX_READ_BIT | VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT |
              VK_ACCESS_2_SHADER_STORAGE_READ_BIT};

static const resource_use USE_TRANSFER = {.stages = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                                          .access = VK_ACCESS_2_TRANSFER_WRITE_BIT |
                                                    VK_ACCESS_2_TRANSFER_READ_BIT};
static const resource_use USE_MESHING = {.stages = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                                         .access = VK_ACCESS_2_UNIFORM_READ_BIT |
                                                   VK_ACCESS_2_SHADER_STORAGE_READ_BIT |
                                                   VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT};

static const resource_use USE_HOST_READ = {.stages = VK_PIPELINE_STAGE_2_HOST_BIT,
                                           .access = VK_ACCESS_2_HOST_READ_BIT};

// For a host's resources.
static const resource_use USE_ANY = {
    .stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT,
    .access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};

// The same use as the first side of a barrier after which the image's contents do not matter.
static inline resource_use discarding(resource_use use) {
    use.layout = VK_IMAGE_LAYOUT_UNDEFINED;
    return use;
}

void karst_image_barrier(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect,
                         resource_use before, resource_use after);
void karst_memory_barrier(VkCommandBuffer commands, resource_use before, resource_use after);

#endif
