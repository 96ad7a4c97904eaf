#include "vulkan/device/status.h"

const char *karst_status_text(VkResult status) {
    switch (status) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of graphics memory";
    case VK_ERROR_INITIALIZATION_FAILED: return "the driver could not start";
    case VK_ERROR_DEVICE_LOST: return "the graphics device was lost";
    case VK_ERROR_MEMORY_MAP_FAILED: return "graphics memory could not be mapped";
    case VK_ERROR_LAYER_NOT_PRESENT: return "the validation layer is not installed";
    case VK_ERROR_EXTENSION_NOT_PRESENT: return "the driver lacks an extension";
    case VK_ERROR_FEATURE_NOT_PRESENT: return "the driver lacks a feature";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return "no Vulkan driver was found; install your GPU's, or Mesa's lavapipe";
    case VK_ERROR_TOO_MANY_OBJECTS: return "the driver has too many objects";
    case VK_ERROR_FORMAT_NOT_SUPPORTED: return "the device lacks the pixel format";
    case VK_ERROR_SURFACE_LOST_KHR: return "the window is gone";
    case VK_ERROR_NATIVE_WINDOW_IN_USE_KHR: return "something else draws to the window";
    default: return "the driver refused";
    }
}
