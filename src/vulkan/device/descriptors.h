// The descriptor sets that shaders read. The shaders have the other side.
#ifndef KARST_VULKAN_DESCRIPTORS_H
#define KARST_VULKAN_DESCRIPTORS_H

#include "vulkan/device/device.h"
#include "vulkan/device/ranges.h"

typedef enum set_kind {
    SET_FRAME,
    SET_PAGE,  // One page of the pool of meshes, at binding 0.
    SET_BATCH, // The mesher's, which takes the place of SET_FRAME; see mesher/layout.h.
    SET_KINDS,
} set_kind;

enum { SETS_PER_PIPELINE = 2 };

// The bindings of SET_FRAME.
enum {
    BINDING_VIEW, // At a dynamic offset.
    BINDING_BLOCK_LOOKS,
    BINDING_TEXTURES, // This and the rest are images.
    BINDING_SHADOWS,
    BINDING_DEPTHS,
    BINDING_MIRROR,
    BINDING_TILES, // The textures again, repeating.
    FRAME_BINDING_COUNT,
};

karst_result karst_set_layout_create(const karst_device *device, set_kind kind,
                                     VkDescriptorSetLayout *layout, karst_error *error);

karst_result karst_pipeline_layout_create(
    const karst_device *device, const VkDescriptorSetLayout set_layouts[SETS_PER_PIPELINE],
    VkPushConstantRange constants, VkPipelineLayout *layout, karst_error *error);

// Makes one set in a pool of its own, which must be destroyed even if this fails.
karst_result karst_descriptors_create(const karst_device *device, set_kind kind,
                                      VkDescriptorSetLayout layout, VkDescriptorPool *pool,
                                      VkDescriptorSet *set, karst_error *error);

void karst_describe_buffer(const karst_device *device, set_kind kind, VkDescriptorSet set,
                           uint32_t binding, VkBuffer buffer, range bytes);
void karst_describe_image(const karst_device *device, VkDescriptorSet frame_set, uint32_t binding,
                          VkSampler sampler, VkImageView view);

#endif
