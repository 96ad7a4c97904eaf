// What the rest of the library knows of a device.
#ifndef KARST_VULKAN_DEVICE_INTERNAL_H
#define KARST_VULKAN_DEVICE_INTERNAL_H

#include "base/memory.h"
#include "karst/vulkan/device.h"
#include "vulkan/device/status.h"

struct karst_device {
    karst_device_info info;
    VkDevice handle; // The same as info.handles.device.
    karst_allocator allocator;

    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    VkDeviceSize allocation_limit;
    VkFormat depth_format;
    bool writes_in_place; // The processor can write to the device's main memory.
    bool has_anisotropy;
    bool has_wireframes;
    bool has_swapchains;

    bool owns_handles;
    VkDebugUtilsMessengerEXT messenger;
    void (*on_message)(void *context, const char *message);
    void *message_context;
};

// Called before destroying what frames may be using. A lost device has nothing left to wait for,
// but one that lacked the memory to wait is still at work.
static inline void device_finish(const karst_device *device) {
    enum { TRIES = 8 };
    for (int i = 0; i < TRIES && lacks_memory(vkQueueWaitIdle(device->info.handles.queue)); i++) {
    }
}

// Each count's flag has that count as its value.
static inline VkSampleCountFlags device_sample_counts(const karst_device *device) {
    return device->limits.framebufferColorSampleCounts &
           device->limits.framebufferDepthSampleCounts;
}

#endif
