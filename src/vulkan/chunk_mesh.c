#include "vulkan/chunk_mesh.h"

#include "base/coordinates.h"

enum {
    FACE_LIMIT = KARST_CHUNK_VOLUME * KARST_SIDE_COUNT,
    // More than any chunk's ground gives, and few enough for one draw on every device.
    GROUND_VERTEX_LIMIT = 1 << 20,
    GROUND_INDEX_LIMIT = 1 << 24,
};

// False if a quad would send the shader outside the mesh's faces.
static bool measure_side(const karst_quad_mesh *packed, int side, mesh_bounds *bounds) {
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

static karst_result upload_blocks(storage *store, const karst_quad_mesh *packed, chunk_mesh *mesh,
                                  karst_error *error) {
    TRY(measure(packed, mesh, error));
    void *memory;
    TRY(karst_storage_add(store, packed_bytes(packed->quad_count, packed->face_count),
                          &mesh->blocks, &memory, error));
    karst_quad *quads = memory;
    memcpy(quads, packed->quads, packed->quad_count * sizeof *quads);
    memcpy(quads + packed->quad_count, packed->faces, packed->face_count * sizeof(karst_face));
    return KARST_OK;
}

static karst_result check_ground(const karst_smooth_triangles *smooth, karst_error *error) {
    REQUIRE(smooth->vertices && smooth->indices, error, "the smooth mesh's arrays are NULL");
    REQUIRE(smooth->vertex_count <= GROUND_VERTEX_LIMIT &&
                smooth->index_count <= GROUND_INDEX_LIMIT,
            error, "the smooth mesh is larger than a chunk's can be");
    REQUIRE(smooth->index_count % 3 == 0, error, "the smooth mesh ends within a triangle");
    uint32_t highest = 0;
    for (uint32_t i = 0; i < smooth->index_count; i++) {
        highest = smooth->indices[i] > highest ? smooth->indices[i] : highest;
    }
    REQUIRE(highest < smooth->vertex_count, error, "an index is past the end of the vertices");
    return KARST_OK;
}

static karst_result upload_ground(storage *store, const karst_smooth_triangles *smooth,
                                  chunk_mesh *mesh, karst_error *error) {
    TRY(check_ground(smooth, error));
    const surface_size size = surface_size_of(smooth);
    void *memory;
    TRY(karst_storage_add(store, surface_bytes(size), &mesh->ground, &memory, error));
    memcpy(memory, smooth->vertices, surface_vertex_bytes(size));
    memcpy((char *)memory + surface_vertex_bytes(size), smooth->indices, surface_index_bytes(size));
    mesh->ground_size = size;
    return KARST_OK;
}

static karst_result upload(storage *store, const karst_event *event, chunk_mesh *mesh,
                           karst_error *error) {
    if (event->packed.quad_count > 0) {
        TRY(upload_blocks(store, &event->packed, mesh, error));
    }
    return event->smooth.index_count > 0 ? upload_ground(store, &event->smooth, mesh, error)
                                         : KARST_OK;
}

karst_result karst_chunk_mesh_upload(storage *store, const karst_event *event, chunk_mesh **mesh,
                                     karst_error *error) {
    chunk_mesh *made = memory_allocate_zeroed(&store->resident.device->allocator, sizeof *made);
    const karst_result result = made ? upload(store, event, made, error) : out_of_memory(error);
    if (result != KARST_OK) {
        karst_chunk_mesh_retire(store, made);
        return result;
    }
    made->id = event->chunk;
    *mesh = made;
    return KARST_OK;
}

void karst_chunk_mesh_retire(storage *store, chunk_mesh *mesh) {
    if (mesh) {
        karst_storage_remove(store, &mesh->blocks, mesh->last_frame);
        karst_storage_remove(store, &mesh->ground, mesh->last_frame);
        memory_release(&store->resident.device->allocator, mesh);
    }
}
