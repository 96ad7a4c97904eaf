// Marching cubes in compute shaders, with no world or renderer needed.
//
// The triangles are those of karst/smooth_mesh.h in another order, which is the same on every run.
// These calls submit to the device's queue and wait for it. A renderer meshes without waiting.
#ifndef KARST_VULKAN_MESHER_H
#define KARST_VULKAN_MESHER_H

#include "karst/smooth_mesh.h"
#include "karst/vulkan/device.h"

/// The most chunks in a batch. Each takes about 2 MB of the device's memory, besides its mesh.
#define KARST_GPU_BATCH_LIMIT 1024

/// Holds a batch of chunks on the device, and their meshes.
typedef struct karst_gpu_mesher karst_gpu_mesher;

/// Fails with KARST_ERROR_DEVICE if the device's shaders take fewer than eight storage buffers.
KARST_API karst_result karst_gpu_mesher_create(karst_device *device, karst_gpu_mesher **mesher,
                                               karst_error *error);

/// Accepts NULL.
KARST_API void karst_gpu_mesher_destroy(karst_gpu_mesher *mesher);

/// Copies a chunk's ground into the batch, where chunks are numbered from 0. Fails with
/// KARST_ERROR_LIMIT if the batch is full.
KARST_API karst_result karst_gpu_mesher_add(karst_gpu_mesher *mesher,
                                            const karst_ground_input *input, karst_error *error);

/// Meshes every chunk of the batch. The chunks and their meshes stay on the device.
KARST_API karst_result karst_gpu_mesher_run(karst_gpu_mesher *mesher, karst_error *error);

/// Reads back a mesh that the last run made. It lasts until the mesher's next use.
KARST_API karst_result karst_gpu_mesher_read(karst_gpu_mesher *mesher, uint32_t chunk,
                                             karst_smooth_triangles *mesh, karst_error *error);

/// Empties the batch. Accepts NULL.
KARST_API void karst_gpu_mesher_clear(karst_gpu_mesher *mesher);

/// Bytes of a host's buffer, which has VK_BUFFER_USAGE_TRANSFER_DST_BIT. All zeros is no room.
typedef struct karst_buffer_range {
    VkBuffer buffer;
    uint64_t offset; ///< A multiple of 4.
    uint64_t size;
} karst_buffer_range;

/// A mesh in a range of a buffer: karst_smooth_vertex items from its start, then 32-bit indices.
typedef struct karst_buffer_mesh {
    uint32_t vertex_count;
    uint32_t index_count;
    uint64_t index_offset; ///< In bytes from the start of the range.
    uint64_t size;         ///< Of the whole, in bytes.
} karst_buffer_mesh;

/// As karst_mesh_grid, into a host's buffer, ready for any later use; the batch is cleared. A
/// vertex on every 64th plane of samples comes once for each side of it.
///
/// If the range is too small, it writes nothing there and fails with KARST_ERROR_LIMIT, and `mesh`
/// tells the size needed. After any other failure `mesh` is all zeros.
KARST_API karst_result karst_gpu_mesh_grid(karst_gpu_mesher *mesher, const karst_grid *grid,
                                           float iso, karst_buffer_range target,
                                           karst_buffer_mesh *mesh, karst_error *error);

#endif
