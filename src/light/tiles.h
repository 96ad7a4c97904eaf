// What the kernels do with a window's tiles.
#ifndef KARST_LIGHT_TILES_H
#define KARST_LIGHT_TILES_H

#include "light/bricks.h"
#include "light/window.h"

// Bit i: tile `first` + i is within `distance` of the target.
ALWAYS_INLINE uint64_t tiles_within(const light_field *field, size_t first, int32_t distance) {
    return less_in_row(field->tile_distances + first, (int8_t)(distance + 1));
}

// Lists the tiles that have wanted rows and a byte of `flags` that is not zero.
ALWAYS_INLINE void list_wanted(const light_window *window, const uint8_t *flags, brick_list *list) {
    list->count = 0;
    for (size_t first = 0; first < window->field->tile_count; first += ROW_BYTES) {
        add_to_list(list, nonzero_in_row(window->wanted + first) & nonzero_in_row(flags + first),
                    first);
    }
}

// The window's part of the map.
typedef struct map_mask {
    uint64_t rows[WINDOW_ROWS];
    int32_t bottom, top;
} map_mask;

ALWAYS_INLINE void mask_map(const light_window *window, map_mask *mask) {
    const karst_box map = window->map;
    const karst_int3 origin = window->origin;
    const uint64_t along_x = bits_between(map.min.x - origin.x, map.max.x - origin.x);
    for (int32_t z = 0; z < WINDOW_ROWS; z++) {
        mask->rows[z] = origin.z + z >= map.min.z && origin.z + z < map.max.z ? along_x : 0;
    }
    mask->bottom = map.min.y - origin.y;
    mask->top = map.max.y - origin.y;
}

// The cells in the map, among a tile's rows from `z` on.
ALWAYS_INLINE vu64 rows_in_map(const map_mask *mask, size_t at, size_t z) {
    const int32_t y = (int32_t)(at / SLAB_TILES);
    const uint64_t slab = y >= mask->bottom && y < mask->top ? UINT64_MAX : 0;
    return load_u64(mask->rows + at % SLAB_TILES * TILE_ROWS + z) & slab;
}

// The levels of a tile of the target. Each row starts where the target does.
typedef struct tile_levels {
    nibble_rows vectors[BRICK_VECTORS];
} tile_levels;

ALWAYS_INLINE void read_tile(const light_field *field, size_t at, tile_levels *levels) {
    for (size_t i = 0; i < BRICK_VECTORS; i++) {
        vu64 planes[LEVEL_BITS];
        read_planes(field, at, at, i * LANES_64, planes);
        for (int bit = 0; bit < LEVEL_BITS; bit++) {
            planes[bit] >>= KARST_LIGHT_REACH;
        }
        planes_to_bytes(planes, &levels->vectors[i]);
    }
}

ALWAYS_INLINE const uint8_t *row_of_tile(const tile_levels *levels, size_t z) {
    return (const uint8_t *)levels + z * ROW_BYTES;
}

#endif
