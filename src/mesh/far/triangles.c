// Far quads as plain triangles, in voxels.
#include "base/coordinates.h"
#include "base/memory.h"
#include "mesh/far/mesher.h"
#include "mesh/sides.h"

enum {
    // Two walls on each of four sides, a top and a bottom.
    QUAD_LIMIT = 10 * KARST_CHUNK_VOLUME,
    // Past it, a texture repeats less often than once a voxel, so that 16 bits hold its place.
    UV_LEVEL_LIMIT = 8,
};

static void write_quad(karst_far_quad quad, int side, int32_t level, const karst_block_table *table,
                       karst_block_vertex *vertices) {
    const side_frame *frame = &side_frames[side];
    const karst_block_type *type = &table->types[karst_far_quad_block(quad)];
    const karst_int3 corner = karst_far_quad_corner(quad);
    const float cell = (float)(1 << level), notch = cell / KARST_CELL_NOTCHES;
    const float origin[3] = {(float)corner.x * cell, (float)corner.y * notch,
                             (float)corner.z * cell};
    const float width = (float)karst_far_quad_width(quad) * cell;
    const float height = (float)karst_far_quad_height(quad) * (frame->v == Y ? notch : cell);
    const float repeats = (float)(1 << min_i32(level, UV_LEVEL_LIMIT)) / cell;
    const uint16_t far_uv[2] = {(uint16_t)(width * repeats),
                                (uint16_t)max_i32(1, (int32_t)(height * repeats))};

    karst_block_vertex vertex = {.colour = type->colours[side],
                                 .block = karst_far_quad_block(quad),
                                 .side = (uint8_t)side,
                                 .sun = (uint8_t)karst_far_quad_sun(quad),
                                 .glows = type->glow != 0};
    memcpy(vertex.normal, &frame->normal, sizeof vertex.normal);
    for (uint32_t i = 0; i < 4; i++) {
        memcpy(vertex.position, origin, sizeof origin);
        vertex.position[frame->u] += i & 1 ? width : 0;
        vertex.position[frame->v] += i & 2 ? height : 0;
        vertex.uv[0] = (i ^ frame->mirror) & 1 ? far_uv[0] : 0;
        vertex.uv[1] = (i ^ frame->mirror) & 2 ? far_uv[1] : 0;
        // The four add up to the quad's quarters, and the lower corners get the odd ones.
        vertex.occlusion =
            (uint8_t)min_i32((int32_t)(karst_far_quad_occlusion(quad) + 3 - i) / 4, 3);
        vertices[i] = vertex;
    }
}

karst_result karst_far_triangles(karst_far_mesher *mesher, const karst_far_mesh *mesh,
                                 const karst_block_table *table, karst_block_triangles *triangles,
                                 karst_error *error) {
    REQUIRE(triangles, error, "the place for the triangles is NULL");
    *triangles = (karst_block_triangles){0};
    REQUIRE(mesher && mesh, error, "the mesher or the mesh is NULL");
    REQUIRE(mesh->level >= 0 && mesh->level <= KARST_LEVEL_LIMIT, error,
            "the mesh's level must be 0 to %d, not %d", KARST_LEVEL_LIMIT, mesh->level);
    TRY(check_sorted_quads(mesh->quads, mesh->quad_count, mesh->side_starts, mesh->clear,
                           QUAD_LIMIT, error));
    const uint32_t count = mesh->quad_count;
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->vertices, 4 * count) ||
        !MEMORY_RESERVE(&mesher->allocator, mesher->indices, 6 * count)) {
        return out_of_memory(error);
    }
    static const uint32_t orders[2][6] = {{0, 1, 3, 0, 3, 2}, {0, 3, 1, 0, 2, 3}};
    table = table ? table : karst_default_blocks();
    uint32_t made = 0;
    for (int32_t group = 0; group < KARST_PASS_COUNT * KARST_SIDE_COUNT; group++) {
        const int side = group % KARST_SIDE_COUNT;
        const karst_range range = karst_far_range(mesh, side, group / KARST_SIDE_COUNT);
        for (uint32_t i = range.first; i < range.first + range.count; i++, made++) {
            write_quad(mesh->quads[i], side, mesh->level, table, mesher->vertices + 4 * made);
            for (uint32_t k = 0; k < 6; k++) {
                mesher->indices[6 * made + k] = 4 * made + orders[side_frames[side].clockwise][k];
            }
        }
    }
    *triangles = (karst_block_triangles){mesher->vertices, mesher->indices, 4 * count, 6 * count,
                                         clear_indices(mesh->clear)};
    return KARST_OK;
}
