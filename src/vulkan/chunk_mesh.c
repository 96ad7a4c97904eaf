#include "vulkan/chunk_mesh.h"

typedef struct array {
    const void *items;
    size_t size; // In bytes.
} array;

enum { QUAD_ARRAYS = 3 };

static uint64_t total_size(const array *arrays, size_t count) {
    uint64_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += arrays[i].items ? arrays[i].size : 0;
    }
    return size;
}

// Lays the arrays that are not NULL end to end.
static karst_result store_arrays(storage *store, const array *arrays, size_t count, stored *item,
                                 uint64_t *bytes, karst_error *error) {
    void *memory;
    TRY(karst_storage_add(store, total_size(arrays, count), item, &memory, error));
    for (size_t i = 0; i < count; i++) {
        if (arrays[i].items) {
            memcpy((char *)memory + total_size(arrays, i), arrays[i].items, arrays[i].size);
        }
    }
    *bytes += total_size(arrays, count);
    return KARST_OK;
}

static void list_quad_arrays(const karst_event *event, array arrays[QUAD_ARRAYS]) {
    const karst_quad_mesh *packed = &event->packed;
    const bool is_far = event->far.quad_count > 0;
    const size_t faces = is_far ? 0 : packed->face_count;
    arrays[0] = is_far ? (array){event->far.quads, event->far.quad_count * sizeof(karst_far_quad)}
                       : (array){packed->quads, packed->quad_count * sizeof(karst_quad)};
    arrays[1] = (array){packed->faces, faces * sizeof(karst_face)};
    arrays[2] = (array){packed->lamps, faces * sizeof(karst_face_lamps)};
}

static karst_result upload_quads(storage *store, const karst_event *event, chunk_mesh *mesh,
                                 karst_error *error) {
    if (event->far.quad_count > 0) {
        REQUIRE(event->packed.quad_count == 0, error,
                "an event cannot bring both packed and far quads");
        TRY(karst_far_extents(&event->far, &mesh->quads, error));
        mesh->quad_pass = PASS_FAR_BLOCKS;
        mesh->cell_size = (float)(1 << event->far.level);
    } else {
        REQUIRE(event->chunk.level == 0, error, "packed quads are of level 0, not %d",
                event->chunk.level);
        TRY(karst_packed_extents(&event->packed, &mesh->quads, error));
        mesh->quad_pass = event->packed.lamps ? PASS_LAMPLIT_BLOCKS : PASS_BLOCKS;
        mesh->face_count = event->packed.face_count;
    }
    array arrays[QUAD_ARRAYS];
    list_quad_arrays(event, arrays);
    return store_arrays(store, arrays, QUAD_ARRAYS, &mesh->blocks, &mesh->bytes, error);
}

static karst_result upload_ground(storage *store, const karst_smooth_triangles *smooth,
                                  chunk_mesh *mesh, karst_error *error) {
    TRY(karst_smooth_extents(smooth, &mesh->ground_bounds, error));
    mesh->ground_size = surface_size_of(smooth);
    const array arrays[] = {{smooth->vertices, surface_vertex_bytes(mesh->ground_size)},
                            {smooth->indices, surface_index_bytes(mesh->ground_size)}};
    return store_arrays(store, arrays, COUNT_OF(arrays), &mesh->ground, &mesh->bytes, error);
}

static karst_result upload(storage *store, const karst_event *event, chunk_mesh *mesh,
                           karst_error *error) {
    mesh->id = event->chunk;
    mesh->origin = event->origin;
    if (event->kind != KARST_EVENT_MESH) {
        return KARST_OK;
    }
    if (event->packed.quad_count > 0 || event->far.quad_count > 0) {
        TRY(upload_quads(store, event, mesh, error));
    }
    return event->smooth.index_count > 0 ? upload_ground(store, &event->smooth, mesh, error)
                                         : KARST_OK;
}

karst_result karst_chunk_mesh_upload(storage *store, const karst_event *event, chunk_mesh **mesh,
                                     karst_error *error) {
    chunk_mesh *made = memory_allocate_zeroed(storage_allocator(store), sizeof *made);
    const karst_result result = made ? upload(store, event, made, error) : out_of_memory(error);
    if (result != KARST_OK) {
        karst_chunk_mesh_retire(store, made);
        return result;
    }
    *mesh = made;
    return KARST_OK;
}

void karst_chunk_mesh_retire(storage *store, chunk_mesh *mesh) {
    if (mesh) {
        karst_storage_remove(store, &mesh->blocks);
        karst_storage_remove(store, &mesh->ground);
        memory_release(storage_allocator(store), mesh);
    }
}

uint64_t karst_upload_bytes(const karst_event *event) {
    const karst_ground_input *ground = &event->ground;
    const array samples[] = {{ground->samples, KARST_GROUND_VOLUME * sizeof(karst_ground)},
                             {ground->light.sun, KARST_LIGHT_VOLUME},
                             {ground->light.lamps, KARST_LIGHT_VOLUME * sizeof(karst_glow)}};
    array quads[QUAD_ARRAYS];
    list_quad_arrays(event, quads);
    return total_size(quads, QUAD_ARRAYS) + surface_bytes(surface_size_of(&event->smooth)) +
           (ground->samples ? total_size(samples, COUNT_OF(samples)) / 4 : 0);
}
