// A far chunk's faces, a slice at a time: vectors find them, and each then gets its look.
#include "base/simd/lists.h"
#include "mesh/far/merge.h"

enum { SIZE = KARST_CHUNK_SIZE, PITCH = KARST_FAR_SIZE };

// One slice of the chunk. Its arrays start at cell (0, 0).
typedef struct slice {
    const uint8_t *below, *here, *above; // Notches.
    const karst_block *blocks;
    const int32_t *sky;
    int32_t y, level;
    int64_t sky_y; // As the sky counts it.
} slice;

typedef struct visible_faces {
    uint64_t rows[KARST_SIDE_COUNT][SIZE]; // Bit x of [side][z].
    uint64_t used_rows[KARST_SIDE_COUNT];
} visible_faces;

typedef enum contents { MIXED, ALL_AIR, ALL_WHOLE } contents;

static const int32_t beside[KARST_SIDE_COUNT] = {-1, 1, 0, 0, -PITCH, PITCH};

static contents contents_of(const uint8_t *notches) {
    vu8 any = load_u8(notches + KARST_FAR_AREA - LANES_8), all = any;
    for (int at = 0; at + LANES_8 <= KARST_FAR_AREA; at += LANES_8) {
        any |= load_u8(notches + at);
        all &= load_u8(notches + at);
    }
    return !any_bit((vu64)any) ? ALL_AIR : any_bit((vu64)(all ^ WHOLE)) ? MIXED : ALL_WHOLE;
}

ALWAYS_INLINE uint64_t faces_in_row(const slice *cells, int side, int32_t row) {
    vi8 faces[ROW_VECTORS];
    for (int x = 0; x < SIZE; x += LANES_8) {
        const vi8 here = load_i8(cells->here + row + x);
        vi8 shows;
        if (side == KARST_SIDE_NEG_Y) {
            shows = (here > 0) & (load_i8(cells->below + row + x) < WHOLE);
        } else if (side == KARST_SIDE_POS_Y) {
            shows = (here > 0) & ((here < WHOLE) | (load_i8(cells->above + row + x) == 0));
        } else {
            shows = here > load_i8(cells->here + row + x + beside[side]);
        }
        faces[x / LANES_8] = shows;
    }
    return top_bits_of_row(faces);
}

static void find_faces(const slice *cells, visible_faces *restrict faces) {
    uint64_t used_rows[KARST_SIDE_COUNT] = {0};
    for (int32_t z = 0; z < SIZE; z++) {
#pragma GCC unroll 6
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            faces->rows[side][z] = faces_in_row(cells, side, z * PITCH);
            used_rows[side] |= (uint64_t)(faces->rows[side][z] != 0) << z;
        }
    }
    memcpy(faces->used_rows, used_rows, sizeof used_rows);
}

// Light comes round from the most open of the columns that touch the cell's own.
static uint32_t sun_from_around(const slice *cells, int32_t at) {
    int32_t lowest = INT32_MAX;
    for (int32_t row = at - PITCH; row <= at + PITCH; row += PITCH) {
        lowest = min_i32(min_i32(lowest, cells->sky[row]),
                         min_i32(cells->sky[row - 1], cells->sky[row + 1]));
    }
    return sun_in_shade(lowest, cells->sky_y, cells->level);
}

// On a slope, the tops that lie at the foot of a step are occluded. Their share is the rise to each
// neighbour, up to one cell; it counts for 3 quarters, not 4, since steps share inner corners.
ALWAYS_INLINE uint32_t occlusion_of_top(const slice *cells, int32_t at) {
    int32_t rises = 0;
#pragma GCC unroll 6
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        if (is_wall(side)) {
            const int32_t next = cells->here[at + beside[side]];
            // The cell above counts only over a whole one, which alone makes the mask all ones.
            const int32_t height = next + (cells->above[at + beside[side]] & -(next / WHOLE));
            rises += clamp_i32(height - cells->here[at], 0, WHOLE);
        }
    }
    return (uint32_t)(3 * rises + WHOLE / 2) / WHOLE;
}

