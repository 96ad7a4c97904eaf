// One chunk's blocks and ground on the device.
#ifndef KARST_VULKAN_CHUNK_MESH_H
#define KARST_VULKAN_CHUNK_MESH_H

#include "karst/world.h"
#include "vulkan/draw/pipelines.h"
#include "vulkan/meshes/extents.h"
#include "vulkan/meshes/storage.h"
#include "vulkan/meshes/surface.h"

typedef struct chunk_mesh {
    karst_chunk_id id;
    karst_int3 origin;
    mesh_bounds bounds; // Of all of it, once it is shown.
    uint64_t bytes;
    bool awaits_ground; // From the GPU's mesher.

    surface_size ground_size;
    mesh_bounds ground_bounds;

    bool is_far, has_lamps;
    float cell_size; // Of far quads, in voxels.
    uint32_t face_count;
    quad_extents quads;
    water_extents water;
    karst_quad *lone_faces; // See face_order.h. NULL if the translucent quads need no order.
    uint32_t lone_count;

    stored blocks; // The quads, then any lone faces, then any faces, then any lamps.
    stored ground;
} chunk_mesh;

// Checks and uploads an event's meshes, any of which may be empty. A removal gives an empty one.
// `is_water` has an entry for each block.
karst_result karst_chunk_mesh_upload(storage *store, const karst_event *event, const bool *is_water,
                                     chunk_mesh **mesh, karst_error *error);

// Accepts NULL.
void karst_chunk_mesh_retire(storage *store, chunk_mesh *mesh);

// What an event counts towards upload_bytes_per_frame.
uint64_t karst_upload_bytes(const karst_event *event);

static inline bool is_same_chunk(karst_chunk_id a, karst_chunk_id b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

#endif
