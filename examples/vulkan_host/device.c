#include "engine.h"

#include <stdio.h>
#include <stdlib.h>

void check(VkResult result) {
    if (result != VK_SUCCESS) {
        fprintf(stderr, "Vulkan failed with result %d.%s\n", result,
                result == VK_ERROR_LAYER_NOT_PRESENT ? " Install its validation layer." : "");
        exit(1);
    }
}

static VkBool32 complain(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                         VkDebugUtilsMessageTypeFlagsEXT types,
                         const VkDebugUtilsMessengerCallbackDataEXT *data, void *own) {
    (void)severity, (void)types;
    fprintf(stderr, "%s\n", data->pMessage);
    ((engine *)own)->complaints++;
    return VK_FALSE;
}

static void open_instance(engine *own) {
    const VkValidationFeatureEnableEXT hazards =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkInstanceCreateInfo instance = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        &(VkValidationFeaturesEXT){VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                   .enabledValidationFeatureCount = 1, &hazards},
        .pApplicationInfo = &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = VK_API_VERSION_1_3},
        .enabledLayerCount = 1,
        (const char *[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = 2,
        (const char *[]){"VK_EXT_debug_utils", "VK_EXT_validation_features"}};
    check(vkCreateInstance(&instance, NULL, &own->instance));

    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT, complain, own};
    const PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(own->instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    check(create(own->instance, &messenger, NULL, &own->messenger));
}

// Takes the first device, and its first queue family that can both draw and compute.
static void choose_queue(engine *own) {
    uint32_t count = 1;
    const VkResult listed =
        vkEnumeratePhysicalDevices(own->instance, &count, &own->physical_device);
    check(listed < 0 || count == 0 ? VK_ERROR_INCOMPATIBLE_DRIVER : VK_SUCCESS);
    VkQueueFamilyProperties families[16];
    count = 16;
    vkGetPhysicalDeviceQueueFamilyProperties(own->physical_device, &count, families);
    const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    while (own->queue_family < count && ~families[own->queue_family].queueFlags & wanted) {
        own->queue_family++;
    }
    check(own->queue_family < count ? VK_SUCCESS : VK_ERROR_FEATURE_NOT_PRESENT);
}

void open_device(engine *own) {
    open_instance(own);
    choose_queue(own);
    // Karst needs these four features.
    const VkPhysicalDeviceFeatures features = {.multiDrawIndirect = VK_TRUE,
                                               .drawIndirectFirstInstance = VK_TRUE};
    const VkPhysicalDeviceVulkan13Features features_13 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .synchronization2 = VK_TRUE,
        .dynamicRendering = VK_TRUE};
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = own->queue_family, 1, &(float){1}};
    const VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features_13,
                                       .queueCreateInfoCount = 1, &queue,
                                       .pEnabledFeatures = &features};
    check(vkCreateDevice(own->physical_device, &device, NULL, &own->device));
    vkGetDeviceQueue(own->device, own->queue_family, 0, &own->queue);
}

void close_device(engine *own) {
    vkDestroyDevice(own->device, NULL);
    const PFN_vkDestroyDebugUtilsMessengerEXT destroy =
        (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
            own->instance, "vkDestroyDebugUtilsMessengerEXT");
    destroy(own->instance, own->messenger, NULL);
    vkDestroyInstance(own->instance, NULL);
}
