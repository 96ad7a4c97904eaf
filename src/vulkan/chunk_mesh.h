// One chunk's blocks and ground on the device.
#ifndef KARST_VULKAN_CHUNK_MESH_H
#define KARST_VULKAN_CHUNK_MESH_H

#include "karst/world.h"
#include "vulkan/storage.h"
#include "vulkan/surface.h"

// In voxels from the chunk's lowest corner.
typedef struct mesh_bounds {
    uint8_t low[3], high[3];
} mesh_bounds;

typedef struct chunk_mesh {
    karst_chunk_id id;
    uint64_t last_frame; // The last that copied or drew it, or 0.

    stored blocks; // The quads, then the faces.
    uint32_t face_count;
    uint32_t side_starts[KARST_SIDE_COUNT + 1];
    mesh_bounds bounds[KARST_SIDE_COUNT];

    stored ground;
    surface_size ground_size;
} chunk_mesh;

// Checks and uploads an event's packed and smooth meshes, either of which may be empty.
karst_result karst_chunk_mesh_upload(storage *store, const karst_event *event, chunk_mesh **mesh,
                                     karst_error *error);

// Accepts NULL.
void karst_chunk_mesh_retire(storage *store, chunk_mesh *mesh);

static inline uint64_t packed_bytes(uint32_t quad_count, uint32_t face_count) {
    return quad_count * sizeof(karst_quad) + face_count * sizeof(karst_face);
}

static inline uint32_t chunk_quad_count(const chunk_mesh *mesh) {
    return mesh->side_starts[KARST_SIDE_COUNT];
}

static inline bool same_chunk(karst_chunk_id a, karst_chunk_id b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

#endif
