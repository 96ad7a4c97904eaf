// The pipelines, each made when a frame first needs it.
#ifndef KARST_VULKAN_PIPELINES_H
#define KARST_VULKAN_PIPELINES_H

#include "karst/vulkan/target.h"
#include "vulkan/device/descriptors.h"

// In the order of drawing.
typedef enum pass_kind {
    PASS_BLOCKS,
    PASS_LAMPLIT_BLOCKS,
    PASS_GROUND,
    PASS_CUT_OUT,
    PASS_LAMPLIT_CUT_OUT,
    PASS_FAR_BLOCKS,
    PASS_SKY,
    PASS_FAR_SEA,
    PASS_TRANSLUCENT,
    PASS_OVERLAY,
    PASS_COUNT
} pass_kind;

// What a set of pipelines is made for.
typedef struct pipeline_key {
    VkFormat colour_format; // None for a depth map.
    VkFormat depth_format;
    uint32_t samples;
    VkBool32 is_textured;
    VkBool32 has_ground_textures;
    VkBool32 has_grain;
    VkBool32 is_wireframe; // The set outlines what another has drawn.
    VkBool32 is_submerged;
    uint32_t shadow_taps, cloud_octaves; // As in a preset.
} pipeline_key;

typedef struct pipeline_set {
    pipeline_key key;
    VkPipeline passes[PASS_COUNT];
} pipeline_set;

typedef struct pipelines {
    VkDescriptorSetLayout set_layouts[SETS_PER_PIPELINE];
    VkPipelineLayout layout;
    pipeline_set *sets;
    uint32_t set_count;
} pipelines;

// `all` starts as all zeros, and must be destroyed even if this fails.
karst_result karst_pipelines_create(const karst_device *device, pipelines *all, karst_error *error);
void karst_pipelines_destroy(const karst_device *device, pipelines *all);

// The set has at least the passes whose bits are in `wanted`.
karst_result karst_pipelines_get(const karst_device *device, pipelines *all, pipeline_key key,
                                 uint32_t wanted, pipeline_set *set, karst_error *error);

#endif
