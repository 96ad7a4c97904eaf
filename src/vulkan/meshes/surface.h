// A smooth mesh in a buffer: its vertices, then its indices.
#ifndef KARST_VULKAN_SURFACE_H
#define KARST_VULKAN_SURFACE_H

#include "karst/smooth_mesh.h"

typedef struct surface_size {
    uint32_t vertex_count, index_count;
} surface_size;

static inline surface_size surface_size_of(const karst_smooth_triangles *mesh) {
    return (surface_size){mesh->vertex_count, mesh->index_count};
}

static inline uint64_t surface_vertex_bytes(surface_size size) {
    return (uint64_t)size.vertex_count * sizeof(karst_smooth_vertex);
}

static inline uint64_t surface_index_bytes(surface_size size) {
    return (uint64_t)size.index_count * sizeof(uint32_t);
}

static inline uint64_t surface_bytes(surface_size size) {
    return surface_vertex_bytes(size) + surface_index_bytes(size);
}

#endif
