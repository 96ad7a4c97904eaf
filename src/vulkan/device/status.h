// Turning Vulkan's failures into Karst's.
#ifndef KARST_VULKAN_STATUS_H
#define KARST_VULKAN_STATUS_H

#include "base/result.h"

#include <vulkan/vulkan_core.h>

const char *karst_status_text(VkResult status);

static inline bool lacks_memory(VkResult status) {
    return status == VK_ERROR_OUT_OF_HOST_MEMORY || status == VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

// `action` completes "cannot ...". Statuses that are not errors pass as KARST_OK.
static inline karst_result check_status(VkResult status, const char *action, karst_error *error) {
    if (status >= VK_SUCCESS) {
        return KARST_OK;
    }
    return FAIL(error, lacks_memory(status) ? KARST_ERROR_MEMORY : KARST_ERROR_DEVICE,
                "cannot %s: %s (Vulkan error %d)", action, karst_status_text(status), status);
}

// Returns from the calling function, with a message, if a Vulkan call fails.
#define TRY_VULKAN(call, action, error) TRY(check_status((call), (action), (error)))

// Calls a vkCreate* function that takes a parent. A failed one leaves its output undefined, so the
// handle is cleared: objects here are torn down by destroying every handle, null or not.
#define TRY_CREATE(create, parent, info, handle, action, error)                                    \
    do {                                                                                           \
        const VkResult created = create((parent), (info), NULL, (handle));                         \
        if (created < VK_SUCCESS) {                                                                \
            *(handle) = VK_NULL_HANDLE;                                                            \
            return check_status(created, (action), (error));                                       \
        }                                                                                          \
    } while (0)

#endif
