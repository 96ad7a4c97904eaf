// The chunks that have a mesh on the device.
#ifndef KARST_VULKAN_CHUNK_MESHES_H
#define KARST_VULKAN_CHUNK_MESHES_H

#include "vulkan/meshes/chunk_mesh.h"

// Starts as all zeros.
typedef struct chunk_meshes {
    chunk_mesh **sorted; // By id, so that the order of drawing is not that of loading.
    uint32_t count;
    uint64_t quad_count;
    uint64_t ground_triangle_count;
    uint64_t bytes;
} chunk_meshes;

// Makes room for `extra` more chunks, so that putting them cannot fail.
karst_result karst_chunk_meshes_reserve(chunk_meshes *meshes, const storage *store, uint32_t extra,
                                        karst_error *error);

// Takes over a mesh, in place of any that its chunk had. An empty one just removes that.
void karst_chunk_meshes_put(chunk_meshes *meshes, storage *store, chunk_mesh *mesh);

// Does nothing if the chunk has no mesh.
void karst_chunk_meshes_remove(chunk_meshes *meshes, storage *store, karst_chunk_id id);

// Removes every chunk, and frees the list.
void karst_chunk_meshes_clear(chunk_meshes *meshes, storage *store);

#endif
