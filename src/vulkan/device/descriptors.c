#include "vulkan/device/descriptors.h"

#include "vulkan/mesher/layout.h"

enum {
    BINDING_LIMIT = MESHER_BINDING_COUNT + FRAME_BINDING_COUNT,
    DRAWING = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
};

static const struct {
    uint32_t count;
    VkShaderStageFlags stages;
} sets[SET_KINDS] = {
    [SET_FRAME] = {FRAME_BINDING_COUNT, DRAWING},
    [SET_PAGE] = {1, DRAWING | VK_SHADER_STAGE_COMPUTE_BIT},
    [SET_BATCH] = {MESHER_BINDING_COUNT, VK_SHADER_STAGE_COMPUTE_BIT},
};

static VkDescriptorType type_of(set_kind kind, uint32_t binding) {
    if (kind == SET_FRAME && binding >= BINDING_TEXTURES) {
        return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
    if (kind == SET_FRAME && binding == BINDING_VIEW) {
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    }
    const bool is_uniform = kind == SET_BATCH && binding == BINDING_JOBS;
    return is_uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

karst_result karst_set_layout_create(const karst_device *device, set_kind kind,
                                     VkDescriptorSetLayout *layout, karst_error *error) {
    VkDescriptorSetLayoutBinding bindings[BINDING_LIMIT];
    for (uint32_t i = 0; i < sets[kind].count; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){.binding = i,
                                                     .descriptorType = type_of(kind, i),
                                                     .descriptorCount = 1,
                                                     .stageFlags = sets[kind].stages};
    }
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = sets[kind].count,
        .pBindings = bindings};
    TRY_CREATE(vkCreateDescriptorSetLayout, device->handle, &info, layout,
               "create a descriptor layout", error);
    return KARST_OK;
}

karst_result karst_pipeline_layout_create(
    const karst_device *device, const VkDescriptorSetLayout set_layouts[SETS_PER_PIPELINE],
    VkPushConstantRange constants, VkPipelineLayout *layout, karst_error *error) {
    const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = SETS_PER_PIPELINE,
                                             .pSetLayouts = set_layouts,
                                             .pushConstantRangeCount = constants.size > 0,
                                             .pPushConstantRanges = &constants};
    TRY_CREATE(vkCreatePipelineLayout, device->handle, &info, layout, "create a pipeline layout",
               error);
    return KARST_OK;
}

karst_result karst_descriptors_create(const karst_device *device, set_kind kind,
                                      VkDescriptorSetLayout layout, VkDescriptorPool *pool,
                                      VkDescriptorSet *set, karst_error *error) {
    VkDescriptorPoolSize sizes[BINDING_LIMIT];
    for (uint32_t i = 0; i < sets[kind].count; i++) {
        sizes[i] = (VkDescriptorPoolSize){type_of(kind, i), 1};
    }
    const VkDescriptorPoolCreateInfo pool_info = {.sType =
                                                      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                  .maxSets = 1,
                                                  .poolSizeCount = sets[kind].count,
                                                  .pPoolSizes = sizes};
    TRY_CREATE(vkCreateDescriptorPool, device->handle, &pool_info, pool, "create a descriptor pool",
               error);
    const VkDescriptorSetAllocateInfo set_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = *pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout};
    return check_status(vkAllocateDescriptorSets(device->handle, &set_info, set),
                        "create a descriptor set", error);
}

static VkWriteDescriptorSet write_to(set_kind kind, VkDescriptorSet set, uint32_t binding) {
    return (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = set,
                                  .dstBinding = binding,
                                  .descriptorCount = 1,
                                  .descriptorType = type_of(kind, binding)};
}

void karst_describe_buffer(const karst_device *device, set_kind kind, VkDescriptorSet set,
                           uint32_t binding, VkBuffer buffer, range bytes) {
    VkWriteDescriptorSet write = write_to(kind, set, binding);
    write.pBufferInfo = &(VkDescriptorBufferInfo){buffer, bytes.offset, bytes.size};
    vkUpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
}

void karst_describe_image(const karst_device *device, VkDescriptorSet frame_set, uint32_t binding,
                          VkSampler sampler, VkImageView view) {
    VkWriteDescriptorSet write = write_to(SET_FRAME, frame_set, binding);
    write.pImageInfo =
        &(VkDescriptorImageInfo){sampler, view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    vkUpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
}
