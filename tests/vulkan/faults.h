// Makes Vulkan calls fail. The linker sends every one that the library makes, and that can fail,
// through faults.c.
#ifndef VULKAN_FAULTS_H
#define VULKAN_FAULTS_H

#include "vulkan/rig.h"

typedef struct fault_plan {
    // A lack of memory fails one call. A lost device counts only the calls that can report it, and
    // fails all of them from that one on.
    VkResult status;
    size_t calls;
    size_t failing_call; // Counting from 1; 0 is none.
    bool failed_to_wait; // The call that failed was a wait.
    bool is_full;        // No more of the device's memory can be had.
    bool skips_pixels;   // Pipelines have no fragment shader, which makes them far sooner.
    bool skips_barriers;
} fault_plan;

extern fault_plan faults;

#endif
