// The renderer as a guest: in a device with only the documented features, and the host's own frame.
#include "vulkan/rig.h"

enum { SIZE = 32, COLOUR = 0, DEPTH = 1 };

typedef struct host {
    karst_device_handles handles;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkImage images[2];
    VkImageView views[2];
    VkBuffer read_back;
    VkDeviceMemory memories[3];
} host;

static const VkFormat formats[2] = {VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_D32_SFLOAT};
static const VkImageAspectFlags aspects[2] = {VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_ASPECT_DEPTH_BIT};

static void open_host(host *own) {
    // The rig's instance carries the validation layer.
    own->handles = karst_device_get_info(device)->handles;
    const VkDeviceCreateInfo info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        &(VkPhysicalDeviceVulkan13Features){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                            .synchronization2 = 1, .dynamicRendering = 1},
        .queueCreateInfoCount = 1,
        &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                   .queueFamilyIndex = own->handles.queue_family, 1, &(float){1}},
        .pEnabledFeatures =
            &(VkPhysicalDeviceFeatures){.multiDrawIndirect = 1, .drawIndirectFirstInstance = 1}};
    assert_ok(vkCreateDevice(own->handles.physical_device, &info, NULL, &own->handles.device));
    vkGetDeviceQueue(own->handles.device, own->handles.queue_family, 0, &own->handles.queue);
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = own->handles.queue_family};
    assert_ok(vkCreateCommandPool(own->handles.device, &pool, NULL, &own->pool));
    const VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                .commandPool = own->pool, .commandBufferCount = 1};
    assert_ok(vkAllocateCommandBuffers(own->handles.device, &buffer, &own->commands));
}

static VkDeviceMemory allocate(const host *own, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags properties) {
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size,
                                       memory_type(device, needs.memoryTypeBits, properties)};
    VkDeviceMemory memory;
    assert_ok(vkAllocateMemory(own->handles.device, &info, NULL, &memory));
    return memory;
}

static void create_targets(host *own) {
    VkDevice handle = own->handles.device;
    VkMemoryRequirements needs;
    for (int i = COLOUR; i <= DEPTH; i++) {
        const VkImageCreateInfo image = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                         .imageType = VK_IMAGE_TYPE_2D,
                                         formats[i],
                                         {SIZE, SIZE, 1},
                                         1,
                                         1,
                                         VK_SAMPLE_COUNT_1_BIT,
                                         .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                                  (i == DEPTH
                                                       ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                       : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)};
        assert_ok(vkCreateImage(handle, &image, NULL, &own->images[i]));
        vkGetImageMemoryRequirements(handle, own->images[i], &needs);
        own->memories[i] = allocate(own, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
        assert_ok(vkBindImageMemory(handle, own->images[i], own->memories[i], 0));
        const VkImageViewCreateInfo view = {
            VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = own->images[i],
            VK_IMAGE_VIEW_TYPE_2D, formats[i], .subresourceRange = {aspects[i], 0, 1, 0, 1}};
        assert_ok(vkCreateImageView(handle, &view, NULL, &own->views[i]));
    }
    const VkBufferCreateInfo buffer = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = 8,
                                       VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    assert_ok(vkCreateBuffer(handle, &buffer, NULL, &own->read_back));
    vkGetBufferMemoryRequirements(handle, own->read_back, &needs);
    own->memories[2] = allocate(own, needs, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    assert_ok(vkBindBufferMemory(handle, own->read_back, own->memories[2], 0));
}

static void change_layouts(const host *own, VkImageLayout from, VkImageLayout to) {
    for (int i = COLOUR; i <= DEPTH; i++) {
        const VkImageMemoryBarrier2 barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                               .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                               .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                               .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                               .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT |
                                                                VK_ACCESS_2_MEMORY_WRITE_BIT,
                                               .oldLayout = from,
                                               .newLayout = to,
                                               .image = own->images[i],
                                               .subresourceRange = {aspects[i], 0, 1, 0, 1}};
        vkCmdPipelineBarrier2(own->commands,
                              &(VkDependencyInfo){VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                  .imageMemoryBarrierCount = 1, &barrier});
    }
}

typedef struct middle_pixel {
    uint8_t b, g, r, a;
    float depth;
} middle_pixel;

static middle_pixel run_frame(const host *own, karst_renderer *renderer, karst_camera camera) {
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    assert_ok(vkBeginCommandBuffer(own->commands, &begin));
    change_layouts(own, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
    const karst_frame frame = {own->commands,
                               SIZE,
                               SIZE,
                               1,
                               own->views[COLOUR],
                               own->views[DEPTH],
                               .colour_format = formats[COLOUR],
                               formats[DEPTH]};
    assert_ok(karst_renderer_draw(renderer, &frame, &camera, NULL, NULL));
    change_layouts(own, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    for (uint32_t i = COLOUR; i <= DEPTH; i++) {
        const VkBufferImageCopy region = {
            4 * i, .imageSubresource = {aspects[i], 0, 0, 1}, {SIZE / 2, SIZE / 2, 0}, {1, 1, 1}};
        vkCmdCopyImageToBuffer(own->commands, own->images[i], VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                               own->read_back, 1, &region);
    }
    assert_ok(vkEndCommandBuffer(own->commands));
    const VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                 &own->commands};
    assert_ok(vkQueueSubmit(own->handles.queue, 1, &submit, VK_NULL_HANDLE));
    assert_ok(vkQueueWaitIdle(own->handles.queue));
    void *mapped;
    assert_ok(vkMapMemory(own->handles.device, own->memories[2], 0, VK_WHOLE_SIZE, 0, &mapped));
    return *(const middle_pixel *)mapped;
}

static void close_host(const host *own) {
    VkDevice handle = own->handles.device;
    vkDestroyCommandPool(handle, own->pool, NULL);
    vkDestroyBuffer(handle, own->read_back, NULL);
    for (int i = COLOUR; i <= DEPTH; i++) {
        vkDestroyImageView(handle, own->views[i], NULL);
        vkDestroyImage(handle, own->images[i], NULL);
    }
    for (size_t i = 0; i < COUNT_OF(own->memories); i++) {
        vkFreeMemory(handle, own->memories[i], NULL);
    }
    vkDestroyDevice(handle, NULL);
}

TEST(a_host_gets_colour_and_reversed_depth_in_its_own_frame) {
    host own;
    open_host(&own);
    create_targets(&own);
    karst_device *guest;
    karst_renderer *renderer;
    assert_ok(karst_device_wrap(&own.handles, NULL, &guest, NULL));
    assert_ok(karst_renderer_create(guest, flat_blocks(), NULL, &renderer, NULL));
    const karst_quad_mesh mesh = floor_mesh(64, RED);
    assert_ok(set_blocks(renderer, (karst_chunk_id){0}, &mesh, NULL));

    const karst_camera camera = camera_above(32, 11, 32);
    const middle_pixel pixel = run_frame(&own, renderer, camera);
    assert_int_equal(hue_of((karst_rgba){pixel.r, pixel.g, pixel.b, pixel.a}), RED);
    assert_float_equal(pixel.depth, camera.near_distance / 10, 1e-7);

    karst_renderer_destroy(renderer);
    karst_device_destroy(guest);
    close_host(&own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_host_gets_colour_and_reversed_depth_in_its_own_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
