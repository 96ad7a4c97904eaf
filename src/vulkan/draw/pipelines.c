#include "vulkan/draw/pipelines.h"

#include "vulkan/device/shaders.h"
#include "vulkan/draw/draw_list.h"
#include "vulkan/overlay/overlay.h"

typedef enum pass_cover {
    COVER_SOLID,       // Replaces what is further away.
    COVER_CUT_OUT,     // Likewise, from both sides, and as far as its alpha covers the pixel.
    COVER_REST,        // Fills what is left, and writes no depth.
    COVER_BLENDED,     // Mixes by its alpha with what is no nearer.
    COVER_TRANSLUCENT, // Likewise, from both sides, and it writes no depth.
    COVER_EDGES,       // Likewise, but only the edges of the fronts of triangles.
} pass_cover;

enum { STAGE_COUNT = 2 };

typedef struct pass_desc {
    shader_name shaders[STAGE_COUNT];
    const VkPipelineVertexInputStateCreateInfo *input;
    pass_cover cover;
    VkBool32 has_lamps;
    VkBool32 is_cut_out; // Its quads are, even where it only outlines them.
} pass_desc;

static const VkVertexInputBindingDescription bindings[] = {
    {0, sizeof(draw_record), VK_VERTEX_INPUT_RATE_INSTANCE},
    {1, sizeof(karst_smooth_vertex), VK_VERTEX_INPUT_RATE_VERTEX},
};

static const VkPipelineVertexInputStateCreateInfo quad_draws = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
    .vertexBindingDescriptionCount = 1,
    .pVertexBindingDescriptions = bindings,
    .vertexAttributeDescriptionCount = 2,
    .pVertexAttributeDescriptions = (const VkVertexInputAttributeDescription[]){
        {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(draw_record, instance.chunk_corner)},
        {1, 0, VK_FORMAT_R32G32B32_UINT, offsetof(draw_record, instance.side)},
    }};

static const VkPipelineVertexInputStateCreateInfo smooth_vertices = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
    .vertexBindingDescriptionCount = 2,
    .pVertexBindingDescriptions = bindings,
    .vertexAttributeDescriptionCount = 4,
    .pVertexAttributeDescriptions = (const VkVertexInputAttributeDescription[]){
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(draw_record, instance.chunk_corner)},
        {1, 1, VK_FORMAT_R32G32B32_SFLOAT, offsetof(karst_smooth_vertex, position)},
        {2, 1, VK_FORMAT_R16G16B16A16_SINT, offsetof(karst_smooth_vertex, normal)},
        {3, 1, VK_FORMAT_R8G8B8A8_UINT, offsetof(karst_smooth_vertex, dominant)},
    }};

static const VkPipelineVertexInputStateCreateInfo overlay_vertices = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
    .vertexBindingDescriptionCount = 1,
    .pVertexBindingDescriptions =
        &(const VkVertexInputBindingDescription){0, sizeof(overlay_vertex),
                                                 VK_VERTEX_INPUT_RATE_VERTEX},
    .vertexAttributeDescriptionCount = 2,
    .pVertexAttributeDescriptions = (const VkVertexInputAttributeDescription[]){
        {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(overlay_vertex, clip)},
        {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(overlay_vertex, colour)},
    }};

static const VkPipelineVertexInputStateCreateInfo no_input = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};

