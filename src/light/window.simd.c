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

    for (int32_t n = 0; n <= KARST_LIGHT_REACH + window->radius; n++) {
        field->spans[n] =
            bits_between(core.min.x - n - window->origin.x, core.max.x + n - window->origin.x);
    }
    int8_t along_z[SLAB_TILES];
    for (size_t at = 0; at < SLAB_TILES; at++) {
        along_z[at] = (int8_t)steps_to_tile(tile_corner(window, at).z, core);
    }
    for (int32_t y = 0; y < height; y++) {
        const int32_t spare =
            window->radius - steps_to_span(window->origin.y + y, core.min.y, core.max.y);
        int8_t *distances = field->tile_distances + (ptrdiff_t)y * SLAB_TILES;
        for (size_t at = 0; at < SLAB_TILES; at++) {
            distances[at] = (int8_t)(along_z[at] - spare);
        }
        if (spare >= 0) {
            const uint64_t rows = target_rows(window, window->origin.y + y);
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
    window->loaded = -1;
    memset(window->has_open, 0, window->field->tile_count);
}

// Loads a stack from `bottom` up to `top`, which lie in one layer of chunks.
ALWAYS_INLINE void load_layer(light_window *restrict window, light_field *restrict field,
                              const tile_stack *stack, int32_t bottom, int32_t top) {
    const int32_t shift = local_of(window->origin.x);
    const karst_bits *const *chunks = &window->input->stops_light[karst_neighbour_index(
        chunk_of(window->origin.x), chunk_of(bottom), chunk_of(stack->z))];
    const karst_bits *west_bits = chunks[0], *east_bits = chunks[1];
    size_t at = stack->first + (size_t)(bottom - stack->bottom) * SLAB_TILES;
    for (int32_t y = bottom; y < top; y++, at += SLAB_TILES) {
        const uint64_t *west = slab_rows(west_bits, local_of(y)) + local_of(stack->z);
        const uint64_t *east = slab_rows(east_bits, local_of(y)) + local_of(stack->z);
        const uint64_t near = cells_within(window, at, KARST_LIGHT_REACH);
        // The next stack has the next rows.
        prefetch_beyond(west, sizeof(brick));
        prefetch_beyond(east, sizeof(brick));
        vu64 any_open = {0};
        for (size_t z = 0; z < TILE_ROWS; z += LANES_64) {
            // Two shifts, since one of 64 is undefined.
            const vu64 from_east = load_u64(east + z) << 1 << (63 - shift);
            const vu64 stops = load_u64(west + z) >> shift | from_east;
            const vu64 open = ~stops & near & load_u64(stack->in_map.slabs + z);
            store_u64(field->open[at].slabs + z, open);
            any_open |= open;
        }
        window->has_open[at] = (uint8_t)nonzero_words(any_open);
    }
}

void KERNEL(load_tiles)(light_window *window, karst_box box, int32_t distance) {
    if (distance <= window->loaded) {
        return;
    }
    for (int32_t place = 0; place < SLAB_TILES; place++) {
        const tile_stack stack = stack_at(window, place, distance);
        const int32_t top = steps_to_tile(stack.z, box) ? INT32_MIN : min_i32(stack.top, box.max.y);
        for (int32_t y = max_i32(stack.bottom, box.min.y); y < top;
             y += KARST_CHUNK_SIZE - local_of(y)) {
            load_layer(window, window->field, &stack, y,
                       min_i32(top, y + KARST_CHUNK_SIZE - local_of(y)));
        }
    }
    if (box_encloses(box, box_grown(window->bounds, distance))) {
        window->loaded = distance;
    }
}
