#include "twins/far_mesh.h"

#include <math.h>

enum { NOTCHES = KARST_CELL_NOTCHES };

static const karst_int3 normals[KARST_SIDE_COUNT] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                                     {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};

static karst_block block_of(const karst_far_cells *cells, karst_int3 cell) {
    return cells->blocks[karst_far_index(cell.x, cell.y, cell.z)];
}

int32_t twin_far_notches(const karst_far_cells *cells, karst_int3 cell) {
    const int32_t top = cells->tops ? cells->tops[karst_far_index(cell.x, cell.y, cell.z)] : 0;
    return block_of(cells, cell) == KARST_AIR ? 0 : top > 0 && top < NOTCHES ? top : NOTCHES;
}

// `height` is in notches, from the chunk's floor.
static bool is_filled(const karst_far_cells *cells, int32_t x, int32_t height, int32_t z) {
    const int32_t y = (height + NOTCHES) / NOTCHES - 1;
    return height - y * NOTCHES < twin_far_notches(cells, (karst_int3){x, y, z});
}

// How many cells of a column lie over one of the chunk's heights.
static double depth_under_sky(const karst_far_cells *cells, int32_t x, int32_t y, int32_t z) {
    return fmax(0, cells->sky[karst_far_index(x, -1, z)] - (cells->chunk_y + y + 1.0));
}

static uint32_t sun_of(const karst_far_cells *cells, int32_t level, int side, karst_int3 cell) {
    if (side != KARST_SIDE_NEG_Y &&
        depth_under_sky(cells, cell.x + normals[side].x, cell.y, cell.z + normals[side].z) == 0) {
        return KARST_FULL_SUN;
    }
    double depth = INFINITY;
    for (int32_t i = 0; i < 9; i++) {
        depth = fmin(depth, depth_under_sky(cells, cell.x + i % 3 - 1, cell.y, cell.z + i / 3 - 1));
    }
    return (uint32_t)fmax(0, KARST_FULL_SUN - floor((depth + 0.5) * (1 << level)));
}

static uint32_t occlusion_of(const karst_far_cells *cells, karst_int3 cell, int32_t surface) {
    int32_t rises = 0;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const int32_t x = cell.x + normals[side].x, z = cell.z + normals[side].z;
        int32_t height = cell.y * NOTCHES;
        while (normals[side].y == 0 && height < surface + NOTCHES &&
               is_filled(cells, x, height, z)) {
            rises += height++ >= surface;
        }
    }
    return (uint32_t)round(3.0 * rises / NOTCHES);
}

twin_far_face twin_far_face_at(const karst_far_cells *cells, int32_t level, int side,
                               karst_int3 cell, int32_t notch) {
    const karst_int3 normal = normals[side], above = {cell.x, cell.y + 1, cell.z};
    const int32_t height = cell.y * NOTCHES + notch;
    if (!is_filled(cells, cell.x, height, cell.z) ||
        is_filled(cells, cell.x + normal.x, height + normal.y, cell.z + normal.z)) {
        return (twin_far_face){KARST_AIR, 0, 0};
    }
    const bool is_covered = normal.y == 0 && twin_far_notches(cells, cell) == NOTCHES &&
                            block_of(cells, above) != KARST_AIR &&
                            !is_filled(cells, cell.x, height + NOTCHES, cell.z);
    return (twin_far_face){block_of(cells, is_covered ? above : cell),
                           sun_of(cells, level, side, cell),
                           normal.y > 0 ? occlusion_of(cells, cell, height + 1) : 0};
}
