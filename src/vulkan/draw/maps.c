#include "vulkan/draw/maps.h"

#include "vulkan/device/descriptors.h"
#include "vulkan/target/attachments.h"

static karst_result create_sampler(const karst_device *device, VkFilter filter, bool compares,
                                   VkSampler *sampler, karst_error *error) {
    VkSamplerCreateInfo info = sampler_info(filter, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE);
    info.compareEnable = compares;
    info.compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL;
    TRY_CREATE(vkCreateSampler, device->handle, &info, sampler, "create a sampler", error);
    return KARST_OK;
}

static karst_result create_maps(const karst_device *device, const preset *quality, maps *all,
                                karst_error *error) {
    image_desc desc = {.format = device->depth_format,
                       .usage =
                           VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                       .extent = {quality->map_size, quality->map_size},
                       .samples = 1,
                       .levels = 1,
                       .layers = quality->cascade_count + 1};
    TRY(karst_gpu_image_create(device, &desc, &all->depths, error));
    for (uint32_t layer = 0; layer < desc.layers; layer++) {
        TRY(karst_layer_view_create(device, &desc, all->depths.handle, layer, &all->layers[layer],
                                    error));
    }
    if (quality->mirrors_land) {
        desc.layers = 1;
        TRY(karst_gpu_image_create(device, &desc, &all->mirror_depth, error));
        desc.format = MIRROR_FORMAT;
        desc.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
        TRY(karst_gpu_image_create(device, &desc, &all->mirror, error));
    }
    TRY(create_sampler(device, VK_FILTER_LINEAR, true, &all->comparing, error));
    TRY(create_sampler(device, VK_FILTER_NEAREST, false, &all->nearest, error));
    return create_sampler(device, VK_FILTER_LINEAR, false, &all->blending, error);
}

karst_result karst_maps_prepare(const karst_device *device, const preset *quality, maps *all,
                                karst_error *error) {
    const karst_result result =
        all->depths.handle ? KARST_OK : create_maps(device, quality, all, error);
    if (result != KARST_OK) {
        karst_maps_destroy(device, all);
    }
    return result;
}

void karst_maps_destroy(const karst_device *device, maps *all) {
    for (size_t layer = 0; layer < COUNT_OF(all->layers); layer++) {
        vkDestroyImageView(device->handle, all->layers[layer], NULL);
    }
    karst_gpu_image_destroy(device, &all->depths);
    karst_gpu_image_destroy(device, &all->mirror);
    karst_gpu_image_destroy(device, &all->mirror_depth);
    vkDestroySampler(device->handle, all->comparing, NULL);
    vkDestroySampler(device->handle, all->nearest, NULL);
    vkDestroySampler(device->handle, all->blending, NULL);
    *all = (maps){0};
}

void karst_maps_describe(const karst_device *device, const maps *all, VkImageView stand_in,
                         VkDescriptorSet frame_set) {
    karst_describe_image(device, frame_set, BINDING_SHADOWS, all->comparing, all->depths.view);
    karst_describe_image(device, frame_set, BINDING_DEPTHS, all->nearest, all->depths.view);
    karst_describe_image(device, frame_set, BINDING_MIRROR, all->blending,
                         all->mirror.view ? all->mirror.view : stand_in);
}

void karst_maps_begin_depths(const maps *all, VkCommandBuffer commands) {
    karst_image_barrier(commands, all->depths.handle, VK_IMAGE_ASPECT_DEPTH_BIT,
                        discarding(USE_SAMPLING), USE_DEPTH_ATTACHMENT);
}

void karst_maps_end_depths(const maps *all, VkCommandBuffer commands) {
    karst_image_barrier(commands, all->depths.handle, VK_IMAGE_ASPECT_DEPTH_BIT,
                        USE_DEPTH_ATTACHMENT, USE_SAMPLING);
}

void karst_maps_begin_mirror(const maps *all, VkCommandBuffer commands) {
    if (all->mirror.handle) {
        karst_image_barrier(commands, all->mirror_depth.handle, VK_IMAGE_ASPECT_DEPTH_BIT,
                            discarding(USE_DEPTH_ATTACHMENT), USE_DEPTH_ATTACHMENT);
        karst_image_barrier(commands, all->mirror.handle, VK_IMAGE_ASPECT_COLOR_BIT,
                            discarding(USE_SAMPLING), USE_COLOUR_ATTACHMENT);
    }
}

void karst_maps_end_mirror(const maps *all, VkCommandBuffer commands) {
    if (all->mirror.handle) {
        karst_image_barrier(commands, all->mirror.handle, VK_IMAGE_ASPECT_COLOR_BIT,
                            USE_COLOUR_ATTACHMENT, USE_SAMPLING);
    }
}
