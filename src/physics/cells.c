#include "physics/cells.h"

#include "mesh/smooth/cases.h"
#include "mesh/smooth/vertex_math.h"

enum { CASE_SIZE = 16, EDGES = 12 };

static const uint8_t case_edges[256 * CASE_SIZE] = SMOOTH_CASE_EDGES;
static const uint8_t edge_corners[EDGES] = SMOOTH_EDGE_CORNERS;

// Places a vertex on each of the four edges along an axis. Those not crossed go unused.
ALWAYS_INLINE void cross_edges(const float densities[8], float level, uint32_t axis, vec corner,
                               vec vertices[EDGES]) {
    real low, high;
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < 4; lane++) {
        low[lane] = densities[edge_corners[4 * axis + lane]];
        high[lane] = densities[edge_corners[4 * axis + lane] | 1U << axis];
    }
    const real fractions =
        exact_fraction(level - low, high - low + REAL_IF(high == low, low * 0 + 1));
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < 4; lane++) {
        vec *vertex = &vertices[4 * axis + lane];
        const karst_int3 offset = corner_offset(edge_corners[4 * axis + lane]);
        vertex->x = corner.x + (axis == 0 ? (double)fractions[lane] : offset.x);
        vertex->y = corner.y + (axis == 1 ? (double)fractions[lane] : offset.y);
        vertex->z = corner.z + (axis == 2 ? (double)fractions[lane] : offset.z);
    }
}

uint32_t karst_cell_triangles(const karst_ground *samples, uint32_t solids, uint8_t last_solid,
                              vec corner, triangle triangles[CELL_TRIANGLE_LIMIT]) {
    float densities[8];
#pragma GCC unroll 8
    for (uint32_t i = 0; i < 8; i++) {
        densities[i] = karst_ground_density(samples[sample_step(corner_offset(i))]);
    }
    vec vertices[EDGES];
    EACH_AXIS(axis) {
        cross_edges(densities, (float)last_solid + 0.5F, (uint32_t)axis, corner, vertices);
    }
    const uint8_t *edges = &case_edges[solids * CASE_SIZE];
    const uint32_t count = edges[CASE_SIZE - 1] / 3U;
    for (uint32_t i = 0; i < count; i++, edges += 3) {
        triangles[i] = (triangle){{vertices[edges[0]], vertices[edges[1]], vertices[edges[2]]}};
    }
    return count;
}

static bool segment_crosses(const triangle *face, vec from, vec to) {
    const vec normal = triangle_normal(face);
    const bool from_front = vec_dot(normal, vec_sub(from, face->corners[0])) > 0;
    const bool to_front = vec_dot(normal, vec_sub(to, face->corners[0])) > 0;
    const vec turns = edge_turns(face, from, vec_sub(to, from));
    return from_front != to_front && (turns.x > 0) == (turns.y > 0) &&
           (turns.y > 0) == (turns.z > 0);
}

// A point is on the same side as its cell's lowest sample if an even number of triangles part them.
static bool is_solid_in_cell(const space *around, const chunk_view *view, karst_int3 cell,
                             vec point) {
    const uint32_t solids = case_of_cell(view, cell, around->last_solid);
    bool is_solid = solids & 1;
    if (case_has_surface(solids)) {
        const vec corner = cell_corner(around, cell);
        triangle triangles[CELL_TRIANGLE_LIMIT];
        const uint32_t count = karst_cell_triangles(cell_samples(view, cell), solids,
                                                    around->last_solid, corner, triangles);
        for (uint32_t i = 0; i < count; i++) {
            is_solid ^= segment_crosses(&triangles[i], point, corner);
        }
    }
    return is_solid;
}

bool karst_is_in_ground(space *around, vec point, touch *inside) {
    if (around->filter & KARST_FILTER_NO_GROUND) {
        return false;
    }
    // Takes a round position off the cell's faces, and off every line through two round positions.
    point = vec_add(point, (vec){1.4142e-9, 1.7321e-9, 2.2361e-9});
    const karst_int3 cell = space_voxel(around, vec_sub(point, vec_splat(0.5)));
    const chunk_view *view = space_chunk(around, cell);
    if (!view) {
        return false;
    }
    const bool is_solid = view->ground
                              ? is_solid_in_cell(around, view, cell, point)
                              : karst_ground_density(view->uniform_ground) <= around->last_solid;
    if (is_solid) {
        *inside = (touch){KARST_LAYER_GROUND, cell, point, .normal = {0, 0, 0}};
    }
    return is_solid;
}
