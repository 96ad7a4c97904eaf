// The blocks' textures on the device: one array, with mip levels.
#ifndef KARST_VULKAN_TEXTURES_H
#define KARST_VULKAN_TEXTURES_H

#include "karst/vulkan/renderer.h"
#include "vulkan/device/pool.h"

typedef struct texture_array {
    gpu_image image;
    VkSampler sampler, tiling; // For blocks, and for ground.
    uint32_t size, levels, layer_count;
    karst_rgba *means; // Of each layer: its last mip level.
    pool_span staged;  // None once the copy is recorded.
} texture_array;

// `array` starts as all zeros, and must be destroyed even if this fails. `blocks` must have
// passed its check, and says which layers are cut out.
karst_result karst_textures_create(buffer_pool *staging, const karst_textures *source,
                                   const karst_block_table *blocks, texture_array *array,
                                   karst_error *error);
void karst_textures_destroy(const karst_device *device, texture_array *array);

// Records the copy of the pixels, the first time that it is called.
void karst_textures_record_copy(buffer_pool *staging, texture_array *array,
                                VkCommandBuffer commands, uint64_t frame);

#endif
