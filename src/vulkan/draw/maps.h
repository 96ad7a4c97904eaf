// The images that a frame draws before itself: shadows, the bed of its water, and reflections.
#ifndef KARST_VULKAN_MAPS_H
#define KARST_VULKAN_MAPS_H

#include "karst/vulkan/target.h"
#include "vulkan/device/resources.h"
#include "vulkan/look/quality.h"

static const VkFormat MIRROR_FORMAT = VK_FORMAT_R8G8B8A8_SRGB;

// All zeros is none. Frames in flight share them, since each draws them anew.
typedef struct maps {
    gpu_image depths; // A layer for each cascade, then one for the bed.
    VkImageView layers[CASCADE_LIMIT + 1];
    gpu_image mirror, mirror_depth; // None unless the preset mirrors land.
    VkSampler comparing, nearest, blending;
} maps;

// Does nothing if they exist, and leaves none if it fails.
karst_result karst_maps_prepare(const karst_device *device, const preset *quality, maps *all,
                                karst_error *error);
void karst_maps_destroy(const karst_device *device, maps *all);

// `stand_in` is any array of colours, for when there is no mirror.
void karst_maps_describe(const karst_device *device, const maps *all, VkImageView stand_in,
                         VkDescriptorSet frame_set);

// The depths are drawn between these two calls, and then the mirror between the next two.
void karst_maps_begin_depths(const maps *all, VkCommandBuffer commands);
void karst_maps_end_depths(const maps *all, VkCommandBuffer commands);
void karst_maps_begin_mirror(const maps *all, VkCommandBuffer commands);
void karst_maps_end_mirror(const maps *all, VkCommandBuffer commands);

#endif
