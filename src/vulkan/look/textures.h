// The blocks' textures on the device: one array, with mip levels.
#ifndef KARST_VULKAN_TEXTURES_H
#define KARST_VULKAN_TEXTURES_H

#include "karst/vulkan/renderer.h"
#include "vulkan/device/resources.h"

typedef struct texture_array {
    gpu_image image;
    VkSampler sampler, tiling; // For blocks, and for ground.
    uint32_t size, levels, layer_count;
    karst_rgba *means; // Of each layer: its last mip level.
} texture_array;

// `array` starts as all zeros, and must be destroyed even if this fails. `blocks` must have
// passed its check, and says which layers are cut out. It submits the copy, and waits for it.
karst_result karst_texture_array_create(const karst_device *device, const karst_textures *source,
                                        const karst_block_table *blocks, texture_array *array,
                                        karst_error *error);
void karst_texture_array_destroy(const karst_device *device, texture_array *array);

#endif
