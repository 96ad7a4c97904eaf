#include "vulkan/meshes/chunk_meshes.h"

static bool precedes(karst_chunk_id a, karst_chunk_id b) {
    return a.level != b.level ? a.level < b.level
           : a.x != b.x       ? a.x < b.x
           : a.z != b.z       ? a.z < b.z
           : a.y != b.y       ? a.y < b.y
                              : a.part < b.part;
}

// Where the chunk is, or would go.
static uint32_t place_of(const chunk_meshes *meshes, karst_chunk_id id) {
    uint32_t low = 0;
    for (uint32_t high = meshes->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (precedes(meshes->sorted[middle]->id, id)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

karst_result karst_chunk_meshes_reserve(chunk_meshes *meshes, const storage *store, uint32_t extra,
                                        karst_error *error) {
    return MEMORY_RESERVE(storage_allocator(store), meshes->sorted, meshes->count + extra)
               ? KARST_OK
               : out_of_memory(error);
}

void karst_chunk_meshes_remove(chunk_meshes *meshes, storage *store, karst_chunk_id id) {
    const uint32_t place = place_of(meshes, id);
    if (place == meshes->count || !is_same_chunk(id, meshes->sorted[place]->id)) {
        return;
    }
    chunk_mesh *mesh = meshes->sorted[place];
    meshes->count--;
    meshes->quad_count -= mesh->quads.count;
    meshes->ground_triangle_count -= mesh->ground_size.index_count / 3;
    meshes->bytes -= mesh->bytes;
    memmove(&meshes->sorted[place], &meshes->sorted[place + 1],
            (meshes->count - place) * sizeof mesh);
    karst_chunk_mesh_retire(store, mesh);
}

void karst_chunk_meshes_put(chunk_meshes *meshes, storage *store, chunk_mesh *mesh) {
    karst_chunk_meshes_remove(meshes, store, mesh->id);
    if (mesh->bytes == 0) {
        karst_chunk_mesh_retire(store, mesh);
        return;
    }
    mesh->bounds = karst_whole_bounds(&mesh->quads,
                                      mesh->ground_size.index_count ? &mesh->ground_bounds : NULL);
    const uint32_t place = place_of(meshes, mesh->id);
    memmove(&meshes->sorted[place + 1], &meshes->sorted[place],
            (meshes->count - place) * sizeof mesh);
    meshes->sorted[place] = mesh;
    meshes->count++;
    meshes->quad_count += mesh->quads.count;
    meshes->ground_triangle_count += mesh->ground_size.index_count / 3;
    meshes->bytes += mesh->bytes;
}

void karst_chunk_meshes_clear(chunk_meshes *meshes, storage *store) {
    for (uint32_t i = 0; i < meshes->count; i++) {
        karst_chunk_mesh_retire(store, meshes->sorted[i]);
    }
    memory_release(storage_allocator(store), meshes->sorted);
    *meshes = (chunk_meshes){0};
}
