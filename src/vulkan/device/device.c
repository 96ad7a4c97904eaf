#define VK_ENABLE_BETA_EXTENSIONS // The portability subset is one.

#include "vulkan/device/device.h"

#include "vulkan/device/adapter.h"

#include <vulkan/vulkan_beta.h>

enum { HOST_EXTENSION_LIMIT = 64 };

static VKAPI_ATTR VkBool32 VKAPI_CALL pass_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                   VkDebugUtilsMessageTypeFlagsEXT types,
                                                   const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                   void *context) {
    (void)severity;
    (void)types;
    const karst_device *device = context;
    device->on_message(device->message_context, data->pMessage);
    return VK_FALSE;
}

static karst_result create_messenger(karst_device *device, karst_error *error) {
    VkInstance instance = device->info.handles.instance;
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = pass_message,
        .pUserData = device,
    };
    const PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    TRY_CREATE(create, instance, &info, &device->messenger, "listen to validation", error);
    return KARST_OK;
}

static karst_result create_instance(karst_device *device, const karst_device_desc *desc,
                                    karst_error *error) {
    const char *extensions[HOST_EXTENSION_LIMIT + 3];
    uint32_t count = 0;
    for (; count < desc->instance_extension_count; count++) {
        REQUIRE(desc->instance_extensions[count], error, "instance extension %u is NULL", count);
        extensions[count] = desc->instance_extensions[count];
    }
    bool portability;
    TRY(karst_has_extension(&device->allocator, VK_NULL_HANDLE,
                            VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME, &portability, error));
    if (portability) {
        extensions[count++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    }
    const bool validate = desc->flags & KARST_DEVICE_VALIDATE;
    if (validate) {
        extensions[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }

    const VkValidationFeaturesEXT checks = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures =
            &(VkValidationFeatureEnableEXT){
                VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT},
    };
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pEngineName = "Karst",
                                           .apiVersion = VK_API_VERSION_1_3};
    const char *const layer = "VK_LAYER_KHRONOS_validation";
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &checks : NULL,
        .flags = portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &application,
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = count,
        .ppEnabledExtensionNames = extensions,
    };
    VkInstance instance;
    TRY_VULKAN(vkCreateInstance(&info, NULL, &instance), "start Vulkan", error);
    device->info.handles.instance = instance;
    return validate && device->on_message ? create_messenger(device, error) : KARST_OK;
}

static karst_result create_logical_device(karst_device *device, karst_error *error) {
    karst_device_handles *handles = &device->info.handles;
    // A device that has this extension must have it enabled.
    const char *extensions[2] = {VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME};
    bool is_subset;
    TRY(karst_has_extension(&device->allocator, handles->physical_device, extensions[0], &is_subset,
                            error));
    uint32_t count = is_subset;
    if (device->has_swapchains) {
        extensions[count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    }

    // All that a subset has is enabled. Shadows need its mutableComparisonSamplers.
    VkPhysicalDevicePortabilitySubsetFeaturesKHR subset = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR};
    VkPhysicalDeviceFeatures2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = is_subset ? &subset : NULL};
    vkGetPhysicalDeviceFeatures2(handles->physical_device, &all);
    const VkPhysicalDeviceFeatures available = all.features;
    device->has_anisotropy = available.samplerAnisotropy;
    const VkPhysicalDeviceFeatures features = {.multiDrawIndirect = VK_TRUE,
                                               .drawIndirectFirstInstance = VK_TRUE,
                                               .fillModeNonSolid = available.fillModeNonSolid,
                                               .samplerAnisotropy = available.samplerAnisotropy};
    const VkPhysicalDeviceVulkan13Features newer_features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .pNext = all.pNext,
        .synchronization2 = VK_TRUE,
        .dynamicRendering = VK_TRUE,
    };
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = handles->queue_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &newer_features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = count,
        .ppEnabledExtensionNames = extensions,
        .pEnabledFeatures = &features,
    };
    TRY_CREATE(vkCreateDevice, handles->physical_device, &info, &handles->device,
               "open the graphics device", error);
    vkGetDeviceQueue(handles->device, handles->queue_family, 0, &handles->queue);
    return KARST_OK;
}

// Many GPUs let the processor write only a small window of their memory, which does not count.
static bool main_memory_is_writable(const VkPhysicalDeviceMemoryProperties *memory) {
    const VkMemoryPropertyFlags writable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkDeviceSize largest = 0;
    VkDeviceSize largest_writable = 0;
    for (uint32_t i = 0; i < memory->memoryTypeCount; i++) {
        const VkMemoryType type = memory->memoryTypes[i];
        const VkDeviceSize size = memory->memoryHeaps[type.heapIndex].size;
        if (type.propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) {
            largest = size > largest ? size : largest;
            if ((type.propertyFlags & writable) == writable && size > largest_writable) {
                largest_writable = size;
            }
        }
    }
    return largest_writable == largest;
}

static uint32_t size_limit(const VkPhysicalDeviceLimits *limits) {
    // Viewports may always be as large as the largest framebuffer.
    const uint32_t width = limits->maxFramebufferWidth;
    const uint32_t height = limits->maxFramebufferHeight;
    const uint32_t framebuffer = width < height ? width : height;
    return framebuffer < limits->maxImageDimension2D ? framebuffer : limits->maxImageDimension2D;
}

