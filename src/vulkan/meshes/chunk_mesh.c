#include "vulkan/meshes/chunk_mesh.h"

#include "vulkan/meshes/face_order.h"

typedef struct array {
    const void *items;
    size_t size; // In bytes.
} array;

enum { QUADS, LONE_FACES, FACES, LAMPS, QUAD_ARRAYS };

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
    const bool is_far = event->far_blocks.quad_count > 0;
    const size_t faces = is_far ? 0 : packed->face_count;
    arrays[QUADS] = is_far ? (array){event->far_blocks.quads,
                                     event->far_blocks.quad_count * sizeof(karst_far_quad)}
                           : (array){packed->quads, packed->quad_count * sizeof(karst_quad)};
    arrays[LONE_FACES] = (array){0};
    arrays[FACES] = (array){packed->faces, faces * sizeof(karst_face)};
    arrays[LAMPS] = (array){packed->lamps, faces * sizeof(karst_face_lamps)};
}

// A level sea, which is most of what is translucent, is one plane.
static bool is_one_plane(const group_extents *group) {
    const float *low = group->whole.low, *high = group->whole.high;
    return __builtin_popcount(group->used_sides) < 2 &&
           (low[0] == high[0] || low[1] == high[1] || low[2] == high[2]);
}

static karst_result list_lone_faces(const storage *store, const karst_quad_mesh *packed,
                                    chunk_mesh *mesh, karst_error *error) {
    if (is_one_plane(&mesh->quads.groups[GROUP_TRANSLUCENT])) {
        return KARST_OK;
    }
    mesh->lone_count = (uint32_t)karst_lone_faces_list(packed, NULL);
    mesh->lone_faces =
        memory_allocate(storage_allocator(store), mesh->lone_count * sizeof(karst_quad));
    if (!mesh->lone_faces) {
        return out_of_memory(error);
    }
    karst_lone_faces_list(packed, mesh->lone_faces);
    return KARST_OK;
}

static karst_result upload_quads(storage *store, const karst_event *event, const bool *is_water,
                                 chunk_mesh *mesh, karst_error *error) {
    if (event->far_blocks.quad_count > 0) {
        REQUIRE(event->packed.quad_count == 0, error,
                "an event cannot bring both packed and far quads");
        TRY(karst_far_extents(&event->far_blocks, &mesh->quads, error));
        mesh->is_far = true;
        mesh->water = karst_far_water(&event->far_blocks);
        mesh->cell_size = (float)(1 << event->far_blocks.level);
    } else {
        REQUIRE(event->chunk.level == 0, error, "packed quads are of level 0, not %d",
                event->chunk.level);
        TRY(karst_packed_extents(&event->packed, &mesh->quads, error));
        TRY(list_lone_faces(store, &event->packed, mesh, error));
        mesh->water = karst_packed_water(&event->packed, is_water);
        mesh->has_lamps = event->packed.lamps != NULL;
        mesh->face_count = event->packed.face_count;
    }
    array arrays[QUAD_ARRAYS];
    list_quad_arrays(event, arrays);
    arrays[LONE_FACES] = (array){mesh->lone_faces, mesh->lone_count * sizeof(karst_quad)};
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

static karst_result upload(storage *store, const karst_event *event, const bool *is_water,
                           chunk_mesh *mesh, karst_error *error) {
    mesh->id = event->chunk;
    mesh->origin = event->origin;
    if (event->kind != KARST_EVENT_MESH) {
        return KARST_OK;
    }
    if (event->packed.quad_count > 0 || event->far_blocks.quad_count > 0) {
        TRY(upload_quads(store, event, is_water, mesh, error));
    }
    return event->smooth.index_count > 0 ? upload_ground(store, &event->smooth, mesh, error)
                                         : KARST_OK;
}

karst_result karst_chunk_mesh_upload(storage *store, const karst_event *event, const bool *is_water,
                                     chunk_mesh **mesh, karst_error *error) {
    chunk_mesh *made = memory_allocate_zeroed(storage_allocator(store), sizeof *made);
    const karst_result result =
        made ? upload(store, event, is_water, made, error) : out_of_memory(error);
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
        memory_release(storage_allocator(store), mesh->lone_faces);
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