ALWAYS_INLINE size_t append_face(karst_far_quad *pieces, size_t count, const slice *cells, int side,
                                 int32_t x, int32_t z) {
    const int32_t at = z * PITCH + x, own = cells->here[at];
    const bool is_lit =
        side != KARST_SIDE_NEG_Y && sees_sun(cells->sky[at + beside[side]], cells->sky_y);
    const uint32_t sun =
        __builtin_expect(is_lit, true) ? KARST_FULL_SUN : sun_from_around(cells, at);
    const uint32_t place = far_place(x + (side == KARST_SIDE_POS_X),
                                     cells->y * WHOLE + (side == KARST_SIDE_POS_Y) * own,
                                     z + (side == KARST_SIDE_POS_Z), sun);
    if (is_wall(side)) {
        return append_wall(pieces, count,
                           (wall){place, cells->here[at + beside[side]],
                                  cover_start(own, cells->above[at]), own, cells->blocks[at],
                                  cells->blocks[at + KARST_FAR_AREA]});
    }
    const uint32_t occlusion = side == KARST_SIDE_POS_Y ? occlusion_of_top(cells, at) : 0;
    pieces[count] = (karst_far_quad){place, cells->blocks[at] | occlusion << FAR_OCCLUSION_SHIFT};
    return count + 1;
}

ALWAYS_INLINE bool mesh_side(karst_far_mesher *mesher, const slice *cells,
                             const visible_faces *faces, int side) {
    uint16_t list[KARST_CHUNK_AREA + 32];
    size_t face_count = 0, piece_count = 0;
    FOR_EACH_BIT(z, faces->used_rows[side]) {
        face_count += list_bits(list + face_count, faces->rows[side][z], z * SIZE);
    }
    for (size_t i = 0; i < face_count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.*): it cannot tell that list_bits wrote this many.
        const uint16_t cell = list[i];
        piece_count =
            append_face(mesher->pieces, piece_count, cells, side, cell % SIZE, cell / SIZE);
    }
    return stack_pieces(mesher, side, mesher->pieces, piece_count);
}

static bool mesh_slice(karst_far_mesher *mesher, slice cells) {
    visible_faces faces;
    find_faces(&cells, &faces);
    bool fits = true;
#pragma GCC unroll 6
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        fits = fits && (!faces.used_rows[side] || mesh_side(mesher, &cells, &faces, side));
    }
    return fits;
}

bool KERNEL(mesh_far_body)(karst_far_mesher *mesher, const karst_far_cells *cells, int32_t level,
                           karst_far_mesh *mesh) {
    enum { CORNER = PITCH + 1 };
    start_mesh(mesher);
    contents kinds[3];
    // Each slice is meshed once the one above it has been counted.
    for (int32_t y = -2; y < SIZE; y++) {
        const int below = (y + 3) % 3, here = (y + 4) % 3, above = (y + 5) % 3;
        count_notches(cells, (size_t)karst_far_index(-1, y + 1, -1), KARST_FAR_AREA,
                      mesher->notches[above]);
        kinds[above] = contents_of(mesher->notches[above]);
        if (y < 0 || kinds[here] == ALL_AIR ||
            (kinds[below] == ALL_WHOLE && kinds[here] == ALL_WHOLE && kinds[above] == ALL_WHOLE)) {
            continue;
        }
        const slice part = {mesher->notches[below] + CORNER,
                            mesher->notches[here] + CORNER,
                            mesher->notches[above] + CORNER,
                            cells->blocks + karst_far_index(0, y, 0),
                            cells->sky + CORNER,
                            y,
                            level,
                            (int64_t)cells->chunk_y + y};
        if (!mesh_slice(mesher, part)) {
            return false;
        }
    }
    return finish_mesh(mesher, level, mesh);
}
