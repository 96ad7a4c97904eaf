// What the kernels do with a window's tiles.
#ifndef KARST_LIGHT_TILES_H
#define KARST_LIGHT_TILES_H

#include "light/bricks.h"
#include "light/window.h"

// Lists the tiles that have wanted rows and a byte of `flags` that is not zero.
ALWAYS_INLINE void list_wanted(const light_window *window, const uint8_t *flags, brick_list *list) {
    list->count = 0;
    for (size_t first = 0; first < window->field->tile_count; first += ROW_BYTES) {
        add_to_list(list, nonzero_in_row(window->wanted + first) & nonzero_in_row(flags + first),
                    first);
    }
}

// The tiles one above another at one place along Z, as far as they are in the map and near the
// target.
typedef struct tile_stack {
    int32_t z, bottom, top;
    size_t first; // The number of the lowest tile.
    brick in_map;
} tile_stack;

ALWAYS_INLINE tile_stack stack_at(const light_window *window, int32_t place, int32_t distance) {
    const karst_box core = window->core, map = window->map;
    const karst_int3 origin = window->origin;
    tile_stack stack = {.z = origin.z + place * TILE_ROWS};
    const int32_t spare = distance + window->radius - steps_to_tile(stack.z, core);
    stack.bottom = max_i32(core.min.y - spare, map.min.y);
    stack.top = spare < 0 ? stack.bottom : min_i32(core.max.y + spare, map.max.y);
    stack.first = (size_t)((stack.bottom - origin.y) * SLAB_TILES) + (size_t)place;
    const uint64_t along_x = bits_between(map.min.x - origin.x, map.max.x - origin.x);
    for (size_t z = 0; z < TILE_ROWS; z += LANES_64) {
        const vu64 from_start = lane_numbers_u64() + z + (uint64_t)(stack.z - map.min.z);
        const vu64 is_inside = (vu64)(from_start < (uint64_t)max_i32(box_size(map).z, 0));
        store_u64(stack.in_map.slabs + z, is_inside & along_x);
    }
    return stack;
}

// Makes sources of some cells of a row, unless something brighter has lit them.
ALWAYS_INLINE void kindle(light_field *field, size_t row, uint64_t cells, uint32_t level) {
    const size_t at = row / TILE_ROWS, z = row % TILE_ROWS;
    uint64_t *alike = UNPADDED(field->lit[level & 1])[at].slabs + z;
    const uint64_t kindled = cells & ~(*alike | UNPADDED(field->lit[~level & 1])[at].slabs[z]);
    brick *dimming = field->levels[tile_slot(field, at)].planes;
    *alike |= kindled;
    for (int bit = 1; bit < LEVEL_BITS; bit++) {
        dimming[bit - 1].slabs[z] |= level >> bit & 1 ? 0 : kindled;
    }
    UNPADDED(field->front)[at] |= (uint8_t)(1 << z);
    field->brightened[at] |= (uint8_t)(1 << z);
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
