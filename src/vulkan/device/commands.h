// A command buffer that is recorded, submitted and waited for, over and over.
#ifndef KARST_VULKAN_COMMANDS_H
#define KARST_VULKAN_COMMANDS_H

#include "vulkan/device/device.h"

// Starts as all zeros, and takes what it needs from the device when it first begins.
typedef struct command_list {
    VkCommandPool pool;
    VkCommandBuffer buffer;
    VkFence finished;
    bool is_running;
} command_list;

void karst_commands_destroy(const karst_device *device, command_list *list);

// Waits for the last submission, if there is one.
karst_result karst_commands_wait(const karst_device *device, command_list *list,
                                 karst_error *error);

// Likewise, but gives up after a time. `is_running` then tells whether it has finished.
karst_result karst_commands_wait_at_most(const karst_device *device, command_list *list,
                                         uint64_t nanoseconds, karst_error *error);

// Waits for the last submission, then starts recording afresh.
karst_result karst_commands_begin(const karst_device *device, command_list *list,
                                  karst_error *error);

// Colour is not written before `wait` is signalled. Either semaphore may be null.
karst_result karst_commands_submit(const karst_device *device, command_list *list, VkSemaphore wait,
                                   VkSemaphore signal, karst_error *error);

#endif
