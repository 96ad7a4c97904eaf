// A real window of 64x64 pixels, and a validated device that stages its uploads and can draw there.
#ifndef VULKAN_GLASS_H
#define VULKAN_GLASS_H

#include "vulkan/rig.h"

#include <GLFW/glfw3.h>

typedef struct glass {
    GLFWwindow *window;
    karst_device *device;
    VkSurfaceKHR surface;
} glass;

glass open_glass(void);
void close_glass(glass pane);

#endif
