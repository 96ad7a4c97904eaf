#include "vulkan/chunk_meshes.h"

#include "base/coordinates.h"

enum { FACE_LIMIT = KARST_CHUNK_VOLUME * KARST_SIDE_COUNT };

static uint64_t mesh_bytes(const chunk_mesh *mesh) {
    return packed_bytes(chunk_quad_count(mesh), mesh->face_count);
}

// False if a quad would send the shader outside the mesh's faces.
static bool measure_side(const karst_quad_mesh *packed, int side, side_bounds *bounds) {
    const int axis = side / 2;
    int32_t low[3] = {UINT8_MAX, UINT8_MAX, UINT8_MAX};
    int32_t high[3] = {0};
    bool fits = true;
    for (uint32_t i = packed->side_starts[side]; i < packed->side_starts[side + 1]; i++) {
        const karst_quad quad = packed->quads[i];
        const karst_int3 block = karst_quad_block(quad);
        const int32_t width = (int32_t)karst_quad_width(quad);
        const int32_t height = (int32_t)karst_quad_height(quad);
        const int32_t start[3] = {block.x, block.y, block.z};
        const int32_t size[3] = {axis == 0 ? 0 : width, axis == 1 ? 0 : height,
                                 axis == 0   ? width
                                 : axis == 1 ? height
                                             : 0};
        for (int k = 0; k < 3; k++) {
            low[k] = min_i32(low[k], start[k]);
            high[k] = max_i32(high[k], start[k] + size[k]);
        }
        fits &= (int64_t)quad.face + width * height <= packed->face_count;
    }
    for (int k = 0; k < 3; k++) {
        const int32_t outward = k == axis ? side % 2 : 0;
        bounds->low[k] = (uint8_t)(low[k] + outward);
        bounds->high[k] = (uint8_t)(high[k] + outward);
    }
    return fits;
}

static karst_result measure(const karst_quad_mesh *packed, chunk_mesh *mesh, karst_error *error) {
    REQUIRE(packed->quads && packed->faces, error, "the mesh is not a packed one");
    REQUIRE(packed->quad_count <= FACE_LIMIT && packed->face_count <= FACE_LIMIT, error,
            "the mesh has more quads or faces than a chunk can");
    const uint32_t *starts = packed->side_starts;
    REQUIRE(starts[0] == 0 && starts[KARST_SIDE_COUNT] == packed->quad_count, error,
            "the mesh's sides do not add up to its quads");
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        REQUIRE(starts[side] <= starts[side + 1] && starts[side + 1] <= packed->quad_count, error,
                "the mesh's sides are out of order");
        REQUIRE(measure_side(packed, side, &mesh->bounds[side]), error,
                "a quad has faces past the end of its mesh");
    }
    memcpy(mesh->side_starts, starts, sizeof mesh->side_starts);
    mesh->face_count = packed->face_count;
    return KARST_OK;
}

static karst_result upload(storage *store, const karst_quad_mesh *packed, chunk_mesh *mesh,
                           karst_error *error) {
    TRY(measure(packed, mesh, error));
    void *memory;
    TRY(karst_storage_add(store, mesh_bytes(mesh), &mesh->data, &memory, error));
    karst_quad *quads = memory;
    memcpy(quads, packed->quads, packed->quad_count * sizeof *quads);
    memcpy(quads + packed->quad_count, packed->faces, packed->face_count * sizeof(karst_face));
    return KARST_OK;
}

static bool precedes(karst_chunk_id a, karst_chunk_id b) {
    return a.level != b.level ? a.level < b.level
           : a.x != b.x       ? a.x < b.x
           : a.z != b.z       ? a.z < b.z
                              : a.y < b.y;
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

static void remove_at(chunk_meshes *meshes, storage *store, uint32_t place) {
    chunk_mesh *mesh = meshes->sorted[place];
    meshes->count--;
    meshes->quad_count -= chunk_quad_count(mesh);
    meshes->bytes -= mesh_bytes(mesh);
    memmove(&meshes->sorted[place], &meshes->sorted[place + 1],
            (meshes->count - place) * sizeof mesh);
    karst_storage_remove(store, &mesh->data, mesh->last_frame);
    memory_release(&store->resident.device->allocator, mesh);
}

static void insert_at(chunk_meshes *meshes, uint32_t place, chunk_mesh *mesh) {
    memmove(&meshes->sorted[place + 1], &meshes->sorted[place],
            (meshes->count - place) * sizeof mesh);
    meshes->sorted[place] = mesh;
    meshes->count++;
    meshes->quad_count += chunk_quad_count(mesh);
    meshes->bytes += mesh_bytes(mesh);
}

karst_result karst_chunk_meshes_set(chunk_meshes *meshes, storage *store, karst_chunk_id id,
                                    const karst_quad_mesh *packed, karst_error *error) {
    const karst_allocator *allocator = &store->resident.device->allocator;
    chunk_mesh *mesh = NULL;
    if (packed && packed->quad_count > 0) {
        if (!MEMORY_RESERVE(allocator, meshes->sorted, meshes->count + 1)) {
            return out_of_memory(error);
        }
        mesh = memory_allocate_zeroed(allocator, sizeof *mesh);
        const karst_result result =
            mesh ? upload(store, packed, mesh, error) : out_of_memory(error);
        if (result != KARST_OK) {
            memory_release(allocator, mesh);
            return result;
        }
        mesh->id = id;
    }
    const uint32_t place = place_of(meshes, id);
    if (place < meshes->count && !precedes(id, meshes->sorted[place]->id)) {
        remove_at(meshes, store, place);
    }
    if (mesh) {
        insert_at(meshes, place, mesh);
    }
    return KARST_OK;
}

void karst_chunk_meshes_destroy(const karst_allocator *allocator, chunk_meshes *meshes) {
    for (uint32_t i = 0; i < meshes->count; i++) {
        memory_release(allocator, meshes->sorted[i]);
    }
    memory_release(allocator, meshes->sorted);
}
