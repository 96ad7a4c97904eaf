// A Vulkan device: Karst's own, or the host's.
//
// One thread at a time may call the functions of a device and of everything made from it.
// Whatever was made from a device must be destroyed before it. A lost device fails calls with
// KARST_ERROR_DEVICE. All of it can still be destroyed, and a scene's world can still be saved.
#ifndef KARST_VULKAN_DEVICE_H
#define KARST_VULKAN_DEVICE_H

#include "karst/base.h"

#include <vulkan/vulkan_core.h>

enum {
    /// Turns on Khronos's validation layer, with its checks of synchronisation.
    KARST_DEVICE_VALIDATE = 1 << 0,
    /// Uploads meshes by copies even where the processor could write them in place.
    KARST_DEVICE_ALWAYS_STAGE = 1 << 1,
};

/// All zeros is a device for pictures, which needs no display.
typedef struct karst_device_desc {
    uint32_t flags; ///< KARST_DEVICE_* bits.

    /// For windows: the instance extensions that surfaces need, and whether a queue family can
    /// present. glfwGetRequiredInstanceExtensions and glfwGetPhysicalDevicePresentationSupport fit.
    uint32_t instance_extension_count;
    const char *const *instance_extensions;
    int (*can_present)(VkInstance instance, VkPhysicalDevice physical_device, uint32_t family);

    /// Takes the validation layer's warnings and errors, on any thread. With NULL the layer prints.
    void (*on_message)(void *context, const char *message);
    void *message_context;

    karst_allocator allocator; ///< For Karst's own memory; the driver uses its own.
} karst_device_desc;

typedef struct karst_device_handles {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue; ///< With graphics and compute. Karst submits to it.
    uint32_t queue_family;
} karst_device_handles;

/// How much work goes into a picture.
typedef int32_t karst_quality;
enum {
    KARST_QUALITY_AUTO,   ///< The device's own.
    KARST_QUALITY_LOW,    ///< No shadow maps and no clouds.
    KARST_QUALITY_MEDIUM, ///< Shadows to 700 voxels, and clouds.
    KARST_QUALITY_HIGH,   ///< Softer shadows to 9,800 voxels, and water that mirrors the land.
};

typedef struct karst_device_info {
    karst_device_handles handles;
    char name[256];
    uint32_t is_software; ///< 1 if it draws with the processor, as lavapipe does.
    uint32_t size_limit;  ///< The greatest width or height of a picture, in pixels.
    /// What suits it: low in software, medium on an integrated GPU, and otherwise high.
    karst_quality quality;
} karst_device_info;

typedef struct karst_device karst_device;

/// Opens the best suitable device: a discrete GPU, an integrated one, a virtual one, or software.
/// Fails with KARST_ERROR_DEVICE, saying what is missing, if there is none. `desc` may be NULL.
KARST_API karst_result karst_device_create(const karst_device_desc *desc, karst_device **device,
                                           karst_error *error);

/// Uses the host's device, which stays the host's to destroy. Its instance must be for Vulkan 1.3
/// or later, and it must have dynamicRendering, synchronization2, multiDrawIndirect and
/// drawIndirectFirstInstance enabled, and VK_KHR_swapchain if a karst_window is to use it. With
/// VK_KHR_portability_subset it also needs mutableComparisonSamplers.
/// `desc`, which may be NULL, gives only the allocator and KARST_DEVICE_ALWAYS_STAGE.
KARST_API karst_result karst_device_wrap(const karst_device_handles *handles,
                                         const karst_device_desc *desc, karst_device **device,
                                         karst_error *error);

/// Accepts NULL.
KARST_API void karst_device_destroy(karst_device *device);

/// Lasts as long as the device.
KARST_API const karst_device_info *karst_device_get_info(const karst_device *device);

#endif
