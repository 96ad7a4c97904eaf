// The rules that chunks and seams share: how much of a cell is filled, and how its faces look.
#ifndef KARST_MESH_FAR_PIECES_H
#define KARST_MESH_FAR_PIECES_H

#include "base/coordinates.h"
#include "base/simd/byte_rows.h"
#include "mesh/far/mesher.h"
#include "mesh/sides.h"

enum { WHOLE = KARST_CELL_NOTCHES };

// Where the fields of a karst_far_quad start.
enum { FAR_Z_SHIFT = 8, FAR_Y_SHIFT = 16, FAR_SUN_SHIFT = 28 };
enum { FAR_OCCLUSION_SHIFT = 8, FAR_WIDTH_SHIFT = 12, FAR_HEIGHT_SHIFT = 20 };

// Sets how many notches each of `count` cells fills, at least a vector of them, from `first` on.
ALWAYS_INLINE void count_notches(const karst_far_cells *cells, size_t first, size_t count,
                                 uint8_t *notches) {
    const karst_block *blocks = cells->blocks + first;
    const uint8_t *tops = cells->tops ? cells->tops + first : NULL;
    for (size_t done = 0; done < count; done += LANES_8) {
        const size_t at = done + LANES_8 <= count ? done : count - LANES_8;
        const vu8 top = tops ? load_u8(tops + at) : splat_u8(0);
        // Taking 1 from a top of 0 wraps it round to the highest.
        const vu8 filled = min_u8(top - 1, splat_u8(WHOLE - 1)) + 1;
        store_u8(notches + at, filled & (vu8)(load_u8(blocks + at) != KARST_AIR));
    }
}

// The notch from which a cell's walls show the block above it, or WHOLE if they do not. Only a
// partly filled cell reaches down, since a whole one has had its cell's height of wall already.
ALWAYS_INLINE int32_t cover_start(int32_t own, int32_t above) {
    return own == WHOLE && above > 0 ? above : WHOLE;
}

// Whether the sun reaches a cell at height `y`, which it does over the top of a column's highest.
ALWAYS_INLINE bool sees_sun(int32_t sky, int64_t y) {
    return y + 1 >= sky;
}

// Light loses a level for each voxel of the way down from the sky, and half a cell across.
ALWAYS_INLINE uint32_t sun_in_shade(int32_t sky, int64_t y, int32_t level) {
    const int64_t depth = sees_sun(sky, y) ? 0 : sky - (y + 1);
    const int64_t distance = (2 * depth + 1) << level >> 1;
    return distance < KARST_FULL_SUN ? (uint32_t)(KARST_FULL_SUN - distance) : 0;
}

// `y` is in notches.
ALWAYS_INLINE uint32_t far_place(int32_t x, int32_t y, int32_t z, uint32_t sun) {
    return (uint32_t)(x | z << FAR_Z_SHIFT | y << FAR_Y_SHIFT) | sun << FAR_SUN_SHIFT;
}

// A cell's wall: its own block from notch `low` up to `split`, and its cover from there to `high`.
typedef struct wall {
    uint32_t place; // Of the cell's floor.
    int32_t low, split, high;
    karst_block block, cover;
} wall;

ALWAYS_INLINE karst_far_quad wall_piece(uint32_t place, int32_t low, int32_t high,
                                        karst_block block) {
    return (karst_far_quad){place + ((uint32_t)low << FAR_Y_SHIFT),
                            block | (uint32_t)(high - low - 1) << FAR_HEIGHT_SHIFT};
}

// Appends a wall's one or two pieces, and gives the new count. It may write one more.
ALWAYS_INLINE size_t append_wall(karst_far_quad *pieces, size_t count, wall face) {
    const int32_t split =
        face.cover == face.block ? face.high : clamp_i32(face.split, face.low, face.high);
    pieces[count] = wall_piece(face.place, face.low, split, face.block);
    count += face.low < split;
    pieces[count] = wall_piece(face.place, split, face.high, face.cover);
    return count + (split < face.high);
}

#endif
