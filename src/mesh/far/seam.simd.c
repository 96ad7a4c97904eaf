// Seams. Each level's chunks leave out the faces on the part of the plane that is buried, which is
// to say solid on both sides, at that level. So a seam is the difference: outward faces where only
// the fine level is buried, and inward faces where only the coarse one is.
#include "mesh/far/merge.h"

// One level's cells. A row is a line of them along U, in the layer on the plane's lower side.
typedef struct slab {
    const karst_far_cells *cells;
    const uint8_t *notches;
    int32_t along, across, up; // Strides: along U, through the plane, and from row to row.
    int32_t shift;             // From fine cells to its own.
    int32_t shown;             // From the lower layer to the one whose faces this level adds.
} slab;

typedef struct seam_plane {
    slab fine, coarse;
    int32_t side, level;
} seam_plane;

ALWAYS_INLINE slab slab_of(const karst_far_cells *cells, int side, int32_t shift, bool shows_upper,
                           uint8_t *notches) {
    const int32_t size = SEAM_SIZE >> shift;
    const int32_t count = 2 * size * (size + is_wall(side));
    count_notches(cells, 0, (size_t)count, notches);
    const int32_t across = is_x_side(side) ? 1 : is_wall(side) ? size : size * size;
    return (slab){cells,
                  notches,
                  is_x_side(side) ? 2 : 1,
                  across,
                  is_wall(side) ? 2 * size : size,
                  shift,
                  shows_upper ? across : 0};
}

ALWAYS_INLINE int32_t cell_at(const slab *level, int32_t u, int32_t v) {
    return (v >> level->shift) * level->up + (u >> level->shift) * level->along;
}

// A notch of a level's cell, as one of the fine cell in row `v`.
ALWAYS_INLINE int32_t fine_notch(const slab *level, int32_t notch, int32_t v) {
    return level->shift ? clamp_i32(2 * notch - (v & 1) * WHOLE, 0, WHOLE) : notch;
}

// How many notches of each fine cell of a row are buried. In a level plane it is all or none.
ALWAYS_INLINE void measure_row(const slab *level, int side, int32_t v, uint8_t *restrict buried) {
    const uint8_t *lower = level->notches + cell_at(level, 0, v), *upper = lower + level->across;
    for (int32_t u = 0; u < SEAM_SIZE >> level->shift; u++) {
        const int32_t a = lower[u * level->along], b = upper[u * level->along];
        const int32_t notches =
            is_wall(side) ? fine_notch(level, min_i32(a, b), v) : WHOLE * ((a == WHOLE) & (b > 0));
        buried[u << level->shift] = buried[(u << level->shift) + level->shift] = (uint8_t)notches;
    }
}

// A piece is lit as the level sees it in which it is not buried.
ALWAYS_INLINE uint32_t sun_at(const seam_plane *plane, const slab *open, int32_t u, int32_t v) {
    const int32_t *sky = open->cells->sky, level = plane->level + open->shift;
    int32_t height, y;
    if (is_wall(plane->side)) {
        height = min_i32(sky[cell_at(open, u, 0)], sky[cell_at(open, u, 0) + open->across]);
        y = v >> open->shift;
    } else {
        height = sky[cell_at(open, u, v)];
        y = (plane->side & 1) * (SEAM_SIZE >> open->shift) - 1;
    }
    const int64_t sky_y = (int64_t)open->cells->chunk_y + y;
    return sees_sun(height, sky_y) ? KARST_FULL_SUN : sun_in_shade(height, sky_y, level);
}

// Appends the face of fine cell (u, v) from notch `low` to `high`, which only `solid` buries.
ALWAYS_INLINE size_t append_face(karst_far_quad *pieces, size_t count, const seam_plane *plane,
                                 const slab *solid, int32_t u, int32_t v, int32_t low,
                                 int32_t high) {
    const slab *open = solid == &plane->fine ? &plane->coarse : &plane->fine;
    const int32_t depth = (plane->side & 1) * SEAM_SIZE;
    const uint32_t sun = sun_at(plane, open, u, v);
    const karst_block *blocks = solid->cells->blocks;
    if (!is_wall(plane->side)) {
        // Under the plane `solid` may hold only rock, where `open` has the surface.
        const karst_block surface = open->cells->blocks[cell_at(open, u, v)];
        pieces[count] =
            (karst_far_quad){far_place(u, depth * WHOLE, v, sun),
                             surface ? surface : blocks[cell_at(solid, u, v) + solid->across]};
        return count + 1;
    }
    const int32_t at = cell_at(solid, u, v) + solid->shown, above = at + solid->up;
    const uint32_t place = is_x_side(plane->side) ? far_place(depth, v * WHOLE, u, sun)
                                                  : far_place(u, v * WHOLE, depth, sun);
    const int32_t split =
        fine_notch(solid, cover_start(solid->notches[at], solid->notches[above]), v);
    return append_wall(pieces, count, (wall){place, low, split, high, blocks[at], blocks[above]});
}

// Adds a row's faces wherever `high`, which is what `solid` buries, passes `low`.
ALWAYS_INLINE bool mesh_row(karst_far_mesher *mesher, const seam_plane *plane, const slab *solid,
                            int32_t v, const uint8_t *low, const uint8_t *high) {
    size_t count = 0;
    for (int32_t first = 0; first < SEAM_SIZE; first += LANES_8) {
        uint64_t faces = top_bits_i8(load_i8(high + first) > load_i8(low + first));
        for (; faces; faces &= faces - 1) {
            const int32_t u = first + __builtin_ctzll(faces);
            count = append_face(mesher->pieces, count, plane, solid, u, v, low[u], high[u]);
        }
    }
    const int facing = solid == &plane->fine ? plane->side : plane->side ^ 1;
    return count == 0 || stack_pieces(mesher, facing, mesher->pieces, count);
}

// `axis` is the seam's side or its opposite, as a constant.
ALWAYS_INLINE bool mesh_plane(karst_far_mesher *mesher, const karst_far_seam *seam, int axis) {
    const bool is_inside_upper = !(seam->side & 1);
    const seam_plane plane = {slab_of(&seam->fine, axis, 0, is_inside_upper, mesher->notches[0]),
                              slab_of(&seam->coarse, axis, 1, !is_inside_upper, mesher->notches[1]),
                              axis | (seam->side & 1), seam->level - 1};
    for (int32_t v = 0; v < SEAM_SIZE; v++) {
        uint8_t fine[SEAM_SIZE], coarse[SEAM_SIZE];
        measure_row(&plane.fine, axis, v, fine);
        measure_row(&plane.coarse, axis, v, coarse);
        if (!mesh_row(mesher, &plane, &plane.fine, v, coarse, fine) ||
            !mesh_row(mesher, &plane, &plane.coarse, v, fine, coarse)) {
            return false;
        }
    }
    return true;
}

bool KERNEL(mesh_far_seam)(karst_far_mesher *mesher, const karst_far_seam *seam,
                           karst_far_mesh *mesh) {
    start_mesh(mesher);
    const bool fits = is_x_side(seam->side)  ? mesh_plane(mesher, seam, KARST_SIDE_NEG_X)
                      : !is_wall(seam->side) ? mesh_plane(mesher, seam, KARST_SIDE_NEG_Y)
                                             : mesh_plane(mesher, seam, KARST_SIDE_NEG_Z);
    return fits && finish_mesh(mesher, seam->level - 1, mesh);
}
