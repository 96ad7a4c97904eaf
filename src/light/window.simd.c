// Placing a window, and loading its open cells.
#include "light/tiles.h"

enum { OUT_OF_REACH = INT8_MAX };

static void measure_tiles(light_window *window) {
    light_field *field = window->field;
    const karst_box core = window->core;
    const int32_t height = box_size(window->bounds).y + 2 * KARST_LIGHT_REACH;
    field->tile_count = (size_t)(height * SLAB_TILES + ROW_BYTES - 1) / ROW_BYTES * ROW_BYTES;
    memset(field->tile_distances, OUT_OF_REACH, field->tile_count);
    memset(window->wanted, 0, field->tile_count);

    int8_t along_z[SLAB_TILES];
    for (size_t at = 0; at < SLAB_TILES; at++) {
        const int32_t z = tile_corner(window, at).z;
        along_z[at] = (int8_t)steps_to_span(z, core.min.z - (TILE_ROWS - 1), core.max.z);
    }
    for (int32_t y = 0; y < height; y++) {
        const int32_t spare =
            window->radius - steps_to_span(window->origin.y + y, core.min.y, core.max.y);
        int8_t *distances = field->tile_distances + (ptrdiff_t)y * SLAB_TILES;
        for (size_t at = 0; at < SLAB_TILES; at++) {
            distances[at] = (int8_t)(along_z[at] - spare);
        }
        if (spare >= 0) {
            const uint64_t rows = bits_between(core.min.z - spare - window->origin.z,
                                               core.max.z + spare - window->origin.z);
            memcpy(window->wanted + (ptrdiff_t)y * SLAB_TILES, &rows, sizeof rows);
        }
    }
}

void KERNEL(place_window)(light_window *window, const karst_light_input *input, karst_box core,
                          int32_t radius) {
    KERNEL(darken_tiles)(window->field);
    window->input = input;
    window->map = map_of(input);
    window->core = core;
    window->radius = radius;
    window->bounds = box_grown(core, radius);
    window->origin = box_grown(window->bounds, KARST_LIGHT_REACH).min;
    window->origin.z &= -TILE_ROWS;
    measure_tiles(window);
    memset(window->is_loaded, 0, window->field->tile_count);
    memset(window->has_open, 0, window->field->tile_count);
}

ALWAYS_INLINE void load_tile(light_window *window, const map_mask *map, size_t at) {
    const karst_int3 corner = tile_corner(window, at);
    const uint64_t *west = stops_from(window->input, chunk_of(corner.x), corner.y, corner.z);
    const uint64_t *east = stops_from(window->input, chunk_of(corner.x) + 1, corner.y, corner.z);
    const int32_t shift = local_of(corner.x);
    uint32_t rows = 0;
    for (size_t z = 0; z < TILE_ROWS; z += LANES_64) {
        const vu64 stops = load_u64(west + z) >> shift | load_u64(east + z) << 1 << (63 - shift);
        const vu64 open = ~stops & rows_in_map(map, at, z);
        store_u64(window->field->open[at].slabs + z, open);
        rows |= nonzero_words(open);
    }
    window->has_open[at] = (uint8_t)rows;
    window->is_loaded[at] = 1;
}

void KERNEL(load_tiles)(light_window *window, int32_t bottom, int32_t top, int32_t distance) {
    const int32_t start = (bottom - window->origin.y) * SLAB_TILES;
    const int32_t end = (top - window->origin.y) * SLAB_TILES;
    brick_list list;
    list.count = 0;
    for (size_t first = 0; first < window->field->tile_count; first += ROW_BYTES) {
        const uint64_t near = tiles_within(window->field, first, distance) &
                              bits_between(start - (int32_t)first, end - (int32_t)first);
        add_to_list(&list, near & ~nonzero_in_row(window->is_loaded + first), first);
    }
    map_mask map;
    mask_map(window, &map);
    for (size_t n = 0; n < list.count; n++) {
        load_tile(window, &map, list.bricks[n]);
    }
}
