#include "vulkan/device/shaders.h"

static const uint32_t blocks_vertex[] = {
#include "blocks.vert.inc"
};
static const uint32_t blocks_fragment[] = {
#include "blocks.frag.inc"
};
static const uint32_t cut_out_fragment[] = {
#include "cut_out.frag.inc"
};
static const uint32_t holes_fragment[] = {
#include "holes.frag.inc"
};
static const uint32_t translucent_fragment[] = {
#include "translucent.frag.inc"
};
static const uint32_t sea_fragment[] = {
#include "sea.frag.inc"
};
static const uint32_t far_vertex[] = {
#include "far.vert.inc"
};
static const uint32_t far_fragment[] = {
#include "far.frag.inc"
};
static const uint32_t ground_vertex[] = {
#include "ground.vert.inc"
};
static const uint32_t ground_fragment[] = {
#include "ground.frag.inc"
};
static const uint32_t textured_ground_vertex[] = {
#include "textured_ground.vert.inc"
};
static const uint32_t textured_ground_fragment[] = {
#include "textured_ground.frag.inc"
};
static const uint32_t sky_vertex[] = {
#include "sky.vert.inc"
};
static const uint32_t sky_fragment[] = {
#include "sky.frag.inc"
};
static const uint32_t overlay_vertex[] = {
#include "overlay.vert.inc"
};
static const uint32_t overlay_fragment[] = {
#include "overlay.frag.inc"
};
static const uint32_t signs[] = {
#include "signs.comp.inc"
};
static const uint32_t count[] = {
#include "count.comp.inc"
};
static const uint32_t scan[] = {
#include "scan.comp.inc"
};
static const uint32_t list[] = {
#include "list.comp.inc"
};
static const uint32_t fill[] = {
#include "fill.comp.inc"
};

static const shader_code code_of[] = {
    [SHADER_BLOCKS_VERTEX] = {blocks_vertex, sizeof blocks_vertex},
    [SHADER_BLOCKS_FRAGMENT] = {blocks_fragment, sizeof blocks_fragment},
    [SHADER_CUT_OUT_FRAGMENT] = {cut_out_fragment, sizeof cut_out_fragment},
    [SHADER_HOLES_FRAGMENT] = {holes_fragment, sizeof holes_fragment},
    [SHADER_TRANSLUCENT_FRAGMENT] = {translucent_fragment, sizeof translucent_fragment},
    [SHADER_SEA_FRAGMENT] = {sea_fragment, sizeof sea_fragment},
    [SHADER_FAR_VERTEX] = {far_vertex, sizeof far_vertex},
    [SHADER_FAR_FRAGMENT] = {far_fragment, sizeof far_fragment},
    [SHADER_GROUND_VERTEX] = {ground_vertex, sizeof ground_vertex},
    [SHADER_GROUND_FRAGMENT] = {ground_fragment, sizeof ground_fragment},
    [SHADER_TEXTURED_GROUND_VERTEX] = {textured_ground_vertex, sizeof textured_ground_vertex},
    [SHADER_TEXTURED_GROUND_FRAGMENT] = {textured_ground_fragment, sizeof textured_ground_fragment},
    [SHADER_SKY_VERTEX] = {sky_vertex, sizeof sky_vertex},
    [SHADER_SKY_FRAGMENT] = {sky_fragment, sizeof sky_fragment},
    [SHADER_OVERLAY_VERTEX] = {overlay_vertex, sizeof overlay_vertex},
    [SHADER_OVERLAY_FRAGMENT] = {overlay_fragment, sizeof overlay_fragment},
    [SHADER_SIGNS] = {signs, sizeof signs},
    [SHADER_COUNT] = {count, sizeof count},
    [SHADER_SCAN] = {scan, sizeof scan},
    [SHADER_LIST] = {list, sizeof list},
    [SHADER_FILL] = {fill, sizeof fill},
};

shader_code karst_shader_code(shader_name name) {
    return code_of[name];
}

karst_result karst_shader_load(const karst_device *device, shader_code code,
                               VkPipelineShaderStageCreateInfo *stage, karst_error *error) {
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = code.size,
                                           .pCode = code.words};
    stage->sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    stage->pName = "main";
    TRY_CREATE(vkCreateShaderModule, device->handle, &info, &stage->module, "load a shader", error);
    return KARST_OK;
}

karst_result karst_compute_pipeline_create(const karst_device *device, shader_code code,
                                           VkPipelineLayout layout, VkPipeline *pipeline,
                                           karst_error *error) {
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage.stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                        .layout = layout};
    TRY(karst_shader_load(device, code, &info.stage, error));
    const VkResult status =
        vkCreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
    vkDestroyShaderModule(device->handle, info.stage.module, NULL);
    return check_status(status, "create a compute pipeline", error);
}
