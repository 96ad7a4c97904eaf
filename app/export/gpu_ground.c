#include "export/gpu_ground.h"

#include "clock.h"
#include "failure.h"

karst_result gpu_ground_open(gpu_ground *gpu, world_tally *tally, karst_error *error) {
    gpu->tally = tally;
    tally->on_gpu = true;
    TRY(karst_device_create(NULL, &gpu->device, error));
    return karst_gpu_mesher_create(gpu->device, &gpu->mesher, error);
}

void gpu_ground_close(gpu_ground *gpu) {
    karst_gpu_mesher_destroy(gpu->mesher);
    karst_device_destroy(gpu->device);
}

karst_result gpu_ground_add(gpu_ground *gpu, const karst_event *event, karst_export *writer,
                            karst_error *error) {
    if (!event->ground.samples) {
        return KARST_OK;
    }
    const double start = clock_seconds();
    TRY(karst_gpu_mesher_add(gpu->mesher, &event->ground, error));
    gpu->tally->waited += clock_seconds() - start;
    gpu->events[gpu->count++] =
        (karst_event){.kind = KARST_EVENT_MESH, .chunk = event->chunk, .origin = event->origin};
    return gpu->count == GPU_GROUND_BATCH ? gpu_ground_flush(gpu, writer, error) : KARST_OK;
}

karst_result gpu_ground_flush(gpu_ground *gpu, karst_export *writer, karst_error *error) {
    if (gpu->count == 0) {
        return KARST_OK;
    }
    const double start = clock_seconds();
    TRY(karst_gpu_mesher_run(gpu->mesher, error));
    gpu->tally->waited += clock_seconds() - start;
    for (uint32_t chunk = 0; chunk < gpu->count; chunk++) {
        karst_event *meshed = &gpu->events[chunk];
        TRY(karst_gpu_mesher_read(gpu->mesher, chunk, &meshed->smooth, error));
        TRY(karst_export_add_event(writer, meshed, error));
        gpu->tally->gpu_triangles += meshed->smooth.index_count / 3;
    }
    karst_gpu_mesher_clear(gpu->mesher);
    gpu->count = 0;
    return KARST_OK;
}
