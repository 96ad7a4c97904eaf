// The compiled shaders.
#ifndef KARST_VULKAN_SHADERS_H
#define KARST_VULKAN_SHADERS_H

#include "vulkan/device/device.h"

typedef enum shader_name {
    SHADER_NONE,
    SHADER_BLOCKS_VERTEX,
    SHADER_BLOCKS_FRAGMENT,
    SHADER_CUT_OUT_FRAGMENT,
    SHADER_HOLES_FRAGMENT,
    SHADER_TRANSLUCENT_FRAGMENT,
    SHADER_SEA_FRAGMENT,
    SHADER_FAR_VERTEX,
    SHADER_FAR_FRAGMENT,
    SHADER_GROUND_VERTEX,
    SHADER_GROUND_FRAGMENT,
    SHADER_TEXTURED_GROUND_VERTEX,
    SHADER_TEXTURED_GROUND_FRAGMENT,
    SHADER_SKY_VERTEX,
    SHADER_SKY_FRAGMENT,
    SHADER_OVERLAY_VERTEX,
    SHADER_OVERLAY_FRAGMENT,
    SHADER_SIGNS,
    SHADER_COUNT,
    SHADER_SCAN,
    SHADER_LIST,
    SHADER_FILL,
} shader_name;

typedef struct shader_code {
    const uint32_t *words;
    size_t size; // In bytes.
} shader_code;

shader_code karst_shader_code(shader_name name);

// Fills in a stage's type, entry point and module. The caller destroys the module.
karst_result karst_shader_load(const karst_device *device, shader_code code,
                               VkPipelineShaderStageCreateInfo *stage, karst_error *error);

karst_result karst_compute_pipeline_create(const karst_device *device, shader_code code,
                                           VkPipelineLayout layout, VkPipeline *pipeline,
                                           karst_error *error);

#endif
