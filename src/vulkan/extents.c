#include "vulkan/extents.h"

#include "base/coordinates.h"
#include "base/result.h"

#include <math.h>
#include <string.h>

enum {
    FACE_LIMIT = KARST_CHUNK_VOLUME * KARST_SIDE_COUNT,
    // More than any chunk's ground gives, and few enough for one draw on every device.
    GROUND_VERTEX_LIMIT = 1 << 20,
    GROUND_INDEX_LIMIT = 1 << 24,
};

static const mesh_bounds NO_BOUNDS = {{INFINITY, INFINITY, INFINITY},
                                      {-INFINITY, -INFINITY, -INFINITY}};
static const karst_box NO_BOX = {{INT16_MAX, INT16_MAX, INT16_MAX}, {0, 0, 0}};

static void enclose(mesh_bounds *bounds, const float low[3], const float high[3]) {
    for (int k = 0; k < 3; k++) {
        bounds->low[k] = low[k] < bounds->low[k] ? low[k] : bounds->low[k];
        bounds->high[k] = high[k] > bounds->high[k] ? high[k] : bounds->high[k];
    }
}

static inline void enclose_quad(karst_box *box, int axis, karst_int3 corner, uint32_t width,
                                uint32_t height) {
    const int32_t u = (int32_t)width, v = (int32_t)height;
    const karst_int3 size = axis == 0   ? (karst_int3){0, v, u}
                            : axis == 1 ? (karst_int3){u, 0, v}
                                        : (karst_int3){u, v, 0};
    *box =
        (karst_box){{min_i32(box->min.x, corner.x), min_i32(box->min.y, corner.y),
                     min_i32(box->min.z, corner.z)},
                    {max_i32(box->max.x, corner.x + size.x), max_i32(box->max.y, corner.y + size.y),
                     max_i32(box->max.z, corner.z + size.z)}};
}

// `across` and `up` are the sizes of the box's units, in voxels.
static mesh_bounds bounds_of(karst_box box, float across, float up) {
    return (mesh_bounds){
        {(float)box.min.x * across, (float)box.min.y * up, (float)box.min.z * across},
        {(float)box.max.x * across, (float)box.max.y * up, (float)box.max.z * across}};
}

static karst_result start_sides(const uint32_t starts[KARST_SIDE_COUNT + 1], uint32_t quad_count,
                                quad_extents *extents, karst_error *error) {
    REQUIRE(quad_count <= FACE_LIMIT, error, "the mesh has more quads than a chunk can");
    REQUIRE(starts[0] == 0 && starts[KARST_SIDE_COUNT] == quad_count, error,
            "the mesh's sides do not add up to its quads");
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        REQUIRE(starts[side] <= starts[side + 1], error, "the mesh's sides are out of order");
    }
    memcpy(extents->side_starts, starts, sizeof extents->side_starts);
    extents->whole = NO_BOUNDS;
    return KARST_OK;
}

static void set_side(quad_extents *extents, int side, mesh_bounds bounds) {
    extents->sides[side] = bounds;
    if (extents->side_starts[side] < extents->side_starts[side + 1]) {
        enclose(&extents->whole, bounds.low, bounds.high);
    }
}

karst_result karst_packed_extents(const karst_quad_mesh *packed, quad_extents *extents,
                                  karst_error *error) {
    REQUIRE(packed->quads && packed->faces, error, "the mesh is not a packed one");
    REQUIRE(packed->face_count <= FACE_LIMIT, error, "the mesh has more faces than a chunk can");
    TRY(start_sides(packed->side_starts, packed->quad_count, extents, error));
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        karst_box box = NO_BOX;
        bool fits = true;
        for (uint32_t i = packed->side_starts[side]; i < packed->side_starts[side + 1]; i++) {
            const karst_quad quad = packed->quads[i];
            const uint32_t width = karst_quad_width(quad), height = karst_quad_height(quad);
            enclose_quad(&box, side / 2, karst_quad_block(quad), width, height);
            fits &= quad.face + (uint64_t)width * height <= packed->face_count;
        }
        REQUIRE(fits, error, "a quad has faces past the end of its mesh");
        mesh_bounds bounds = bounds_of(box, 1, 1);
        bounds.low[side / 2] += (float)(side % 2);
        bounds.high[side / 2] += (float)(side % 2);
        set_side(extents, side, bounds);
    }
    return KARST_OK;
}

karst_result karst_far_extents(const karst_far_mesh *far_mesh, quad_extents *extents,
                               karst_error *error) {
    REQUIRE(far_mesh->quads, error, "the far mesh's quads are NULL");
    REQUIRE(far_mesh->level >= 0 && far_mesh->level <= KARST_LEVEL_LIMIT, error,
            "a far mesh's level runs from 0 to %d, not %d", KARST_LEVEL_LIMIT, far_mesh->level);
    TRY(start_sides(far_mesh->side_starts, far_mesh->quad_count, extents, error));
    const float cell = (float)(1 << far_mesh->level);
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        karst_box box = NO_BOX;
        for (uint32_t i = far_mesh->side_starts[side]; i < far_mesh->side_starts[side + 1]; i++) {
            const karst_far_quad quad = far_mesh->quads[i];
            enclose_quad(&box, side / 2, karst_far_quad_corner(quad), karst_far_quad_width(quad),
                         karst_far_quad_height(quad));
        }
        set_side(extents, side, bounds_of(box, cell, cell / KARST_CELL_NOTCHES));
    }
    return KARST_OK;
}

karst_result karst_smooth_extents(const karst_smooth_triangles *smooth, mesh_bounds *bounds,
                                  karst_error *error) {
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
    mesh_bounds found = NO_BOUNDS;
    for (uint32_t i = 0; i < smooth->vertex_count; i++) {
        enclose(&found, smooth->vertices[i].position, smooth->vertices[i].position);
    }
    *bounds = found;
    return KARST_OK;
}
