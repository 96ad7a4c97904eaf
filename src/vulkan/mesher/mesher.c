#include "vulkan/mesher/mesher.h"

enum { PAGE_SIZE = 64 << 20 };

karst_result karst_gpu_mesher_create(karst_device *device, karst_gpu_mesher **mesher,
                                     karst_error *error) {
    REQUIRE(device && mesher, error, "the device or the place for the mesher is NULL");
    *mesher = NULL;
    karst_gpu_mesher *made = memory_allocate_zeroed(&device->allocator, sizeof *made);
    if (!made) {
        return out_of_memory(error);
    }
    made->device = device;
    made->meshes = (buffer_pool){.device = device,
                                 .page_size = PAGE_SIZE,
                                 .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                          VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                                 .kind = MEMORY_DEVICE};
    const karst_result result = karst_mesher_kernels_create(device, &made->kernels, error);
    if (result != KARST_OK) {
        karst_gpu_mesher_destroy(made);
        return result;
    }
    made->meshes.layout = made->kernels.page_layout;
    *mesher = made;
    return KARST_OK;
}

void karst_gpu_mesher_destroy(karst_gpu_mesher *mesher) {
    if (!mesher) {
        return;
    }
    const karst_device *device = mesher->device;
    karst_commands_destroy(device, &mesher->copies);
    for (uint32_t i = 0; i < MESHER_BATCHES; i++) {
        karst_batch_destroy(mesher->batches[i]);
    }
    karst_gpu_buffer_destroy(device, &mesher->read_back);
    karst_pool_destroy(&mesher->meshes);
    karst_mesher_kernels_destroy(device, &mesher->kernels);
    memory_release(&device->allocator, mesher);
}

static uint32_t batches_in_use(const karst_gpu_mesher *mesher) {
    return (mesher->count + BATCH_LIMIT - 1) / BATCH_LIMIT;
}

static karst_result wait_for_batches(karst_gpu_mesher *mesher, karst_error *error) {
    for (uint32_t i = 0; i < batches_in_use(mesher); i++) {
        TRY(karst_commands_wait(mesher->device, &mesher->batches[i]->commands, error));
    }
    return KARST_OK;
}

// A run that failed may have left work on the device.
static void drop_meshes(karst_gpu_mesher *mesher) {
    (void)wait_for_batches(mesher, NULL);
    for (uint32_t i = 0; i < mesher->count; i++) {
        karst_pool_retire(&mesher->meshes, &mesher->spans[i], 0);
    }
    mesher->meshed_count = 0;
}

void karst_gpu_mesher_clear(karst_gpu_mesher *mesher) {
    if (!mesher) {
        return;
    }
    drop_meshes(mesher);
    for (uint32_t i = 0; i < batches_in_use(mesher); i++) {
        batch_empty(mesher->batches[i]);
    }
    mesher->count = 0;
}

karst_result karst_gpu_mesher_open_batch(karst_gpu_mesher *mesher, mesh_batch **batch,
                                         karst_error *error) {
    if (mesher->count == KARST_GPU_BATCH_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "a batch holds at most %d chunks",
                    KARST_GPU_BATCH_LIMIT);
    }
    mesh_batch **place = &mesher->batches[mesher->count / BATCH_LIMIT];
    if (!*place) {
        TRY(karst_batch_create(mesher->device, &mesher->kernels, BATCH_LIMIT, place, error));
    }
    *batch = *place;
    return karst_commands_wait(mesher->device, &(*batch)->commands, error);
}

karst_result karst_gpu_mesher_add(karst_gpu_mesher *mesher, const karst_ground_input *input,
                                  karst_error *error) {
    REQUIRE(mesher, error, "the mesher is NULL");
    mesh_batch *batch;
    TRY(karst_gpu_mesher_open_batch(mesher, &batch, error));
    TRY(karst_batch_add_chunk(batch, input, error));
    mesher->count++;
    return KARST_OK;
}

karst_result karst_gpu_mesher_write(karst_gpu_mesher *mesher, uint32_t batch_number,
                                    karst_error *error) {
    mesh_batch *batch = mesher->batches[batch_number];
    pool_span *spans = &mesher->spans[(size_t)batch_number * BATCH_LIMIT];
    TRY(karst_commands_wait(mesher->device, &batch->commands, error));
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint64_t bytes = surface_bytes(karst_batch_size(batch, i));
        if (bytes > 0) {
            TRY(karst_pool_take(&mesher->meshes, bytes, &spans[i], error));
        }
    }
    return karst_batch_submit_write(batch, &mesher->meshes, spans, error);
}

karst_result karst_gpu_mesher_run(karst_gpu_mesher *mesher, karst_error *error) {
    REQUIRE(mesher, error, "the mesher is NULL");
    drop_meshes(mesher);
    for (uint32_t i = 0; i < batches_in_use(mesher); i++) {
        TRY(karst_batch_submit_count(mesher->batches[i], error));
    }
    for (uint32_t i = 0; i < batches_in_use(mesher); i++) {
        TRY(karst_gpu_mesher_write(mesher, i, error));
    }
    TRY(wait_for_batches(mesher, error));
    mesher->meshed_count = mesher->count;
    return KARST_OK;
}

karst_result karst_gpu_mesher_finish_copies(karst_gpu_mesher *mesher, resource_use next_use,
                                            karst_error *error) {
    karst_memory_barrier(mesher->copies.buffer, USE_COPY_TARGET, next_use);
    TRY(karst_commands_submit(mesher->device, &mesher->copies, VK_NULL_HANDLE, VK_NULL_HANDLE,
                              error));
    return karst_commands_wait(mesher->device, &mesher->copies, error);
}

static karst_result reserve_read_back(karst_gpu_mesher *mesher, uint64_t bytes,
                                      karst_error *error) {
    if (mesher->read_back.size >= bytes) {
        return KARST_OK;
    }
    karst_gpu_buffer_destroy(mesher->device, &mesher->read_back);
    return karst_gpu_buffer_create(mesher->device, 2 * bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                   MEMORY_READ_BACK, &mesher->read_back, error);
}

karst_result karst_gpu_mesher_read(karst_gpu_mesher *mesher, uint32_t chunk,
                                   karst_smooth_triangles *mesh, karst_error *error) {
    REQUIRE(mesher && mesh, error, "the mesher or the place for the mesh is NULL");
    *mesh = (karst_smooth_triangles){0};
    REQUIRE(chunk < mesher->meshed_count, error, "chunk %u of the batch has not been meshed",
            chunk);
    const surface_size size =
        karst_batch_size(mesher->batches[chunk / BATCH_LIMIT], chunk % BATCH_LIMIT);
    if (size.index_count == 0) {
        return KARST_OK;
    }
    const pool_span span = mesher->spans[chunk];
    const VkBufferCopy region = {span.bytes.offset, 0, surface_bytes(size)};
    TRY(karst_commands_begin(mesher->device, &mesher->copies, error));
    TRY(reserve_read_back(mesher, region.size, error));
    vkCmdCopyBuffer(mesher->copies.buffer, pool_buffer(&mesher->meshes, span),
                    mesher->read_back.handle, 1, &region);
    TRY(karst_gpu_mesher_finish_copies(mesher, USE_HOST_READ, error));
    const karst_smooth_vertex *vertices = mesher->read_back.mapped;
    *mesh = (karst_smooth_triangles){vertices, (const uint32_t *)(vertices + size.vertex_count),
                                     size.vertex_count, size.index_count};
    return KARST_OK;
}
