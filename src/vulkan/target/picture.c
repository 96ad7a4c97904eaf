#include "vulkan/device/commands.h"
#include "vulkan/target/attachments.h"

struct karst_picture {
    karst_device *device;
    attachments attachments;
    gpu_image image;
    gpu_buffer pixels;
    command_list commands;
    bool is_recording;
};

static karst_result build_picture(karst_picture *picture, VkExtent2D extent, uint32_t samples,
                                  karst_error *error) {
    const karst_device *device = picture->device;
    const image_desc desc = {
        .format = VK_FORMAT_R8G8B8A8_SRGB,
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        .extent = extent,
        .samples = 1,
        .levels = 1,
    };
    TRY(karst_attachments_create(device, extent, desc.format, samples, &picture->attachments,
                                 error));
    TRY(karst_gpu_image_create(device, &desc, &picture->image, error));
    return karst_gpu_buffer_create(
        device, (VkDeviceSize)extent.width * extent.height * sizeof(karst_rgba),
        VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_READ_BACK, &picture->pixels, error);
}

karst_result karst_picture_create(karst_device *device, uint32_t width, uint32_t height,
                                  uint32_t samples, karst_picture **picture, karst_error *error) {
    REQUIRE(device && picture, error, "the device or the place for the picture is NULL");
    *picture = NULL;
    REQUIRE(width > 0 && height > 0 && samples > 0, error,
            "a picture needs a width, a height and samples of at least 1");
    karst_picture *made = memory_allocate_zeroed(&device->allocator, sizeof *made);
    if (!made) {
        return out_of_memory(error);
    }
    made->device = device;
    const karst_result result = build_picture(made, (VkExtent2D){width, height}, samples, error);
    if (result != KARST_OK) {
        karst_picture_destroy(made);
        return result;
    }
    *picture = made;
    return KARST_OK;
}

void karst_picture_destroy(karst_picture *picture) {
    if (!picture) {
        return;
    }
    const karst_device *device = picture->device;
    karst_commands_destroy(device, &picture->commands);
    karst_gpu_buffer_destroy(device, &picture->pixels);
    karst_gpu_image_destroy(device, &picture->image);
    karst_attachments_destroy(device, &picture->attachments);
    memory_release(&device->allocator, picture);
}

karst_result karst_picture_begin(karst_picture *picture, karst_frame *frame, karst_error *error) {
    REQUIRE(picture && frame, error, "the picture or the place for its frame is NULL");
    REQUIRE(!picture->is_recording, error, "the picture's last frame was not ended");
    TRY(karst_commands_begin(picture->device, &picture->commands, error));
    *frame = karst_attachments_begin(picture->device, &picture->attachments, &picture->image,
                                     picture->commands.buffer);
    picture->is_recording = true;
    return KARST_OK;
}

static void record_read_back(const karst_picture *picture) {
    const resource_use copy_source = {VK_PIPELINE_STAGE_2_COPY_BIT, VK_ACCESS_2_TRANSFER_READ_BIT,
                                      VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    const VkExtent2D extent = picture->attachments.extent;
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {extent.width, extent.height, 1}};
    VkCommandBuffer commands = picture->commands.buffer;
    karst_image_barrier(commands, picture->image.handle, VK_IMAGE_ASPECT_COLOR_BIT,
                        USE_COLOUR_ATTACHMENT, copy_source);
    vkCmdCopyImageToBuffer(commands, picture->image.handle, copy_source.layout,
                           picture->pixels.handle, 1, &region);
    karst_memory_barrier(commands, USE_COPY_TARGET, USE_HOST_READ);
}

karst_result karst_picture_end(karst_picture *picture, const karst_rgba **pixels,
                               karst_error *error) {
    REQUIRE(picture && pixels, error, "the picture or the place for its pixels is NULL");
    REQUIRE(picture->is_recording, error, "the picture has no frame to end");
    picture->is_recording = false;
    record_read_back(picture);
    TRY(karst_commands_submit(picture->device, &picture->commands, VK_NULL_HANDLE, VK_NULL_HANDLE,
                              error));
    TRY(karst_commands_wait(picture->device, &picture->commands, error));
    *pixels = picture->pixels.mapped;
    return KARST_OK;
}