static const pass_desc passes[PASS_COUNT] = {
    [PASS_BLOCKS] = {.shaders = {SHADER_BLOCKS_VERTEX, SHADER_BLOCKS_FRAGMENT}, &quad_draws},
    [PASS_LAMPLIT_BLOCKS] = {{SHADER_BLOCKS_VERTEX, SHADER_BLOCKS_FRAGMENT},
                             &quad_draws,
                             .has_lamps = VK_TRUE},
    [PASS_GROUND] = {.shaders = {SHADER_GROUND_VERTEX, SHADER_GROUND_FRAGMENT}, &smooth_vertices},
    [PASS_CUT_OUT] = {{SHADER_BLOCKS_VERTEX, SHADER_CUT_OUT_FRAGMENT},
                      &quad_draws,
                      .cover = COVER_CUT_OUT},
    [PASS_LAMPLIT_CUT_OUT] = {{SHADER_BLOCKS_VERTEX, SHADER_CUT_OUT_FRAGMENT},
                              &quad_draws,
                              COVER_CUT_OUT,
                              .has_lamps = VK_TRUE},
    [PASS_FAR_BLOCKS] = {.shaders = {SHADER_FAR_VERTEX, SHADER_FAR_FRAGMENT}, &quad_draws},
    [PASS_SKY] = {{SHADER_SKY_VERTEX, SHADER_SKY_FRAGMENT}, &no_input, .cover = COVER_REST},
    [PASS_FAR_SEA] = {{SHADER_FAR_VERTEX, SHADER_SEA_FRAGMENT},
                      &quad_draws,
                      .cover = COVER_TRANSLUCENT},
    [PASS_TRANSLUCENT] = {{SHADER_BLOCKS_VERTEX, SHADER_TRANSLUCENT_FRAGMENT},
                          &quad_draws,
                          COVER_TRANSLUCENT,
                          .has_lamps = VK_TRUE},
    [PASS_OVERLAY] = {{SHADER_OVERLAY_VERTEX, SHADER_OVERLAY_FRAGMENT},
                      &overlay_vertices,
                      .cover = COVER_BLENDED},
};

static const VkPipelineInputAssemblyStateCreateInfo triangles = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};

static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};

static const VkPipelineDynamicStateCreateInfo any_size = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = 2,
    .pDynamicStates =
        (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};

static VkPipelineColorBlendAttachmentState blending_of(pass_cover cover) {
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = cover >= COVER_BLENDED,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ZERO,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
}

static VkPipelineRasterizationStateCreateInfo rasterising_of(pass_cover cover) {
    const bool has_two_sides = cover == COVER_CUT_OUT || cover == COVER_TRANSLUCENT;
    return (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .polygonMode = cover == COVER_EDGES ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .cullMode = has_two_sides ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = cover == COVER_EDGES,
        .depthBiasConstantFactor = 64,
        .depthBiasSlopeFactor = 1,
        .lineWidth = 1};
}

static uint32_t stage_count(const pass_desc *pass) {
    return pass->shaders[1] == SHADER_NONE ? 1 : STAGE_COUNT;
}

static karst_result link_pass(const karst_device *device, VkPipelineLayout layout,
                              const pipeline_key *key, const pass_desc *pass,
                              const VkPipelineShaderStageCreateInfo *stages, VkPipeline *pipeline,
                              karst_error *error) {
    const VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)key->samples};
    const bool is_solid = pass->cover == COVER_SOLID || pass->cover == COVER_CUT_OUT;
    const VkPipelineRasterizationStateCreateInfo rasterising = rasterising_of(pass->cover);
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = is_solid || pass->cover == COVER_BLENDED,
        .depthCompareOp = is_solid ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_GREATER_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState blending = blending_of(pass->cover);
    const VkPipelineColorBlendStateCreateInfo colour = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = key->colour_format ? 1 : 0,
        .pAttachments = &blending};
    const VkPipelineRenderingCreateInfo formats = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = colour.attachmentCount,
        .pColorAttachmentFormats = &key->colour_format,
        .depthAttachmentFormat = key->depth_format};
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &formats,
        .stageCount = stage_count(pass),
        .pStages = stages,
        .pVertexInputState = pass->input,
        .pInputAssemblyState = &triangles,
        .pViewportState = &one_viewport,
        .pRasterizationState = &rasterising,
        .pMultisampleState = &samples,
        .pDepthStencilState = &depth,
        .pColorBlendState = &colour,
        .pDynamicState = &any_size,
        .layout = layout,
    };
    return check_status(
        vkCreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, pipeline),
        "create a pipeline", error);
}

