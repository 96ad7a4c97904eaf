#include "vulkan/look/textures.h"

#include "vulkan/device/commands.h"
#include "vulkan/look/mips.h"

#include <math.h>

static size_t layer_pixels(const texture_array *array, uint32_t level) {
    const size_t size = array->size >> level;
    return size * size;
}

static size_t level_pixels(const texture_array *array, uint32_t level) {
    return layer_pixels(array, level) * array->layer_count;
}

static bool is_cut_out(const karst_block_table *blocks, uint32_t layer) {
    bool is_used = false;
    for (uint32_t i = 0; i < blocks->count * KARST_SIDE_COUNT; i++) {
        const karst_block_type *type = &blocks->types[i / KARST_SIDE_COUNT];
        is_used |= type->textures[i % KARST_SIDE_COUNT] == layer &&
                   type->flags & (KARST_BLOCK_CUT_OUT | KARST_BLOCK_PLANT);
    }
    return is_used;
}

// Shrinks `pixels` down to their mean. The staged levels each hold all the layers.
static void stage_layer(const texture_array *array, uint32_t layer, bool has_holes,
                        karst_rgba *pixels, karst_rgba *staged) {
    const float coverage = has_holes ? karst_fill_holes(pixels, layer_pixels(array, 0)) : 1;
    for (uint32_t level = 0; level < array->levels; level++) {
        const size_t count = layer_pixels(array, level);
        if (level > 0) {
            karst_halve_texture(pixels, array->size >> (level - 1));
        }
        if (has_holes) {
            karst_copy_with_coverage(pixels, count, coverage, staged + layer * count);
        } else {
            memcpy(staged + layer * count, pixels, count * sizeof *pixels);
        }
        staged += level_pixels(array, level);
    }
}

static karst_result stage_levels(const karst_device *device, const karst_rgba *pixels,
                                 const karst_block_table *blocks, texture_array *array,
                                 gpu_buffer *staged, karst_error *error) {
    size_t total = 0;
    for (uint32_t level = 0; level < array->levels; level++) {
        total += level_pixels(array, level);
    }
    TRY(karst_gpu_buffer_create(device, total * sizeof *pixels, VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                                MEMORY_UPLOAD, staged, error));
    const karst_allocator *allocator = &device->allocator;
    const size_t count = layer_pixels(array, 0);
    array->means = memory_allocate(allocator, array->layer_count * sizeof *pixels);
    karst_rgba *shrinking =
        array->means ? memory_allocate(allocator, count * sizeof *pixels) : NULL;
    if (!shrinking) {
        return out_of_memory(error);
    }
    for (uint32_t layer = 0; layer < array->layer_count; layer++) {
        memcpy(shrinking, pixels + layer * count, count * sizeof *pixels);
        stage_layer(array, layer, is_cut_out(blocks, layer), shrinking, staged->mapped);
        array->means[layer] = shrinking[0];
    }
    memory_release(allocator, shrinking);
    return KARST_OK;
}

static karst_result copy_levels(const karst_device *device, const texture_array *array,
                                VkBuffer staged, command_list *list, karst_error *error) {
    TRY(karst_commands_begin(device, list, error));
    VkImage image = array->image.handle;
    karst_image_barrier(list->buffer, image, VK_IMAGE_ASPECT_COLOR_BIT, (resource_use){0},
                        USE_COPY_TARGET);
    VkDeviceSize offset = 0;
    for (uint32_t level = 0; level < array->levels; level++) {
        const VkBufferImageCopy region = {
            .bufferOffset = offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, array->layer_count},
            .imageExtent = {array->size >> level, array->size >> level, 1}};
        vkCmdCopyBufferToImage(list->buffer, staged, image, USE_COPY_TARGET.layout, 1, &region);
        offset += level_pixels(array, level) * sizeof(karst_rgba);
    }
    karst_image_barrier(list->buffer, image, VK_IMAGE_ASPECT_COLOR_BIT, USE_COPY_TARGET,
                        USE_SAMPLING);
    TRY(karst_commands_submit(device, list, VK_NULL_HANDLE, VK_NULL_HANDLE, error));
    return karst_commands_wait(device, list, error);
}

