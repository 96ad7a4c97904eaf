#include "vulkan/faults.h"

fault_plan faults;

static bool lacks_memory(void) {
    return faults.status != VK_ERROR_DEVICE_LOST && ++faults.calls == faults.failing_call;
}

static bool fails_on_queue(void) {
    if (faults.status != VK_ERROR_DEVICE_LOST) {
        return lacks_memory();
    }
    return ++faults.calls >= faults.failing_call && faults.failing_call > 0;
}

static bool fails_to_wait(void) {
    const bool fails = fails_on_queue();
    faults.failed_to_wait |= fails && faults.calls == faults.failing_call;
    return fails;
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names.
#define WRAP(name, ...)                                                                            \
    __typeof__(name) __real_##name, __wrap_##name;                                                 \
    VkResult __wrap_##name(__VA_ARGS__)

#define FAILING(name, fails, arguments, ...)                                                       \
    WRAP(name, __VA_ARGS__) {                                                                      \
        return fails() ? faults.status : __real_##name arguments;                                  \
    }

// A lost device has stopped, so lavapipe is left to finish first.
#define FAILING_WAIT(name, arguments, ...)                                                         \
    WRAP(name, __VA_ARGS__) {                                                                      \
        const bool fails = fails_to_wait();                                                        \
        const VkResult status =                                                                    \
            fails && faults.status != VK_ERROR_DEVICE_LOST ? VK_SUCCESS : __real_##name arguments; \
        return fails ? faults.status : status;                                                     \
    }

// A creation that fails may leave anything in the handle.
#define CREATION_FROM(Parent, name, fails, Handle)                                                 \
    WRAP(name, Parent a, const Handle##CreateInfo *b, const VkAllocationCallbacks *c, Handle *d) { \
        memset(d, 0xAB, sizeof(Handle));                                                           \
        return fails() ? faults.status : __real_##name(a, b, c, d);                                \
    }
#define CREATION(name, Handle) CREATION_FROM(VkDevice, name, lacks_memory, Handle)

typedef VkSwapchainCreateInfoKHR VkSwapchainKHRCreateInfo;

CREATION_FROM(VkPhysicalDevice, vkCreateDevice, fails_on_queue, VkDevice)
CREATION_FROM(VkDevice, vkCreateSwapchainKHR, fails_on_queue, VkSwapchainKHR)
CREATION(vkCreateBuffer, VkBuffer)
CREATION(vkCreateCommandPool, VkCommandPool)
CREATION(vkCreateDescriptorPool, VkDescriptorPool)
CREATION(vkCreateDescriptorSetLayout, VkDescriptorSetLayout)
CREATION(vkCreateFence, VkFence)
CREATION(vkCreateImage, VkImage)
CREATION(vkCreateImageView, VkImageView)
CREATION(vkCreatePipelineLayout, VkPipelineLayout)
CREATION(vkCreateSampler, VkSampler)
CREATION(vkCreateSemaphore, VkSemaphore)
CREATION(vkCreateShaderModule, VkShaderModule)

FAILING(vkCreateInstance, lacks_memory, (a, b, c), const VkInstanceCreateInfo *a,
        const VkAllocationCallbacks *b, VkInstance *c)
FAILING(vkEnumerateInstanceExtensionProperties, lacks_memory, (a, b, c), const char *a, uint32_t *b,
        VkExtensionProperties *c)
FAILING(vkEnumerateDeviceExtensionProperties, lacks_memory, (a, b, c, d), VkPhysicalDevice a,
        const char *b, uint32_t *c, VkExtensionProperties *d)
FAILING(vkEnumeratePhysicalDevices, lacks_memory, (a, b, c), VkInstance a, uint32_t *b,
        VkPhysicalDevice *c)
FAILING(vkAllocateCommandBuffers, lacks_memory, (a, b, c), VkDevice a,
        const VkCommandBufferAllocateInfo *b, VkCommandBuffer *c)
FAILING(vkAllocateDescriptorSets, lacks_memory, (a, b, c), VkDevice a,
        const VkDescriptorSetAllocateInfo *b, VkDescriptorSet *c)
FAILING(vkBindBufferMemory, lacks_memory, (a, b, c, d), VkDevice a, VkBuffer b, VkDeviceMemory c,
        VkDeviceSize d)
FAILING(vkBindImageMemory, lacks_memory, (a, b, c, d), VkDevice a, VkImage b, VkDeviceMemory c,
        VkDeviceSize d)
FAILING(vkMapMemory, lacks_memory, (a, b, c, d, e, f), VkDevice a, VkDeviceMemory b, VkDeviceSize c,
        VkDeviceSize d, VkMemoryMapFlags e, void **f)
FAILING(vkCreateComputePipelines, lacks_memory, (a, b, c, d, e, f), VkDevice a, VkPipelineCache b,
        uint32_t c, const VkComputePipelineCreateInfo *d, const VkAllocationCallbacks *e,
        VkPipeline *f)
FAILING(vkResetFences, lacks_memory, (a, b, c), VkDevice a, uint32_t b, const VkFence *c)
FAILING(vkResetCommandPool, lacks_memory, (a, b, c), VkDevice a, VkCommandPool b,
        VkCommandPoolResetFlags c)
FAILING(vkBeginCommandBuffer, lacks_memory, (a, b), VkCommandBuffer a,
        const VkCommandBufferBeginInfo *b)
FAILING(vkEndCommandBuffer, lacks_memory, (a), VkCommandBuffer a)
FAILING(vkQueueSubmit, fails_on_queue, (a, b, c, d), VkQueue a, uint32_t b, const VkSubmitInfo *c,
        VkFence d)
FAILING(vkGetPhysicalDeviceSurfaceSupportKHR, lacks_memory, (a, b, c, d), VkPhysicalDevice a,
        uint32_t b, VkSurfaceKHR c, VkBool32 *d)
FAILING(vkGetPhysicalDeviceSurfaceFormatsKHR, lacks_memory, (a, b, c, d), VkPhysicalDevice a,
        VkSurfaceKHR b, uint32_t *c, VkSurfaceFormatKHR *d)
FAILING(vkGetPhysicalDeviceSurfaceCapabilitiesKHR, lacks_memory, (a, b, c), VkPhysicalDevice a,
        VkSurfaceKHR b, VkSurfaceCapabilitiesKHR *c)
FAILING(vkGetSwapchainImagesKHR, lacks_memory, (a, b, c, d), VkDevice a, VkSwapchainKHR b,
        uint32_t *c, VkImage *d)
FAILING(vkAcquireNextImageKHR, fails_on_queue, (a, b, c, d, e, f), VkDevice a, VkSwapchainKHR b,
        uint64_t c, VkSemaphore d, VkFence e, uint32_t *f)
FAILING(vkQueuePresentKHR, fails_on_queue, (a, b), VkQueue a, const VkPresentInfoKHR *b)

FAILING_WAIT(vkQueueWaitIdle, (a), VkQueue a)
FAILING_WAIT(vkWaitForFences, (a, b, c, d, e), VkDevice a, uint32_t b, const VkFence *c, VkBool32 d,
             uint64_t e)

WRAP(vkAllocateMemory, VkDevice a, const VkMemoryAllocateInfo *b, const VkAllocationCallbacks *c,
     VkDeviceMemory *d) {
    return faults.is_full || lacks_memory() ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                            : __real_vkAllocateMemory(a, b, c, d);
}

WRAP(vkCreateGraphicsPipelines, VkDevice owner, VkPipelineCache cache, uint32_t count,
     const VkGraphicsPipelineCreateInfo *info, const VkAllocationCallbacks *callbacks,
     VkPipeline *made) {
    VkGraphicsPipelineCreateInfo changed = *info;
    changed.stageCount = faults.skips_pixels ? 1 : info->stageCount;
    return lacks_memory()
               ? faults.status
               : __real_vkCreateGraphicsPipelines(owner, cache, count, &changed, callbacks, made);
}

__typeof__(vkCmdPipelineBarrier2) __real_vkCmdPipelineBarrier2, __wrap_vkCmdPipelineBarrier2;

// Those of images stay, since ordinary validation would notice their layouts.
void __wrap_vkCmdPipelineBarrier2(VkCommandBuffer commands, const VkDependencyInfo *info) {
    if (!faults.skips_barriers || info->imageMemoryBarrierCount > 0) {
        __real_vkCmdPipelineBarrier2(commands, info);
    }
}
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)
