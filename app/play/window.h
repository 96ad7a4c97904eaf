// A desktop window, and the device that draws in it.
#ifndef APP_PLAY_WINDOW_H
#define APP_PLAY_WINDOW_H

#include "karst/vulkan.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h> // After Vulkan's header, so that it declares its Vulkan functions.

// Start with all zeros, and call window_end_frames and window_close whether or not the other calls
// succeed.
typedef struct window {
    karst_device *device;
    GLFWwindow *glfw;
    VkSurfaceKHR surface;
    karst_window *target;
} window;

// Finds the display and a device for it. It is a step of its own since the device decides the size.
karst_result window_connect(window *w, karst_error *error);

karst_result window_open(window *w, uint32_t width, uint32_t height, uint32_t samples,
                         karst_error *error);

// Finishes any frame that a failure left open, which may use what was made from the device.
void window_end_frames(window *w);

void window_close(window *w);

bool window_is_minimised(const window *w);

// As karst_window_begin, at the window's present size.
karst_result window_begin(window *w, karst_frame *frame, karst_error *error);

#endif
