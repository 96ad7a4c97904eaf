#include "engine.h"

static const uint32_t vertex_code[] = {
#include "gem.vert.inc"
};
static const uint32_t fragment_code[] = {
#include "gem.frag.inc"
};

static VkPipelineShaderStageCreateInfo load(const engine *own, VkShaderStageFlagBits stage,
                                            const uint32_t *code, size_t size) {
    VkPipelineShaderStageCreateInfo loaded = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                              .stage = stage, .pName = "main"};
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = size, code};
    check(vkCreateShaderModule(own->device, &info, NULL, &loaded.module));
    return loaded;
}

void create_gem_pipeline(engine *own) {
    const VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .pushConstantRangeCount = 1,
        &(VkPushConstantRange){VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(gem)}};
    check(vkCreatePipelineLayout(own->device, &layout, NULL, &own->layout));

    const VkPipelineShaderStageCreateInfo stages[] = {
        load(own, VK_SHADER_STAGE_VERTEX_BIT, vertex_code, sizeof vertex_code),
        load(own, VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code, sizeof fragment_code)};
    const VkPipelineRenderingCreateInfo formats = {VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                   .colorAttachmentCount = 1,
                                                   &(VkFormat){COLOUR_FORMAT}, DEPTH_FORMAT};
    const VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    // Karst's depth is reversed: nearer is greater.
    const VkPipelineDepthStencilStateCreateInfo depth = {
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE, .depthCompareOp = VK_COMPARE_OP_GREATER};
    const VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
        &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 15}};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, .dynamicStateCount = 2,
        (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    const VkGraphicsPipelineCreateInfo pipeline = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                   &formats,
                                                   .stageCount = 2,
                                                   stages,
                                                   &input,
                                                   &assembly,
                                                   NULL,
                                                   &viewport,
                                                   &raster,
                                                   &samples,
                                                   &depth,
                                                   &blend,
                                                   &dynamic,
                                                   own->layout};
    check(
        vkCreateGraphicsPipelines(own->device, VK_NULL_HANDLE, 1, &pipeline, NULL, &own->pipeline));
    vkDestroyShaderModule(own->device, stages[0].module, NULL);
    vkDestroyShaderModule(own->device, stages[1].module, NULL);
}

void destroy_gem_pipeline(engine *own) {
    vkDestroyPipeline(own->device, own->pipeline, NULL);
    vkDestroyPipelineLayout(own->device, own->layout, NULL);
}

void draw_gem(engine *own, const gem *shape) {
    vkCmdBindPipeline(own->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, own->pipeline);
    vkCmdPushConstants(own->commands, own->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof *shape,
                       shape);
    vkCmdDraw(own->commands, 24, 1, 0, 0);
}
