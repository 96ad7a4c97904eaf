// The triangles that the smooth mesher gives one cell, which is named by its lowest sample.
#ifndef KARST_PHYSICS_CELLS_H
#define KARST_PHYSICS_CELLS_H

#include "physics/space.h"

#include <string.h>

enum { CELL_TRIANGLE_LIMIT = 5, CASE_OPEN = 0, CASE_SOLID = 255 };

// Counter-clockwise from the open side.
typedef struct triangle {
    vec corners[3];
} triangle;

// Not of unit length. It is exact, since corners lie on a coarse binary grid.
static inline vec triangle_normal(const triangle *face) {
    return vec_cross(vec_sub(face->corners[1], face->corners[0]),
                     vec_sub(face->corners[2], face->corners[0]));
}

static inline karst_int3 corner_offset(uint32_t corner) {
    return (karst_int3){(int32_t)(corner & 1), (int32_t)(corner >> 1 & 1), (int32_t)(corner >> 2)};
}

// How far apart two samples lie in a chunk's ground.
static inline int32_t sample_step(karst_int3 offset) {
    return karst_ground_index(offset.x, offset.y, offset.z) - karst_ground_index(0, 0, 0);
}

// The cell's lowest sample. The chunk must have an array.
static inline const karst_ground *cell_samples(const chunk_view *view, karst_int3 cell) {
    return view->ground + karst_ground_index(local_of(cell.x), local_of(cell.y), local_of(cell.z));
}

static inline vec cell_corner(const space *around, karst_int3 cell) {
    return vec_add(space_corner(around, cell), vec_splat(0.5));
}

// Bit 8 of each of four 16-bit lanes says whether a sample of the cell's face at low Z is open.
static inline uint64_t open_corners(const karst_ground *samples, uint8_t last_solid) {
    const uint64_t each_lane = 0x0001000100010001;
    uint32_t below, above;
    memcpy(&below, samples, sizeof below);
    memcpy(&above, samples + sample_step((karst_int3){0, 1, 0}), sizeof above);
    const uint64_t densities = (below | (uint64_t)above << 32) & 255 * each_lane;
    return (densities + (255U - last_solid) * each_lane) & 256 * each_lane;
}

// A bit for each solid corner.
static inline uint32_t case_of_samples(const karst_ground *samples, uint8_t last_solid) {
    const karst_ground *behind = samples + sample_step((karst_int3){0, 0, 1});
    const uint64_t open =
        open_corners(samples, last_solid) >> 8 | open_corners(behind, last_solid) >> 4;
    // The product has the bits of lane n at 48 + n and 52 + n, and no two of its terms collide.
    return (uint32_t)(~(open * 0x0001000200040008 >> 48) & 255);
}

// The last cells on each axis reach into the border of a chunk's ground, which has no bits.
static inline bool cell_has_bits(const chunk_view *view, karst_int3 cell) {
    const int32_t last = max_i32(max_i32(local_of(cell.x), local_of(cell.y)), local_of(cell.z));
    return view->solid && last < KARST_CHUNK_SIZE - 1;
}

// Bits are far likelier to be in the cache than samples, so they are asked first.
static inline uint32_t case_of_cell(const chunk_view *view, karst_int3 cell, uint8_t last_solid) {
    if (cell_has_bits(view, cell)) {
        const int32_t y = local_of(cell.y), z = local_of(cell.z);
        const uint64_t *below = &view->solid->rows[y][z], *above = &view->solid->rows[y + 1][z];
        if (!((below[0] | below[1] | above[0] | above[1]) >> local_of(cell.x) & 3)) {
            return CASE_OPEN;
        }
    }
    return case_of_samples(cell_samples(view, cell), last_solid);
}

static inline bool case_has_surface(uint32_t solids) {
    return solids != CASE_OPEN && solids != CASE_SOLID;
}

// Gives their number. `corner` is where the cell's lowest sample stands.
uint32_t karst_cell_triangles(const karst_ground *samples, uint32_t solids, uint8_t last_solid,
                              vec corner, triangle triangles[CELL_TRIANGLE_LIMIT]);

// Whether a point lies under the surface of known ground. If so, `inside` says where.
bool karst_is_in_ground(space *around, vec point, touch *inside);

// Which way round a line passes each edge of a triangle, scaled by the edge's length. All three are
// negative if it goes through from the front, and positive from the back.
static inline vec edge_turns(const triangle *face, vec from, vec direction) {
    const vec a = vec_sub(face->corners[0], from);
    const vec b = vec_sub(face->corners[1], from);
    const vec c = vec_sub(face->corners[2], from);
    return (vec){vec_dot(direction, vec_cross(a, b)), vec_dot(direction, vec_cross(b, c)),
                 vec_dot(direction, vec_cross(c, a))};
}

#endif
