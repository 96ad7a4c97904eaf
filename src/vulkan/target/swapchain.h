// The images of a surface, at one size.
#ifndef KARST_VULKAN_SWAPCHAIN_H
#define KARST_VULKAN_SWAPCHAIN_H

#include "vulkan/target/attachments.h"

typedef struct swapchain_image {
    gpu_image image; // Only its view is ours to destroy.
    // One for each image, since nothing but acquiring an image again shows that its presentation
    // is done with the semaphore.
    VkSemaphore drawn;
} swapchain_image;

typedef struct swapchain {
    VkSwapchainKHR handle;
    swapchain_image *images;
    uint32_t image_count;
    attachments attachments;
} swapchain;

// Picks an sRGB format, having checked that the device's queue can present to the surface.
karst_result karst_surface_format(const karst_device *device, VkSurfaceKHR surface,
                                  VkFormat *format, karst_error *error);

// Replaces `chain`, which starts as all zeros and must be destroyed even if this fails. `size` is
// used where the surface has none of its own. Gives KARST_NOT_READY if the surface has no area.
karst_result karst_swapchain_rebuild(const karst_device *device, VkSurfaceKHR surface,
                                     VkFormat format, VkExtent2D size, uint32_t samples,
                                     swapchain *chain, karst_error *error);
void karst_swapchain_destroy(const karst_device *device, swapchain *chain);

karst_result karst_semaphore_create(const karst_device *device, VkSemaphore *semaphore,
                                    karst_error *error);

#endif
