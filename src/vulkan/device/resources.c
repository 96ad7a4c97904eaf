#include "vulkan/device/resources.h"

#include "karst/block_mesh.h"

#include <inttypes.h>

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    MAPPED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
};

// What the processor passes to and fro keeps out of a card's small mapped window, which a device
// may list ahead of the host's memory.
static const struct {
    VkMemoryPropertyFlags needed, wanted, avoided;
} properties_of[] = {
    [MEMORY_DEVICE] = {.wanted = LOCAL},
    [MEMORY_DEVICE_MAPPED] = {MAPPED, .wanted = LOCAL},
    [MEMORY_UPLOAD] = {MAPPED, .avoided = LOCAL},
    [MEMORY_READ_BACK] = {MAPPED, .wanted = CACHED, .avoided = LOCAL},
};

// Devices list their types so that the first match is the best. Gives the count if there is none.
static uint32_t first_type(const karst_device *device, VkMemoryRequirements needs,
                           VkMemoryPropertyFlags with, VkMemoryPropertyFlags without) {
    uint32_t index = 0;
    for (; index < device->memory.memoryTypeCount; index++) {
        const VkMemoryType type = device->memory.memoryTypes[index];
        if ((needs.memoryTypeBits >> index & 1) &&
            (type.propertyFlags & (with | without)) == with &&
            needs.size <= device->memory.memoryHeaps[type.heapIndex].size) {
            break;
        }
    }
    return index;
}

static karst_result too_large(VkDeviceSize size, const karst_device *device, karst_error *error) {
    return FAIL(error, KARST_ERROR_LIMIT, "%" PRIu64 " MiB is more than %s can hold in one piece",
                size >> 20, device->info.name);
}

static karst_result allocate(const karst_device *device, VkMemoryRequirements needs,
                             memory_kind kind, VkDeviceMemory *memory, karst_error *error) {
    const uint32_t none = device->memory.memoryTypeCount;
    const VkMemoryPropertyFlags needed = properties_of[kind].needed;
    const VkMemoryPropertyFlags best = needed | properties_of[kind].wanted;
    uint32_t type = first_type(device, needs, best, properties_of[kind].avoided);
    type = type == none ? first_type(device, needs, best, 0) : type;
    type = type == none ? first_type(device, needs, needed, 0) : type;
    if (type == none || needs.size > device->allocation_limit) {
        return too_large(needs.size, device, error);
    }
    const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size,
                                       .memoryTypeIndex = type};
    TRY_CREATE(vkAllocateMemory, device->handle, &info, memory, "allocate graphics memory", error);
    return KARST_OK;
}

karst_result karst_gpu_buffer_create(const karst_device *device, VkDeviceSize size,
                                     VkBufferUsageFlags usage, memory_kind kind, gpu_buffer *buffer,
                                     karst_error *error) {
    if (size > device->allocation_limit) {
        return too_large(size, device, error);
    }
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    TRY_CREATE(vkCreateBuffer, device->handle, &info, &buffer->handle, "create a buffer", error);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device->handle, buffer->handle, &needs);
    TRY(allocate(device, needs, kind, &buffer->memory, error));
    TRY_VULKAN(vkBindBufferMemory(device->handle, buffer->handle, buffer->memory, 0),
               "give a buffer its memory", error);
    if (kind != MEMORY_DEVICE) {
        TRY_VULKAN(
            vkMapMemory(device->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped),
            "map a buffer", error);
    }
    buffer->size = size;
    return KARST_OK;
}

void karst_gpu_buffer_destroy(const karst_device *device, gpu_buffer *buffer) {
    vkDestroyBuffer(device->handle, buffer->handle, NULL);
    vkFreeMemory(device->handle, buffer->memory, NULL);
    *buffer = (gpu_buffer){0};
}

static VkImageSubresourceRange whole_image(VkImageAspectFlags aspect) {
    return (VkImageSubresourceRange){aspect, 0, VK_REMAINING_MIP_LEVELS, 0,
                                     VK_REMAINING_ARRAY_LAYERS};
}

static karst_result create_view(const karst_device *device, const image_desc *desc, VkImage image,
                                karst_range layers, VkImageView *view, karst_error *error) {
    const bool is_depth = desc->usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = desc->layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = desc->format,
        .subresourceRange =
            whole_image(is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT),
    };
    info.subresourceRange.baseArrayLayer = layers.first;
    info.subresourceRange.layerCount = layers.count;
    TRY_CREATE(vkCreateImageView, device->handle, &info, view, "create an image view", error);
    return KARST_OK;
}

karst_result karst_image_view_create(const karst_device *device, const image_desc *desc,
                                     VkImage image, VkImageView *view, karst_error *error) {
    return create_view(device, desc, image, (karst_range){0, VK_REMAINING_ARRAY_LAYERS}, view,
                       error);
}

karst_result karst_layer_view_create(const karst_device *device, const image_desc *desc,
                                     VkImage image, uint32_t layer, VkImageView *view,
                                     karst_error *error) {
    return create_view(device, desc, image, (karst_range){layer, 1}, view, error);
}

karst_result karst_gpu_image_create(const karst_device *device, const image_desc *desc,
                                    gpu_image *image, karst_error *error) {
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = desc->format,
        .extent = {desc->extent.width, desc->extent.height, 1},
        .mipLevels = desc->levels,
        .arrayLayers = desc->layers ? desc->layers : 1,
        .samples = (VkSampleCountFlagBits)desc->samples,
        .usage = desc->usage,
    };
    // Every format here has four bytes. Some drivers' own sums overflow past their limit.
    const VkDeviceSize least_size =
        (VkDeviceSize)4 * info.extent.width * info.extent.height * info.arrayLayers * desc->samples;
    if (least_size >= device->allocation_limit) {
        return too_large(least_size, device, error);
    }
    TRY_CREATE(vkCreateImage, device->handle, &info, &image->handle, "create an image", error);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device->handle, image->handle, &needs);
    TRY(allocate(device, needs, MEMORY_DEVICE, &image->memory, error));
    TRY_VULKAN(vkBindImageMemory(device->handle, image->handle, image->memory, 0),
               "give an image its memory", error);
    return karst_image_view_create(device, desc, image->handle, &image->view, error);
}

void karst_gpu_image_destroy(const karst_device *device, gpu_image *image) {
    vkDestroyImageView(device->handle, image->view, NULL);
    vkDestroyImage(device->handle, image->handle, NULL);
    vkFreeMemory(device->handle, image->memory, NULL);
    *image = (gpu_image){0};
}

void karst_image_barrier(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect,
                         resource_use before, resource_use after) {
    const VkImageMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = before.stages,
        .srcAccessMask = before.access,
        .dstStageMask = after.stages,
        .dstAccessMask = after.access,
        .oldLayout = before.layout,
        .newLayout = after.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = whole_image(aspect),
    };
    vkCmdPipelineBarrier2(commands, &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                        .imageMemoryBarrierCount = 1,
                                                        .pImageMemoryBarriers = &barrier});
}

void karst_memory_barrier(VkCommandBuffer commands, resource_use before, resource_use after) {
    const VkMemoryBarrier2 barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                      NULL,
                                      before.stages,
                                      before.access,
                                      after.stages,
                                      after.access};
    vkCmdPipelineBarrier2(commands, &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                        .memoryBarrierCount = 1,
                                                        .pMemoryBarriers = &barrier});
}
