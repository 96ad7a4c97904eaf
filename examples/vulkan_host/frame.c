#include "engine.h"

static const VkImageSubresourceRange wholes[IMAGE_COUNT] = {
    [COLOUR] = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    [DEPTH] = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1}};

static VkDeviceMemory allocate(const engine *own, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties all;
    vkGetPhysicalDeviceMemoryProperties(own->physical_device, &all);
    uint32_t type = 0; // Vulkan promises one of each kind that is asked for here.
    while (!(needs.memoryTypeBits >> type & 1) || ~all.memoryTypes[type].propertyFlags & wanted) {
        type++;
    }
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size,
                                       type};
    VkDeviceMemory memory;
    check(vkAllocateMemory(own->device, &info, NULL, &memory));
    return memory;
}

static void create_image(engine *own, int i, VkFormat format, VkImageUsageFlags usage) {
    const VkImageCreateInfo image = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = format,
                                     .extent = {WIDTH, HEIGHT, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage = usage};
    check(vkCreateImage(own->device, &image, NULL, &own->images[i]));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(own->device, own->images[i], &needs);
    own->image_memories[i] = allocate(own, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(own->device, own->images[i], own->image_memories[i], 0));
    const VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = own->images[i], VK_IMAGE_VIEW_TYPE_2D, format,
                                        .subresourceRange = wholes[i]};
    check(vkCreateImageView(own->device, &view, NULL, &own->views[i]));
}

static void create_read_back(engine *own) {
    const VkBufferCreateInfo buffer = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                       .size = WIDTH * HEIGHT * 4,
                                       VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    check(vkCreateBuffer(own->device, &buffer, NULL, &own->read_back));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(own->device, own->read_back, &needs);
    own->read_back_memory = allocate(own, needs, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(own->device, own->read_back, own->read_back_memory, 0));
    check(vkMapMemory(own->device, own->read_back_memory, 0, VK_WHOLE_SIZE, 0, &own->pixels));
}

void create_frame(engine *own) {
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = own->queue_family};
    check(vkCreateCommandPool(own->device, &pool, NULL, &own->pool));
    const VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                  .commandPool = own->pool,
                                                  .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(own->device, &commands, &own->commands));
    create_image(own, COLOUR, COLOUR_FORMAT,
                 VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    create_image(own, DEPTH, DEPTH_FORMAT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
    create_read_back(own);
}

void destroy_frame(engine *own) {
    vkDestroyCommandPool(own->device, own->pool, NULL);
    vkDestroyBuffer(own->device, own->read_back, NULL);
    vkFreeMemory(own->device, own->read_back_memory, NULL);
    for (int i = 0; i < IMAGE_COUNT; i++) {
        vkDestroyImageView(own->device, own->views[i], NULL);
        vkDestroyImage(own->device, own->images[i], NULL);
        vkFreeMemory(own->device, own->image_memories[i], NULL);
    }
}

static void change_layout(const engine *own, int i, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                          .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                                                           VK_ACCESS_MEMORY_WRITE_BIT,
                                          .oldLayout = from,
                                          .newLayout = to,
                                          .image = own->images[i],
                                          .subresourceRange = wholes[i]};
    vkCmdPipelineBarrier(own->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void begin_frame(engine *own) {
    check(vkResetCommandPool(own->device, own->pool, 0));
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(own->commands, &begin));
    for (int i = 0; i < IMAGE_COUNT; i++) {
        change_layout(own, i, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
    }
}

void end_frame(engine *own) {
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    change_layout(own, COLOUR, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL, source);
    const VkBufferImageCopy all = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {WIDTH, HEIGHT, 1}};
    vkCmdCopyImageToBuffer(own->commands, own->images[COLOUR], source, own->read_back, 1, &all);
    const VkMemoryBarrier copied = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                    VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(own->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                         0, 1, &copied, 0, NULL, 0, NULL);
    check(vkEndCommandBuffer(own->commands));
    const VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                 &own->commands};
    check(vkQueueSubmit(own->queue, 1, &submit, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(own->queue));
}
