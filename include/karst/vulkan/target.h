// What a renderer draws into: a picture in memory, a window, or the host's own frame.
#ifndef KARST_VULKAN_TARGET_H
#define KARST_VULKAN_TARGET_H

#include "karst/vulkan/device.h"

/// One frame's command buffer and attachments. Pictures and windows give these out, and a host
/// with its own frame fills one in. The attachments are in VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL and
/// ready to be written.
typedef struct karst_frame {
    VkCommandBuffer commands; ///< Recording, outside any rendering.
    uint32_t width, height;
    uint32_t samples; ///< Per pixel, of `colour` and `depth`.
    VkImageView colour;
    VkImageView depth;
    VkImageView resolved;   ///< With several samples, where their mean goes. May be left out.
    VkFormat colour_format; ///< sRGB or floating point, since the renderer writes linear colour.
    VkFormat depth_format;  ///< VK_FORMAT_D32_SFLOAT is best. No stencil is used.
} karst_frame;

/// Begins a rendering for the host's own things over the terrain in a frame: it waits for what has
/// been drawn, keeps colour and depth, resolves if asked, and sets the viewport and the scissor.
/// Test depth with VK_COMPARE_OP_GREATER, and end with vkCmdEndRendering. A failure records
/// nothing.
KARST_API karst_result karst_frame_resume(const karst_frame *frame, karst_error *error);

/// A picture in memory.
typedef struct karst_picture karst_picture;

/// `samples` is the most to take per pixel: 1 for no anti-aliasing; every device can do 4.
/// Fails with KARST_ERROR_LIMIT for a size past the device's `size_limit`.
KARST_API karst_result karst_picture_create(karst_device *device, uint32_t width, uint32_t height,
                                            uint32_t samples, karst_picture **picture,
                                            karst_error *error);

/// Accepts NULL.
KARST_API void karst_picture_destroy(karst_picture *picture);

/// Starts a frame. Draw into it, then call karst_picture_end.
KARST_API karst_result karst_picture_begin(karst_picture *picture, karst_frame *frame,
                                           karst_error *error);

/// Runs the frame and waits for it. The pixels are rows from the top down with no padding, and last
/// until the picture's next frame or its destruction.
KARST_API karst_result karst_picture_end(karst_picture *picture, const karst_rgba **pixels,
                                         karst_error *error);

/// The most frames of a window that are unfinished at once, the one being recorded included.
#define KARST_WINDOW_FRAMES_IN_FLIGHT 2

/// A swapchain, which presents at the display's rate.
typedef struct karst_window karst_window;

/// `surface` belongs to the device's instance. It stays the host's, to destroy after the window.
/// `samples` is as for pictures.
KARST_API karst_result karst_window_create(karst_device *device, VkSurfaceKHR surface,
                                           uint32_t samples, karst_window **window,
                                           karst_error *error);

/// Waits for its frames to finish. Accepts NULL.
KARST_API void karst_window_destroy(karst_window *window);

/// Starts a frame, given the window's present size in pixels, and follows any change of size. Draw
/// into it, then call karst_window_end. Gives KARST_NOT_READY, and no frame to end, while there is
/// nowhere to draw, as when the window is minimised.
KARST_API karst_result karst_window_begin(karst_window *window, uint32_t width, uint32_t height,
                                          karst_frame *frame, karst_error *error);

/// Submits and presents the frame, without waiting for it.
KARST_API karst_result karst_window_end(karst_window *window, karst_error *error);

#endif