static void describe(karst_device *device, uint32_t flags) {
    VkPhysicalDevice adapter = device->info.handles.physical_device;
    VkPhysicalDeviceMaintenance4Properties buffers = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES};
    VkPhysicalDeviceMaintenance3Properties sizes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES, .pNext = &buffers};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &sizes};
    vkGetPhysicalDeviceProperties2(adapter, &all);
    vkGetPhysicalDeviceMemoryProperties(adapter, &device->memory);
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(adapter, &features);

    device->has_wireframes = features.fillModeNonSolid;
    device->handle = device->info.handles.device;
    device->limits = all.properties.limits;
    device->allocation_limit = sizes.maxMemoryAllocationSize < buffers.maxBufferSize
                                   ? sizes.maxMemoryAllocationSize
                                   : buffers.maxBufferSize;
    device->depth_format = karst_adapter_depth_format(adapter);
    device->writes_in_place =
        !(flags & KARST_DEVICE_ALWAYS_STAGE) && main_memory_is_writable(&device->memory);
    memcpy(device->info.name, all.properties.deviceName, sizeof device->info.name);
    device->info.is_software = all.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    const bool is_integrated = all.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    device->info.quality = device->info.is_software ? KARST_QUALITY_LOW
                           : is_integrated          ? KARST_QUALITY_MEDIUM
                                                    : KARST_QUALITY_HIGH;
    device->info.size_limit = size_limit(&device->limits);
}

static karst_result allocate_device(const karst_device_desc *desc, karst_device **device,
                                    karst_error *error) {
    REQUIRE(desc->flags <= (KARST_DEVICE_VALIDATE | KARST_DEVICE_ALWAYS_STAGE), error,
            "the device has unknown flags");
    TRY(check_allocator(&desc->allocator, error));
    *device = memory_allocate_zeroed(&desc->allocator, sizeof **device);
    if (!*device) {
        return out_of_memory(error);
    }
    (*device)->allocator = desc->allocator;
    return KARST_OK;
}

static karst_result open_device(karst_device *device, const karst_device_desc *desc,
                                karst_error *error) {
    device->owns_handles = true;
    device->has_swapchains = desc->instance_extension_count > 0;
    device->on_message = desc->on_message;
    device->message_context = desc->message_context;
    TRY(create_instance(device, desc, error));
    TRY(karst_adapter_choose(desc, &device->info.handles, error));
    TRY(create_logical_device(device, error));
    describe(device, desc->flags);
    return KARST_OK;
}

karst_result karst_device_create(const karst_device_desc *desc, karst_device **device,
                                 karst_error *error) {
    REQUIRE(device, error, "the place for the device is NULL");
    *device = NULL;
    const karst_device_desc settings = desc ? *desc : (karst_device_desc){0};
    REQUIRE(settings.instance_extensions || settings.instance_extension_count == 0, error,
            "the list of instance extensions is NULL");
    REQUIRE(settings.instance_extension_count <= HOST_EXTENSION_LIMIT, error,
            "a device takes at most %d instance extensions", HOST_EXTENSION_LIMIT);
    TRY(allocate_device(&settings, device, error));
    const karst_result result = open_device(*device, &settings, error);
    if (result != KARST_OK) {
        karst_device_destroy(*device);
        *device = NULL;
    }
    return result;
}

karst_result karst_device_wrap(const karst_device_handles *handles, const karst_device_desc *desc,
                               karst_device **device, karst_error *error) {
    REQUIRE(device, error, "the place for the device is NULL");
    *device = NULL;
    REQUIRE(handles && handles->instance && handles->physical_device && handles->device &&
                handles->queue,
            error, "one of the host's Vulkan handles is NULL");
    const karst_device_desc settings = desc ? *desc : (karst_device_desc){0};
    TRY(karst_adapter_check(handles->physical_device, error));
    REQUIRE(karst_family_can_draw(handles->physical_device, handles->queue_family), error,
            "the device has no queue family %u with graphics and compute", handles->queue_family);
    TRY(allocate_device(&settings, device, error));
    (*device)->info.handles = *handles;
    (*device)->has_swapchains = vkGetDeviceProcAddr(handles->device, "vkCreateSwapchainKHR");
    describe(*device, settings.flags);
    return KARST_OK;
}

void karst_device_destroy(karst_device *device) {
    if (!device) {
        return;
    }
    if (device->owns_handles) {
        VkInstance instance = device->info.handles.instance;
        vkDestroyDevice(device->info.handles.device, NULL);
        if (device->messenger) {
            const PFN_vkDestroyDebugUtilsMessengerEXT destroy =
                (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                    instance, "vkDestroyDebugUtilsMessengerEXT");
            destroy(instance, device->messenger, NULL);
        }
        vkDestroyInstance(instance, NULL);
    }
    memory_release(&device->allocator, device);
}

const karst_device_info *karst_device_get_info(const karst_device *device) {
    return device ? &device->info : NULL;
}
