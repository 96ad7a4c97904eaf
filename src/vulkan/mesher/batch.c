// A batch's buffers, and putting chunks in them.
#include "vulkan/mesher/batch.h"

#include "base/coordinates.h"
#include "mesh/smooth/input.h"
#include "vulkan/device/descriptors.h"

#include <assert.h>

static_assert(SAMPLES_ACROSS == KARST_GROUND_SIZE && LIGHT_ACROSS == KARST_LIGHT_SIZE,
              "sizes differ");
static_assert(CHUNK_WORDS * 32 >= KARST_GROUND_VOLUME, "the words must cover the samples");
static_assert(LAMPS_OFFSET - SUN_OFFSET >= KARST_LIGHT_VOLUME &&
                  INPUT_BYTES - LAMPS_OFFSET >= KARST_LIGHT_VOLUME * sizeof(karst_glow),
              "the input must hold the light");

static karst_result create_buffers(mesh_batch *batch, karst_error *error) {
    const karst_device *device = batch->device;
    const VkDeviceSize chunks = batch->capacity, words = chunks * CHUNK_WORDS;
    const struct {
        VkDeviceSize size;
        memory_kind kind;
    } needs[MESHER_BINDING_COUNT] = {
        [BINDING_JOBS] = {sizeof batch->jobs, MEMORY_DEVICE},
        [BINDING_CASES] = {CASE_TABLE_BYTES, MEMORY_DEVICE},
        [BINDING_INPUT] = {chunks * INPUT_BYTES,
                           device->writes_in_place ? MEMORY_DEVICE_MAPPED : MEMORY_DEVICE},
        [BINDING_SIGNS] = {words * 4, MEMORY_DEVICE},
        [BINDING_COUNTS] = {words * 4, MEMORY_DEVICE},
        [BINDING_CROSSED] = {words * 16, MEMORY_DEVICE},
        [BINDING_EDGES] = {words * 24, MEMORY_DEVICE},
        [BINDING_TOTALS] = {chunks * sizeof(mesh_totals), MEMORY_READ_BACK},
    };
    for (uint32_t i = 0; i < MESHER_BINDING_COUNT; i++) {
        const VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                         (i == BINDING_JOBS ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
                                                            : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        TRY(karst_gpu_buffer_create(device, needs[i].size, usage, needs[i].kind, &batch->buffers[i],
                                    error));
        karst_describe_buffer(device, SET_BATCH, batch->descriptors, i, batch->buffers[i].handle,
                              (range){0, needs[i].size});
    }
    return device->writes_in_place ? KARST_OK
                                   : karst_gpu_buffer_create(device, chunks * INPUT_BYTES,
                                                             VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                                                             MEMORY_UPLOAD, &batch->staging, error);
}

static karst_result build(mesh_batch *batch, karst_error *error) {
    TRY(karst_descriptors_create(batch->device, SET_BATCH, batch->kernels->batch_layout,
                                 &batch->descriptor_pool, &batch->descriptors, error));
    return create_buffers(batch, error);
}

karst_result karst_batch_create(const karst_device *device, const mesher_kernels *kernels,
                                uint32_t capacity, mesh_batch **batch, karst_error *error) {
    mesh_batch *made = memory_allocate(&device->allocator, sizeof *made);
    if (!made) {
        return out_of_memory(error);
    }
    *made = (mesh_batch){.device = device, .kernels = kernels, .capacity = capacity};
    const karst_result result = build(made, error);
    if (result != KARST_OK) {
        karst_batch_destroy(made);
        return result;
    }
    *batch = made;
    return KARST_OK;
}

void karst_batch_destroy(mesh_batch *batch) {
    if (!batch) {
        return;
    }
    const karst_device *device = batch->device;
    karst_commands_destroy(device, &batch->commands);
    vkDestroyDescriptorPool(device->handle, batch->descriptor_pool, NULL);
    for (uint32_t i = 0; i < MESHER_BINDING_COUNT; i++) {
        karst_gpu_buffer_destroy(device, &batch->buffers[i]);
    }
    karst_gpu_buffer_destroy(device, &batch->staging);
    memory_release(&device->allocator, batch);
}

// Gives the memory for the job's input, which may be very slow to read.
static void *add_job(mesh_batch *batch, mesh_job job, float iso) {
    char *inputs =
        batch->staging.handle ? batch->staging.mapped : batch->buffers[BINDING_INPUT].mapped;
    job.level = (float)highest_solid_density(iso) + 0.5f;
    batch->jobs[batch->count] = job;
    return inputs + (size_t)batch->count++ * INPUT_BYTES;
}

karst_result karst_batch_add_chunk(mesh_batch *batch, const karst_ground_input *input,
                                   karst_error *error) {
    TRY(check_ground_input(input, error));
    const mesh_job job = {.cells_x = KARST_CHUNK_SIZE,
                          .cells_y = KARST_CHUNK_SIZE,
                          .cells_z = KARST_CHUNK_SIZE,
                          .spacing = (float)(1 << input->level),
                          .sun = input->light.sun ? SUN_FROM_ARRAY : input->light.uniform_sun,
                          .has_lamps = input->light.lamps != NULL};
    char *memory = add_job(batch, job, input->iso);
    memcpy(memory, input->samples, KARST_GROUND_VOLUME * sizeof(karst_ground));
    if (input->light.sun) {
        memcpy(memory + SUN_OFFSET, input->light.sun, KARST_LIGHT_VOLUME);
    }
    if (input->light.lamps) {
        memcpy(memory + LAMPS_OFFSET, input->light.lamps, KARST_LIGHT_VOLUME * sizeof(karst_glow));
    }
    return KARST_OK;
}

static int32_t nearest_sample(int32_t coordinate, int32_t size) {
    return clamp_i32(coordinate, 0, size - 1);
}

static void copy_row(karst_ground *to, const karst_ground *row, int32_t first, int32_t cells,
                     int32_t size) {
    to[0] = row[nearest_sample(first - 1, size)];
    memcpy(to + 1, row + first, (size_t)(cells + 1) * sizeof *row);
    to[cells + 2] = row[nearest_sample(first + cells + 1, size)];
}

void karst_batch_add_tile(mesh_batch *batch, const karst_grid *grid, float iso, karst_int3 first) {
    const karst_int3 size = grid->region.size;
    const karst_int3 cells = {min_i32(size.x - 1 - first.x, KARST_CHUNK_SIZE),
                              min_i32(size.y - 1 - first.y, KARST_CHUNK_SIZE),
                              min_i32(size.z - 1 - first.z, KARST_CHUNK_SIZE)};
    const mesh_job job = {.cells_x = (uint32_t)cells.x,
                          .cells_y = (uint32_t)cells.y,
                          .cells_z = (uint32_t)cells.z,
                          .offset_x = (uint32_t)first.x,
                          .offset_y = (uint32_t)first.y,
                          .offset_z = (uint32_t)first.z,
                          .spacing = (float)grid->region.step,
                          .sun = KARST_FULL_SUN};
    karst_ground *samples = add_job(batch, job, iso);
    for (int32_t y = -1; y <= cells.y + 1; y++) {
        for (int32_t z = -1; z <= cells.z + 1; z++) {
            const ptrdiff_t row = (ptrdiff_t)nearest_sample(first.y + y, size.y) * size.z +
                                  nearest_sample(first.z + z, size.z);
            copy_row(samples + karst_ground_index(-1, y, z), grid->samples + row * size.x, first.x,
                     cells.x, size.x);
        }
    }
}
