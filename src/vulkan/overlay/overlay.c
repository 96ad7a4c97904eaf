// Gathering an overlay's triangles, and drawing them.
#include "vulkan/overlay/overlay.h"

#include "vulkan/look/look.h"
#include "vulkan/target/frame.h"

enum { PAGE_BYTES = 4 << 20, VERTEX_LIMIT = 1 << 24 };

karst_result karst_overlay_create(karst_device *device, uint32_t frames_in_flight,
                                  karst_overlay **overlay, karst_error *error) {
    REQUIRE(device && overlay, error, "the device or the place for the overlay is NULL");
    *overlay = NULL;
    TRY(karst_frames_in_flight_check(frames_in_flight, error));
    karst_overlay *made = memory_allocate(&device->allocator, sizeof *made);
    if (!made) {
        return out_of_memory(error);
    }
    *made = (karst_overlay){.device = device,
                            .uploads = {.device = device,
                                        .page_size = PAGE_BYTES,
                                        .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                                        .kind = MEMORY_UPLOAD},
                            .frames_in_flight = frames_in_flight};
    const karst_result result = karst_pipelines_create(device, &made->pipelines, error);
    if (result != KARST_OK) {
        karst_overlay_destroy(made);
        return result;
    }
    *overlay = made;
    return KARST_OK;
}

void karst_overlay_destroy(karst_overlay *overlay) {
    if (!overlay) {
        return;
    }
    const karst_device *device = overlay->device;
    device_finish(device);
    karst_pipelines_destroy(device, &overlay->pipelines);
    karst_pool_destroy(&overlay->uploads);
    memory_release(&device->allocator, overlay->vertices);
    memory_release(&device->allocator, overlay);
}

karst_result karst_overlay_begin(karst_overlay *overlay, const karst_frame *frame,
                                 const karst_camera *camera, const karst_look *look,
                                 karst_error *error) {
    REQUIRE(overlay, error, "the overlay is NULL");
    overlay->has_begun = false;
    TRY(karst_frame_check(overlay->device, frame, error));
    TRY(karst_camera_check(camera, error));
    overlay->look = look ? *look : karst_look_defaults();
    TRY(karst_look_check(&overlay->look, error));
    overlay->has_begun = true;
    overlay->frame = *frame;
    overlay->camera = *camera;
    overlay->optics = karst_lens_of(camera, (float)frame->width / (float)frame->height);
    overlay->vertex_count = 0;
    overlay->trouble = KARST_OK;
    return KARST_OK;
}

static float sum_of(clip_point point) {
    return point.x + point.y + point.z + point.w;
}

void karst_overlay_add_triangle(karst_overlay *overlay, clip_point a, clip_point b, clip_point c,
                                linear_colour colour) {
    const uint32_t count = overlay->vertex_count + 3;
    // A sum is finite only if all of its terms are.
    if (!isfinite(sum_of(a) + sum_of(b) + sum_of(c) + colour.r + colour.g + colour.b)) {
        overlay->trouble = KARST_ERROR_ARGUMENT;
    } else if (count > VERTEX_LIMIT ||
               !MEMORY_RESERVE(&overlay->device->allocator, overlay->vertices, count)) {
        overlay->trouble = KARST_ERROR_MEMORY;
    } else {
        overlay->vertices[count - 3] = (overlay_vertex){a, colour};
        overlay->vertices[count - 2] = (overlay_vertex){b, colour};
        overlay->vertices[count - 1] = (overlay_vertex){c, colour};
        overlay->vertex_count = count;
    }
}

static karst_result record(karst_overlay *overlay, karst_error *error) {
    const pipeline_key key = {.colour_format = overlay->frame.colour_format,
                              .depth_format = overlay->frame.depth_format,
                              .samples = overlay->frame.samples};
    pipeline_set set;
    TRY(karst_pipelines_get(overlay->device, &overlay->pipelines, key, 1u << PASS_OVERLAY, &set,
                            error));
    if (overlay->frame_number >= overlay->frames_in_flight) {
        karst_pool_collect(&overlay->uploads,
                           overlay->frame_number + 1 - overlay->frames_in_flight);
    }
    const size_t size = overlay->vertex_count * sizeof(overlay_vertex);
    pool_span span;
    TRY(karst_pool_take(&overlay->uploads, size, &span, error));
    memcpy(pool_memory(&overlay->uploads, span), overlay->vertices, size);

    VkCommandBuffer commands = overlay->frame.commands;
    VkBuffer buffer = pool_buffer(&overlay->uploads, span);
    karst_frame_begin_rendering(&overlay->frame, FRAME_KEEP);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, set.passes[PASS_OVERLAY]);
    vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &span.bytes.offset);
    vkCmdDraw(commands, overlay->vertex_count, 1, 0, 0);
    vkCmdEndRendering(commands);
    karst_pool_retire(&overlay->uploads, &span, ++overlay->frame_number);
    return KARST_OK;
}

karst_result karst_overlay_end(karst_overlay *overlay, karst_error *error) {
    REQUIRE(overlay_is_open(overlay), error, "the overlay is NULL or has not begun");
    overlay->has_begun = false;
    REQUIRE(overlay->trouble != KARST_ERROR_ARGUMENT, error,
            "a shape of the overlay is NULL or has a number that is out of range");
    if (overlay->trouble == KARST_ERROR_MEMORY) {
        return out_of_memory(error);
    }
    return overlay->vertex_count > 0 ? record(overlay, error) : KARST_OK;
}
