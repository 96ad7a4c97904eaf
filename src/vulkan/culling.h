// Which parts of which chunks a view can see, nearest first.
#ifndef KARST_VULKAN_CULLING_H
#define KARST_VULKAN_CULLING_H

#include "vulkan/chunk_meshes.h"
#include "vulkan/view.h"

typedef struct visible_chunk {
    chunk_mesh *mesh;
    vec3 corner;    // The chunk's lowest, from the view's eye_voxel.
    uint32_t sides; // Bit s: side s is to be drawn.
    bool shows_ground;
    float distance;
    uint32_t band;  // The distance doubles from one band to the next.
    uint32_t place; // Among the meshes.
} visible_chunk;

// Fills `visible`, which has room for every mesh, and gives the count. Within a band, chunks of one
// page stay together, so that they can share a call.
uint32_t karst_cull(const chunk_meshes *meshes, const view *from, visible_chunk *visible);

#endif
