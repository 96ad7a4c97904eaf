#include "vulkan/mesher/kernels.h"

#include "vulkan/device/descriptors.h"
#include "vulkan/device/shaders.h"
#include "vulkan/mesher/layout.h"

// The batch's buffers but for its jobs, and a page. Vulkan promises a shader only four.
enum { STORAGE_BUFFERS = MESHER_BINDING_COUNT };

static const shader_name shader_of[STEPS] = {
    [STEP_SIGNS] = SHADER_SIGNS, [STEP_COUNT] = SHADER_COUNT, [STEP_SCAN] = SHADER_SCAN,
    [STEP_LIST] = SHADER_LIST,   [STEP_FILL] = SHADER_FILL,
};

static karst_result build(const karst_device *device, mesher_kernels *kernels, karst_error *error) {
    const uint32_t limit = device->limits.maxPerStageDescriptorStorageBuffers;
    if (limit < STORAGE_BUFFERS) {
        return FAIL(error, KARST_ERROR_DEVICE,
                    "cannot mesh on %s: its shaders take %u storage buffers, and %d are needed",
                    device->info.name, limit, STORAGE_BUFFERS);
    }
    TRY(karst_set_layout_create(device, SET_BATCH, &kernels->batch_layout, error));
    TRY(karst_set_layout_create(device, SET_PAGE, &kernels->page_layout, error));
    const VkDescriptorSetLayout sets[] = {kernels->batch_layout, [SET_PAGE] = kernels->page_layout};
    const VkPushConstantRange jobs = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(job_range)};
    TRY(karst_pipeline_layout_create(device, sets, jobs, &kernels->layout, error));
    for (mesher_step step = 0; step < STEPS; step++) {
        TRY(karst_compute_pipeline_create(device, karst_shader_code(shader_of[step]),
                                          kernels->layout, &kernels->steps[step], error));
    }
    return KARST_OK;
}

karst_result karst_mesher_kernels_create(const karst_device *device, mesher_kernels *kernels,
                                         karst_error *error) {
    *kernels = (mesher_kernels){0};
    const karst_result result = build(device, kernels, error);
    if (result != KARST_OK) {
        karst_mesher_kernels_destroy(device, kernels);
    }
    return result;
}

void karst_mesher_kernels_destroy(const karst_device *device, mesher_kernels *kernels) {
    for (mesher_step step = 0; step < STEPS; step++) {
        vkDestroyPipeline(device->handle, kernels->steps[step], NULL);
    }
    vkDestroyPipelineLayout(device->handle, kernels->layout, NULL);
    vkDestroyDescriptorSetLayout(device->handle, kernels->batch_layout, NULL);
    vkDestroyDescriptorSetLayout(device->handle, kernels->page_layout, NULL);
    *kernels = (mesher_kernels){0};
}
