#include "mesh/far/sunlight.h"

#include "mesh/far/pieces.h"

void karst_far_light_below(karst_far_mesher *mesher, const karst_far_mesh *mesh, int64_t height) {
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        for (uint32_t i = mesh->side_starts[side]; i < mesh->side_starts[side + 1]; i++) {
            karst_far_quad *quad = &mesher->quads[i];
            const int64_t rise = is_wall(side) ? karst_far_quad_height(*quad) : 0;
            if (karst_far_quad_corner(*quad).y + rise <= height) {
                quad->place |= far_place(0, 0, 0, KARST_FULL_SUN);
            }
        }
    }
}

static bool faces_out_of(karst_box columns, int side, karst_int3 corner) {
    return (side == KARST_SIDE_NEG_X && corner.x <= columns.min.x) ||
           (side == KARST_SIDE_POS_X && corner.x >= columns.max.x) ||
           (side == KARST_SIDE_NEG_Z && corner.z <= columns.min.z) ||
           (side == KARST_SIDE_POS_Z && corner.z >= columns.max.z);
}

void karst_far_dim_under_sea(karst_far_mesher *mesher, const karst_far_mesh *mesh, int64_t height,
                             karst_box columns) {
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        for (uint32_t i = mesh->side_starts[side]; i < mesh->side_starts[side + 1]; i++) {
            karst_far_quad *quad = &mesher->quads[i];
            const karst_int3 corner = karst_far_quad_corner(*quad);
            const int64_t rise = is_wall(side) ? karst_far_quad_height(*quad) : 0;
            const int64_t middle = ((2 * corner.y + rise) << mesh->level) / (2 * WHOLE);
            // A wall that reaches the air is seen mostly there.
            const bool is_under = (corner.y + rise) << mesh->level <= height * WHOLE;
            if (is_under && !faces_out_of(columns, side, corner)) {
                const int64_t lit = KARST_FULL_SUN - (height - middle);
                const int32_t sun =
                    min_i32((int32_t)karst_far_quad_sun(*quad), lit > 0 ? (int32_t)lit : 0);
                quad->place = far_place(corner.x, corner.y, corner.z, (uint32_t)sun);
            }
        }
    }
}
