#include "vulkan/device/adapter.h"

#include "base/memory.h"
#include "vulkan/device/status.h"

// Any past these counts are not considered.
enum { ADAPTER_LIMIT = 64, FAMILY_LIMIT = 32 };

static VkResult list_extensions(VkPhysicalDevice adapter, uint32_t *count,
                                VkExtensionProperties *extensions) {
    return adapter ? vkEnumerateDeviceExtensionProperties(adapter, NULL, count, extensions)
                   : vkEnumerateInstanceExtensionProperties(NULL, count, extensions);
}

karst_result karst_has_extension(const karst_allocator *allocator, VkPhysicalDevice adapter,
                                 const char *name, bool *found, karst_error *error) {
    uint32_t count = 0;
    TRY_VULKAN(list_extensions(adapter, &count, NULL), "list Vulkan's extensions", error);
    VkExtensionProperties *extensions = memory_allocate(allocator, count * sizeof *extensions);
    if (!extensions) {
        return out_of_memory(error);
    }
    const VkResult status = list_extensions(adapter, &count, extensions);
    *found = false;
    for (uint32_t i = 0; status >= VK_SUCCESS && i < count; i++) {
        *found |= strcmp(extensions[i].extensionName, name) == 0;
    }
    memory_release(allocator, extensions);
    return check_status(status, "list Vulkan's extensions", error);
}

static karst_result lacks(VkPhysicalDevice adapter, const char *need, karst_error *error) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(adapter, &properties);
    return FAIL(error, KARST_ERROR_DEVICE, "no suitable graphics device: %s lacks %s",
                properties.deviceName, need);
}

VkFormat karst_adapter_depth_format(VkPhysicalDevice adapter) {
    static const VkFormat formats[] = {VK_FORMAT_D32_SFLOAT, VK_FORMAT_X8_D24_UNORM_PACK32};
    const VkFormatFeatureFlags needed =
        VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        VkFormatProperties properties;
        vkGetPhysicalDeviceFormatProperties(adapter, formats[i], &properties);
        if ((properties.optimalTilingFeatures & needed) == needed) {
            return formats[i];
        }
    }
    return VK_FORMAT_UNDEFINED;
}

karst_result karst_adapter_check(VkPhysicalDevice adapter, karst_error *error) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(adapter, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_3) {
        return lacks(adapter, "Vulkan 1.3", error);
    }
    // Dynamic rendering and synchronization2 come with that version.
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(adapter, &features);
    if (!features.multiDrawIndirect || !features.drawIndirectFirstInstance) {
        return lacks(adapter, "multi-draw indirect", error);
    }
    if (karst_adapter_depth_format(adapter) == VK_FORMAT_UNDEFINED) {
        return lacks(adapter, "depth maps of 24 bits or more", error);
    }
    return KARST_OK;
}

bool karst_family_can_draw(VkPhysicalDevice adapter, uint32_t family) {
    VkQueueFamilyProperties families[FAMILY_LIMIT];
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    uint32_t count = FAMILY_LIMIT;
    vkGetPhysicalDeviceQueueFamilyProperties(adapter, &count, families);
    return family < count && (families[family].queueFlags & needed) == needed;
}

static karst_result find_family(const karst_device_desc *desc, karst_device_handles *handles,
                                karst_error *error) {
    VkPhysicalDevice adapter = handles->physical_device;
    for (uint32_t family = 0; family < FAMILY_LIMIT; family++) {
        if (karst_family_can_draw(adapter, family) &&
            (!desc->can_present || desc->can_present(handles->instance, adapter, family))) {
            handles->queue_family = family;
            return KARST_OK;
        }
    }
    return lacks(adapter, desc->can_present ? "a way to draw to this display" : "graphics", error);
}

static karst_result try_adapter(const karst_device_desc *desc, karst_device_handles *handles,
                                karst_error *error) {
    TRY(karst_adapter_check(handles->physical_device, error));
    if (desc->instance_extension_count > 0) {
        bool found;
        TRY(karst_has_extension(&desc->allocator, handles->physical_device,
                                VK_KHR_SWAPCHAIN_EXTENSION_NAME, &found, error));
        if (!found) {
            return lacks(handles->physical_device, VK_KHR_SWAPCHAIN_EXTENSION_NAME, error);
        }
    }
    return find_family(desc, handles, error);
}

static int rank_of(VkPhysicalDevice adapter) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(adapter, &properties);
    switch (properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 5;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 4;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 1;
    default: return 2;
    }
}

karst_result karst_adapter_choose(const karst_device_desc *desc, karst_device_handles *handles,
                                  karst_error *error) {
    VkPhysicalDevice adapters[ADAPTER_LIMIT];
    uint32_t count = ADAPTER_LIMIT;
    const VkResult status = vkEnumeratePhysicalDevices(handles->instance, &count, adapters);
    // The loader answers so when it has drivers, but none of them has a device.
    if (status == VK_ERROR_INITIALIZATION_FAILED) {
        count = 0;
    } else {
        TRY_VULKAN(status, "list graphics devices", error);
    }

    karst_error reason = {.message = "no graphics device: install the Vulkan driver for your GPU, "
                                     "or Mesa's lavapipe"};
    int best_rank = 0;
    for (uint32_t i = 0; i < count; i++) {
        karst_device_handles candidate = {.instance = handles->instance,
                                          .physical_device = adapters[i]};
        const karst_result result = try_adapter(desc, &candidate, &reason);
        if (result == KARST_ERROR_MEMORY) {
            return out_of_memory(error);
        }
        if (result == KARST_OK && rank_of(adapters[i]) > best_rank) {
            best_rank = rank_of(adapters[i]);
            *handles = candidate;
        }
    }
    return best_rank > 0 ? KARST_OK : FAIL(error, KARST_ERROR_DEVICE, "%s", reason.message);
}