static karst_result upload(const karst_device *device, const karst_rgba *pixels,
                           const karst_block_table *blocks, texture_array *array,
                           karst_error *error) {
    gpu_buffer staged = {0};
    command_list list = {0};
    karst_result result = stage_levels(device, pixels, blocks, array, &staged, error);
    if (result == KARST_OK) {
        result = copy_levels(device, array, staged.handle, &list, error);
    }
    karst_commands_destroy(device, &list);
    karst_gpu_buffer_destroy(device, &staged);
    return result;
}

static karst_result create_sampler(const karst_device *device, bool tiles, VkSampler *sampler,
                                   karst_error *error) {
    const bool is_anisotropic = device->has_anisotropy && !device->info.is_software;
    // Clamping keeps a texture's top from bleeding into its bottom. But an anisotropic filter's
    // taps can span several voxels, and clamped they would nearly all fall on the texture's rim.
    const VkSamplerAddressMode past_edges = is_anisotropic || tiles
                                                ? VK_SAMPLER_ADDRESS_MODE_REPEAT
                                                : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    VkSamplerCreateInfo info = sampler_info(VK_FILTER_LINEAR, past_edges);
    info.mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
    info.anisotropyEnable = is_anisotropic;
    info.maxAnisotropy = fminf(device->limits.maxSamplerAnisotropy, 16);
    info.maxLod = VK_LOD_CLAMP_NONE;
    TRY_CREATE(vkCreateSampler, device->handle, &info, sampler, "create a sampler", error);
    return KARST_OK;
}

static karst_result create_from(const karst_device *device, karst_textures source,
                                const karst_block_table *blocks, texture_array *array,
                                karst_error *error) {
    REQUIRE(__builtin_popcount(source.size) == 1, error,
            "the size of textures must be a power of two, not %u", source.size);
    REQUIRE(source.layer_count > 0, error, "the textures have no layers");
    if (source.size > KARST_TEXTURE_SIZE_LIMIT ||
        source.layer_count > device->limits.maxImageArrayLayers) {
        return FAIL(error, KARST_ERROR_LIMIT, "%u textures of size %u: the limit is %u of size %d",
                    source.layer_count, source.size, device->limits.maxImageArrayLayers,
                    KARST_TEXTURE_SIZE_LIMIT);
    }
    array->size = source.size;
    array->levels = (uint32_t)__builtin_ctz(source.size) + 1;
    array->layer_count = source.layer_count;
    const image_desc desc = {
        .format = VK_FORMAT_R8G8B8A8_SRGB,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .extent = {array->size, array->size},
        .samples = 1,
        .levels = array->levels,
        .layers = array->layer_count,
    };
    TRY(karst_gpu_image_create(device, &desc, &array->image, error));
    TRY(create_sampler(device, false, &array->sampler, error));
    TRY(create_sampler(device, true, &array->tiling, error));
    return upload(device, source.pixels, blocks, array, error);
}

karst_result karst_texture_array_create(const karst_device *device, const karst_textures *source,
                                        const karst_block_table *blocks, texture_array *array,
                                        karst_error *error) {
    if (source->pixels) {
        return create_from(device, *source, blocks, array, error);
    }
    karst_rgba painted[KARST_DEFAULT_TEXTURE_PIXELS];
    return create_from(device, karst_textures_paint_defaults(painted), blocks, array, error);
}

void karst_texture_array_destroy(const karst_device *device, texture_array *array) {
    memory_release(&device->allocator, array->means);
    vkDestroySampler(device->handle, array->sampler, NULL);
    vkDestroySampler(device->handle, array->tiling, NULL);
    karst_gpu_image_destroy(device, &array->image);
}
