// The mesher's compute pipelines. shaders/mesher/ has one file for each step.
#ifndef KARST_VULKAN_MESHER_KERNELS_H
#define KARST_VULKAN_MESHER_KERNELS_H

#include "vulkan/device/device.h"

typedef enum mesher_step {
    STEP_SIGNS,
    STEP_COUNT,
    STEP_SCAN,
    STEP_LIST,
    STEP_FILL,
    STEPS
} mesher_step;

typedef struct mesher_kernels {
    VkDescriptorSetLayout batch_layout, page_layout;
    VkPipelineLayout layout;
    VkPipeline steps[STEPS];
} mesher_kernels;

// On failure `kernels` is all zeros.
karst_result karst_mesher_kernels_create(const karst_device *device, mesher_kernels *kernels,
                                         karst_error *error);

// Accepts all zeros.
void karst_mesher_kernels_destroy(const karst_device *device, mesher_kernels *kernels);

#endif
