// A flood that may lie anywhere in a chunk's neighbourhood, for lamps and for relighting.
// Coordinates are the chunk's.
//
// Its target is narrow enough that it and all that shines on it fit in rows of one word. The
// field's bricks then serve as tiles, eight such rows along Z, which are read straight from a
// chunk's bits and need no transposing on the way out.
#ifndef KARST_LIGHT_WINDOW_H
#define KARST_LIGHT_WINDOW_H

#include "light/field.h"
#include "light/input.h"

enum {
    TILE_ROWS = BRICK_SIZE,
    WINDOW_ROWS = SLAB_TILES * TILE_ROWS,
    // The largest target is half a chunk's light each way, or as tall as a relight's.
    TARGET_WIDTH = KARST_LIGHT_SIZE / 2,
    TARGET_HEIGHT = KARST_CHUNK_SIZE + 2 * KARST_LIGHT_REACH,
    WINDOW_HEIGHT = TARGET_HEIGHT + 2 * KARST_LIGHT_REACH,
    LAMP_BATCH = 4096,
};

_Static_assert(WINDOW_HEIGHT *SLAB_TILES <= WINDOW_TILES, "the field holds the tallest window");

typedef struct light_window {
    light_field *field;
    const karst_light_input *input;
    karst_box map;
    // The target is the rows along X, across `bounds`, that are within `radius` steps of `core`.
    karst_box core, bounds;
    int32_t radius;
    karst_int3 origin; // The cell of the first bit. Its Z is a multiple of TILE_ROWS.

    // For each tile, a bit for each row: those of the target that are to be read out.
    uint8_t wanted[WINDOW_TILES + sizeof(uint64_t)];
    uint8_t is_loaded[WINDOW_TILES], has_open[WINDOW_TILES];

    uint32_t lamps[LAMP_BATCH]; // Like a karst_lamp, with the number of a bit in the window.
} light_window;

// Where a target's cells go: the lowest corner of its bounds comes first.
typedef struct canvas {
    void *cells;
    int32_t row, slab; // Strides, in cells.
    int32_t width;     // Of the rows that are written: TARGET_WIDTH or one less.
} canvas;

static inline int32_t steps_to_span(int32_t coordinate, int32_t start, int32_t end) {
    return max_i32(0, max_i32(start - coordinate, coordinate - (end - 1)));
}

// The first cell of a tile.
static inline karst_int3 tile_corner(const light_window *window, size_t at) {
    return (karst_int3){window->origin.x, window->origin.y + (int32_t)(at / SLAB_TILES),
                        window->origin.z + (int32_t)(at % SLAB_TILES) * TILE_ROWS};
}

// The place in a canvas of a tile's first row, which itself may lie outside it.
static inline ptrdiff_t place_in_canvas(const light_window *window, canvas to, size_t at) {
    const karst_int3 corner = tile_corner(window, at);
    return (corner.y - window->bounds.min.y) * to.slab + (corner.z - window->bounds.min.z) * to.row;
}

// Starts a window with no tile loaded, and all the target's rows wanted.
DECLARE_KERNEL(void, place_window, light_window *window, const karst_light_input *input,
               karst_box core, int32_t radius);

// Loads the open cells at heights from `bottom` up to `top`, within `distance` of the target.
DECLARE_KERNEL(void, load_tiles, light_window *window, int32_t bottom, int32_t top,
               int32_t distance);

// Floods the window with sunlight. The target's tiles must be loaded.
DECLARE_KERNEL(void, shine_sun, light_window *window);

#endif
