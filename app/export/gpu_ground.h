// Meshes ground on the GPU for an export, a batch of chunks at a time.
#ifndef APP_EXPORT_GPU_GROUND_H
#define APP_EXPORT_GPU_GROUND_H

#include "karst/export.h"
#include "karst/vulkan/mesher.h"
#include "karst/world.h"
#include "worlds.h"

enum { GPU_GROUND_BATCH = 32 };

// Start with all zeros, and call gpu_ground_close whether or not the other calls succeed.
typedef struct gpu_ground {
    karst_device *device;
    karst_gpu_mesher *mesher;
    world_tally *tally;                   // Gains the triangles and the time.
    karst_event events[GPU_GROUND_BATCH]; // That will carry the chunks' triangles.
    uint32_t count;
} gpu_ground;

karst_result gpu_ground_open(gpu_ground *gpu, world_tally *tally, karst_error *error);
void gpu_ground_close(gpu_ground *gpu);

// Takes an event's samples, if it has any, and writes the batch once it is full.
karst_result gpu_ground_add(gpu_ground *gpu, const karst_event *event, karst_export *writer,
                            karst_error *error);

// Writes the chunks that are waiting, if there are any.
karst_result gpu_ground_flush(gpu_ground *gpu, karst_export *writer, karst_error *error);

#endif
