#include "vulkan/target/frame.h"

#include "karst/vulkan/renderer.h"
#include "vulkan/device/resources.h"

static const resource_use USE_ATTACHMENTS = {
    .stages = VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT,
    .access = VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT |
              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};

karst_result karst_frames_in_flight_check(uint32_t count, karst_error *error) {
    REQUIRE(count >= 1 && count <= KARST_FRAMES_IN_FLIGHT_LIMIT, error,
            "frames in flight must be from 1 to %d, not %u", KARST_FRAMES_IN_FLIGHT_LIMIT, count);
    return KARST_OK;
}

static karst_result check_handles(const karst_frame *frame, karst_error *error) {
    REQUIRE(frame && frame->commands && frame->colour && frame->depth, error,
            "the frame, its commands or one of its attachments is NULL");
    return KARST_OK;
}

karst_result karst_frame_check(const karst_device *device, const karst_frame *frame,
                               karst_error *error) {
    TRY(check_handles(frame, error));
    REQUIRE(frame->colour_format && frame->depth_format, error, "the frame has no formats");
    const uint32_t limit = device->info.size_limit;
    REQUIRE(frame->width > 0 && frame->height > 0 && frame->width <= limit &&
                frame->height <= limit,
            error, "a frame cannot be %ux%u pixels", frame->width, frame->height);
    REQUIRE(__builtin_popcount(frame->samples) == 1 &&
                (frame->samples & device_sample_counts(device)),
            error, "%s cannot take %u samples per pixel", device->info.name, frame->samples);
    return KARST_OK;
}

void karst_frame_begin_rendering(const karst_frame *frame, frame_start start) {
    const bool keeps = start == FRAME_KEEP;
    if (keeps) {
        karst_memory_barrier(frame->commands, USE_ATTACHMENTS, USE_ATTACHMENTS);
    }
    const bool resolves = frame->samples > 1 && frame->resolved;
    const VkRenderingAttachmentInfo colour = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = frame->colour,
        .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
        .resolveMode = resolves ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_NONE,
        .resolveImageView = resolves ? frame->resolved : VK_NULL_HANDLE,
        .resolveImageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
        .loadOp = keeps                  ? VK_ATTACHMENT_LOAD_OP_LOAD
                  : start == FRAME_CLEAR ? VK_ATTACHMENT_LOAD_OP_CLEAR
                                         : VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    const VkRenderingAttachmentInfo depth = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                             .imageView = frame->depth,
                                             .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                             .loadOp = keeps ? VK_ATTACHMENT_LOAD_OP_LOAD
                                                             : VK_ATTACHMENT_LOAD_OP_CLEAR,
                                             .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    const VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea.extent = {frame->width, frame->height},
                                  .layerCount = 1,
                                  .colorAttachmentCount = frame->colour ? 1 : 0,
                                  .pColorAttachments = &colour,
                                  .pDepthAttachment = &depth};
    const VkViewport viewport = {0, 0, (float)frame->width, (float)frame->height, 0, 1};
    vkCmdBeginRendering(frame->commands, &info);
    vkCmdSetViewport(frame->commands, 0, 1, &viewport);
    vkCmdSetScissor(frame->commands, 0, 1, &info.renderArea);
}

karst_result karst_frame_resume(const karst_frame *frame, karst_error *error) {
    TRY(check_handles(frame, error));
    REQUIRE(frame->width > 0 && frame->height > 0, error, "the frame has no pixels");
    karst_frame_begin_rendering(frame, FRAME_KEEP);
    return KARST_OK;
}
