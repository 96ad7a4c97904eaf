#include "vulkan/target/swapchain.h"

static bool is_srgb(VkSurfaceFormatKHR format) {
    return format.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
           (format.format == VK_FORMAT_B8G8R8A8_SRGB || format.format == VK_FORMAT_R8G8B8A8_SRGB ||
            format.format == VK_FORMAT_A8B8G8R8_SRGB_PACK32);
}

karst_result karst_surface_format(const karst_device *device, VkSurfaceKHR surface,
                                  VkFormat *format, karst_error *error) {
    const karst_device_handles *handles = &device->info.handles;
    VkBool32 can_present;
    TRY_VULKAN(vkGetPhysicalDeviceSurfaceSupportKHR(handles->physical_device, handles->queue_family,
                                                    surface, &can_present),
               "examine the window", error);
    if (!can_present) {
        return FAIL(error, KARST_ERROR_DEVICE, "%s cannot draw to this window", device->info.name);
    }
    VkSurfaceFormatKHR formats[256];
    uint32_t count = COUNT_OF(formats);
    TRY_VULKAN(
        vkGetPhysicalDeviceSurfaceFormatsKHR(handles->physical_device, surface, &count, formats),
        "list the window's formats", error);
    for (uint32_t i = 0; i < count; i++) {
        if (is_srgb(formats[i])) {
            *format = formats[i].format;
            return KARST_OK;
        }
    }
    return FAIL(error, KARST_ERROR_DEVICE, "the window has no 8-bit sRGB format");
}

karst_result karst_semaphore_create(const karst_device *device, VkSemaphore *semaphore,
                                    karst_error *error) {
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    TRY_CREATE(vkCreateSemaphore, device->handle, &info, semaphore, "create a semaphore", error);
    return KARST_OK;
}

static uint32_t clamp_u32(uint32_t value, uint32_t low, uint32_t high) {
    return value > high ? high : value < low ? low : value;
}

static VkExtent2D choose_extent(const VkSurfaceCapabilitiesKHR *surface, VkExtent2D wanted) {
    if (surface->currentExtent.width != UINT32_MAX) {
        return surface->currentExtent;
    }
    return (VkExtent2D){
        clamp_u32(wanted.width, surface->minImageExtent.width, surface->maxImageExtent.width),
        clamp_u32(wanted.height, surface->minImageExtent.height, surface->maxImageExtent.height)};
}

// Fills in what depends on the surface's abilities.
static void suit_surface(const VkSurfaceCapabilitiesKHR *surface, VkSwapchainCreateInfoKHR *info) {
    const bool has_spare = surface->minImageCount != surface->maxImageCount;
    info->minImageCount = surface->minImageCount + has_spare;
    info->preTransform = surface->supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                             ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                             : surface->currentTransform;
    // The lowest bit that is set: opaque, where there is a choice.
    const VkCompositeAlphaFlagsKHR alphas = surface->supportedCompositeAlpha;
    info->compositeAlpha = (VkCompositeAlphaFlagBitsKHR)(alphas & -alphas);
}

static karst_result adopt_images(const karst_device *device, const VkImage *handles,
                                 VkFormat format, swapchain *chain, karst_error *error) {
    const image_desc desc = {.format = format};
    for (uint32_t i = 0; i < chain->image_count; i++) {
        swapchain_image *slot = &chain->images[i];
        slot->image.handle = handles[i];
        TRY(karst_image_view_create(device, &desc, handles[i], &slot->image.view, error));
        TRY(karst_semaphore_create(device, &slot->drawn, error));
    }
    return KARST_OK;
}

static karst_result fetch_images(const karst_device *device, VkFormat format, swapchain *chain,
                                 karst_error *error) {
    const char *action = "get the window's images";
    uint32_t count;
    TRY_VULKAN(vkGetSwapchainImagesKHR(device->handle, chain->handle, &count, NULL), action, error);
    chain->images = memory_allocate_zeroed(&device->allocator, count * sizeof *chain->images);
    VkImage *handles = memory_allocate(&device->allocator, count * sizeof *handles);
    karst_result result =
        chain->images && handles
            ? check_status(vkGetSwapchainImagesKHR(device->handle, chain->handle, &count, handles),
                           action, error)
            : out_of_memory(error);
    if (result == KARST_OK) {
        chain->image_count = count;
        result = adopt_images(device, handles, format, chain, error);
    }
    memory_release(&device->allocator, handles);
    return result;
}

karst_result karst_swapchain_rebuild(const karst_device *device, VkSurfaceKHR surface,
                                     VkFormat format, VkExtent2D size, uint32_t samples,
                                     swapchain *chain, karst_error *error) {
    device_finish(device);
    VkSurfaceCapabilitiesKHR abilities;
    TRY_VULKAN(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device->info.handles.physical_device,
                                                         surface, &abilities),
               "examine the window", error);
    const VkExtent2D extent = choose_extent(&abilities, size);
    if (extent.width == 0 || extent.height == 0) {
        return KARST_NOT_READY;
    }
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface,
        .imageFormat = format,
        .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = chain->handle,
    };
    suit_surface(&abilities, &info);
    VkSwapchainKHR handle;
    const VkResult status = vkCreateSwapchainKHR(device->handle, &info, NULL, &handle);
    // The old one is retired even by a failure.
    karst_swapchain_destroy(device, chain);
    if (status == VK_ERROR_OUT_OF_DATE_KHR) {
        return KARST_NOT_READY;
    }
    TRY_VULKAN(status, "create the window's swapchain", error);
    chain->handle = handle;
    TRY(fetch_images(device, format, chain, error));
    return karst_attachments_create(device, extent, format, samples, &chain->attachments, error);
}

void karst_swapchain_destroy(const karst_device *device, swapchain *chain) {
    for (uint32_t i = 0; i < chain->image_count; i++) {
        vkDestroyImageView(device->handle, chain->images[i].image.view, NULL);
        vkDestroySemaphore(device->handle, chain->images[i].drawn, NULL);
    }
    memory_release(&device->allocator, chain->images);
    karst_attachments_destroy(device, &chain->attachments);
    vkDestroySwapchainKHR(device->handle, chain->handle, NULL);
    *chain = (swapchain){0};
}