static karst_result create_pass(const karst_device *device, VkPipelineLayout layout,
                                const pipeline_key *key, const pass_desc *pass,
                                VkPipeline *pipeline, karst_error *error) {
    // In the order of shaders/view.glsl.
    const uint32_t values[] = {key->is_textured,  pass->has_lamps,     key->has_grain,
                               key->is_wireframe, !key->colour_format, key->samples,
                               key->shadow_taps,  key->cloud_octaves,  key->is_submerged,
                               pass->is_cut_out};
    VkSpecializationMapEntry entries[COUNT_OF(values)];
    for (uint32_t i = 0; i < COUNT_OF(values); i++) {
        entries[i] = (VkSpecializationMapEntry){i, i * (uint32_t)sizeof *values, sizeof *values};
    }
    const VkSpecializationInfo constants = {COUNT_OF(entries), entries, sizeof values, values};
    VkPipelineShaderStageCreateInfo stages[STAGE_COUNT] = {
        {.stage = VK_SHADER_STAGE_VERTEX_BIT, .pSpecializationInfo = &constants},
        {.stage = VK_SHADER_STAGE_FRAGMENT_BIT, .pSpecializationInfo = &constants},
    };
    karst_result result = KARST_OK;
    for (uint32_t i = 0; i < stage_count(pass) && result == KARST_OK; i++) {
        result = karst_shader_load(device, karst_shader_code(pass->shaders[i]), &stages[i], error);
    }
    if (result == KARST_OK) {
        result = link_pass(device, layout, key, pass, stages, pipeline, error);
    }
    for (int i = 0; i < STAGE_COUNT; i++) {
        vkDestroyShaderModule(device->handle, stages[i].module, NULL);
    }
    return result;
}

static pass_desc describe_pass(const pipeline_key *key, pass_kind pass) {
    pass_desc desc = passes[pass];
    desc.is_cut_out = desc.cover == COVER_CUT_OUT;
    if (pass == PASS_GROUND && key->has_ground_textures) {
        desc.shaders[0] = SHADER_TEXTURED_GROUND_VERTEX;
        desc.shaders[1] = SHADER_TEXTURED_GROUND_FRAGMENT;
    }
    if (!key->colour_format) {
        desc.shaders[1] = desc.cover == COVER_SOLID ? SHADER_NONE : SHADER_HOLES_FRAGMENT;
        desc.cover = pass == PASS_TRANSLUCENT ? COVER_SOLID : desc.cover;
        desc.has_lamps = VK_FALSE;
    }
    desc.cover = key->is_wireframe ? COVER_EDGES : desc.cover;
    return desc;
}

// NULL if memory ran out.
static pipeline_set *find_set(const karst_device *device, pipelines *all, pipeline_key key) {
    for (uint32_t i = 0; i < all->set_count; i++) {
        if (memcmp(&all->sets[i].key, &key, sizeof key) == 0) {
            return &all->sets[i];
        }
    }
    if (!MEMORY_RESERVE(&device->allocator, all->sets, all->set_count + 1)) {
        return NULL;
    }
    all->sets[all->set_count] = (pipeline_set){.key = key};
    return &all->sets[all->set_count++];
}

karst_result karst_pipelines_get(const karst_device *device, pipelines *all, pipeline_key key,
                                 uint32_t wanted, pipeline_set *set, karst_error *error) {
    pipeline_set *found = find_set(device, all, key);
    if (!found) {
        return out_of_memory(error);
    }
    for (pass_kind pass = PASS_BLOCKS; pass < PASS_COUNT; pass++) {
        if (wanted >> pass & 1 && !found->passes[pass]) {
            const pass_desc desc = describe_pass(&key, pass);
            TRY(create_pass(device, all->layout, &key, &desc, &found->passes[pass], error));
        }
    }
    *set = *found;
    return KARST_OK;
}

karst_result karst_pipelines_create(const karst_device *device, pipelines *all,
                                    karst_error *error) {
    for (set_kind kind = SET_FRAME; kind <= SET_PAGE; kind++) {
        TRY(karst_set_layout_create(device, kind, &all->set_layouts[kind], error));
    }
    return karst_pipeline_layout_create(device, all->set_layouts, (VkPushConstantRange){0},
                                        &all->layout, error);
}

void karst_pipelines_destroy(const karst_device *device, pipelines *all) {
    for (uint32_t i = 0; i < all->set_count; i++) {
        for (int pass = 0; pass < PASS_COUNT; pass++) {
            vkDestroyPipeline(device->handle, all->sets[i].passes[pass], NULL);
        }
    }
    memory_release(&device->allocator, all->sets);
    vkDestroyPipelineLayout(device->handle, all->layout, NULL);
    for (int kind = 0; kind < SETS_PER_PIPELINE; kind++) {
        vkDestroyDescriptorSetLayout(device->handle, all->set_layouts[kind], NULL);
    }
}
