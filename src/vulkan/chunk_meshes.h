// The chunks that have a mesh on the device.
#ifndef KARST_VULKAN_CHUNK_MESHES_H
#define KARST_VULKAN_CHUNK_MESHES_H

#include "karst/world.h"
#include "vulkan/storage.h"

// In voxels from the chunk's lowest corner.
typedef struct side_bounds {
    uint8_t low[3], high[3];
} side_bounds;

typedef struct chunk_mesh {
    karst_chunk_id id;
    stored data;         // The quads, then the faces.
    uint64_t last_frame; // The last that copied or drew it, or 0.
    uint32_t face_count;
    uint32_t side_starts[KARST_SIDE_COUNT + 1];
    side_bounds bounds[KARST_SIDE_COUNT];
} chunk_mesh;

// Starts as all zeros.
typedef struct chunk_meshes {
    chunk_mesh **sorted; // By id, so that the order of drawing is not that of loading.
    uint32_t count;
    uint64_t quad_count;
    uint64_t bytes;
} chunk_meshes;

// As karst_renderer_set_mesh.
karst_result karst_chunk_meshes_set(chunk_meshes *meshes, storage *store, karst_chunk_id id,
                                    const karst_quad_mesh *packed, karst_error *error);

// Leaves their data to go with the storage.
void karst_chunk_meshes_destroy(const karst_allocator *allocator, chunk_meshes *meshes);

static inline uint64_t packed_bytes(uint32_t quad_count, uint32_t face_count) {
    return quad_count * sizeof(karst_quad) + face_count * sizeof(karst_face);
}

static inline uint32_t chunk_quad_count(const chunk_mesh *mesh) {
    return mesh->side_starts[KARST_SIDE_COUNT];
}

#endif
