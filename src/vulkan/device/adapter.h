// Choosing among physical devices.
#ifndef KARST_VULKAN_ADAPTER_H
#define KARST_VULKAN_ADAPTER_H

#include "karst/vulkan/device.h"

// Sets the physical device and queue family of `handles` to the best that its instance has.
karst_result karst_adapter_choose(const karst_device_desc *desc, karst_device_handles *handles,
                                  karst_error *error);

// Fails, naming the device and what it lacks, unless the renderer can run on it.
karst_result karst_adapter_check(VkPhysicalDevice adapter, karst_error *error);

// The finest that can be both drawn to and sampled, or VK_FORMAT_UNDEFINED. Vulkan promises that
// only of 16 bits, which are too few for shadows or a horizon.
VkFormat karst_adapter_depth_format(VkPhysicalDevice adapter);

// Whether a device has an extension or, with VK_NULL_HANDLE, whether instances do.
karst_result karst_has_extension(const karst_allocator *allocator, VkPhysicalDevice adapter,
                                 const char *name, bool *found, karst_error *error);

// Whether the adapter has this queue family, with graphics and compute.
bool karst_family_can_draw(VkPhysicalDevice adapter, uint32_t family);

#endif
