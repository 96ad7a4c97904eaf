// Far quads as plain triangles, in voxels.
#include "base/coordinates.h"
#include "base/memory.h"
#include "base/simd/vector.h"
#include "mesh/far/mesher.h"
#include "mesh/sides.h"
#include "mesh/sorted_quads.h"

enum {
    // Two walls on each of four sides, a top and a bottom.
    QUAD_LIMIT = 10 * KARST_CHUNK_VOLUME,
    // Past it, a texture repeats less often than once a voxel, so that 16 bits hold its place.
    UV_LEVEL_LIMIT = 8,
};

// Each field goes straight to its place: copying a vertex that was just put together from small
// stores would wait for them all.
ALWAYS_INLINE void write_vertices(karst_far_quad quad, int side, int32_t level,
                                  const karst_block_table *table, karst_block_vertex *vertices) {
    const side_frame frame = side_frames[side];
    const karst_block_type *type = &table->types[karst_far_quad_block(quad)];
    const karst_int3 corner = karst_far_quad_corner(quad);
    const float cell = (float)(1 << level), notch = cell / KARST_CELL_NOTCHES;
    const float origin[3] = {(float)corner.x * cell, (float)corner.y * notch,
                             (float)corner.z * cell};
    const uint32_t width = karst_far_quad_width(quad), height = karst_far_quad_height(quad);
    const float extent[2] = {(float)width * cell, (float)height * (is_wall(side) ? notch : cell)};
    const int32_t uv_level = min_i32(level, UV_LEVEL_LIMIT);
    const uint32_t down = (height << uv_level) / (is_wall(side) ? KARST_CELL_NOTCHES : 1);
    const uint16_t far_uv[2] = {(uint16_t)(width << uv_level), (uint16_t)(down ? down : 1)};
    const karst_rgba colour = type->colours[side];
    const bool glows = type->glow;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 4; i++) {
        karst_block_vertex *vertex = &vertices[i];
        vertex->position[side / 2] = origin[side / 2];
        vertex->position[frame.u] = i & 1 ? origin[frame.u] + extent[0] : origin[frame.u];
        vertex->position[frame.v] = i & 2 ? origin[frame.v] + extent[1] : origin[frame.v];
        memcpy(vertex->normal, &frame.normal, sizeof vertex->normal);
        vertex->uv[0] = (i ^ frame.mirror) & 1 ? far_uv[0] : 0;
        vertex->uv[1] = (i ^ frame.mirror) & 2 ? far_uv[1] : 0;
        vertex->colour = colour;
        vertex->block = karst_far_quad_block(quad);
        vertex->side = (uint8_t)side;
        // The four add up to the quad's quarters, and the lower corners get the odd ones.
        vertex->occlusion =
            (uint8_t)min_i32((int32_t)((karst_far_quad_occlusion(quad) + 3 - i) / 4), 3);
        vertex->sun = (uint8_t)karst_far_quad_sun(quad);
        memset(vertex->lamps, 0, sizeof vertex->lamps);
        vertex->glows = glows;
    }
}

static void write_quads(const karst_far_mesh *mesh, const karst_block_table *table,
                        karst_block_vertex *restrict vertices, uint32_t *restrict indices) {
    static const uint32_t orders[2][6] = {{0, 1, 3, 0, 3, 2}, {0, 3, 1, 0, 2, 3}};
    uint32_t first = 0;
    for (int32_t pass = 0; pass < KARST_PASS_COUNT; pass++) {
#pragma GCC unroll 6
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            const karst_range range = karst_far_range(mesh, side, pass);
            for (uint32_t i = range.first; i < range.first + range.count; i++, first += 4) {
                write_vertices(mesh->quads[i], side, mesh->level, table, vertices + first);
                for (size_t k = 0; k < 6; k++) {
                    *indices++ = first + orders[side_frames[side].clockwise][k];
                }
            }
        }
    }
}

karst_result karst_mesh_far_triangles(karst_far_mesher *mesher, const karst_far_mesh *mesh,
                                      const karst_block_table *table,
                                      karst_block_triangles *triangles, karst_error *error) {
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
    write_quads(mesh, table ? table : karst_default_blocks(), mesher->vertices, mesher->indices);
    *triangles = (karst_block_triangles){mesher->vertices, mesher->indices, 4 * count, 6 * count,
                                         clear_indices(mesh->clear)};
    return KARST_OK;
}
