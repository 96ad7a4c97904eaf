// Preloaded into the game: its device is lost as soon as its folder holds a file named `lost`.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT.
#include <dlfcn.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

__attribute__((visibility("default"))) VkResult
vkQueueSubmit(VkQueue queue, uint32_t submitCount, const VkSubmitInfo *pSubmits, VkFence fence) {
    PFN_vkQueueSubmit real;
    *(void **)&real = dlsym(RTLD_NEXT, "vkQueueSubmit");
    return access("lost", F_OK) == 0 ? VK_ERROR_DEVICE_LOST
                                     : real(queue, submitCount, pSubmits, fence);
}
