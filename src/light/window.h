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
    MIXED_BATCH = 256,
};

_Static_assert(WINDOW_TILES >= WINDOW_HEIGHT * SLAB_TILES, "the field holds the tallest window");

// A row crowded with unlike lamps. Bit x of planes[b] is bit b of the glow there.
typedef struct mixed_row {
    uint64_t planes[KARST_COLOUR_COUNT * LEVEL_BITS];
    size_t row; // By row_in_window.
} mixed_row;

// Lamps of one glow in one row are flooded as one, so a lake of them costs by its rows.
typedef struct lamp_groups {
    uint64_t cells[LAMP_BATCH]; // The bits of the row that have them.
    uint16_t rows[LAMP_BATCH];  // By row_in_window.
    karst_glow glows[LAMP_BATCH];
    uint16_t sorted[LAMP_BATCH]; // The numbers of the groups, by their level of one colour.
    mixed_row mixed[MIXED_BATCH];
} lamp_groups;

typedef struct light_window {
    light_field *field;
    const karst_light_input *input;
    karst_box map;
    // The target is the cells within `radius` steps of `core`. Only their light comes out right.
    karst_box core, bounds;
    int32_t radius;
    karst_int3 origin; // The cell of the first bit. Its Z is a multiple of TILE_ROWS.

    // For each tile, a bit for each row: those of the target that are to be read out.
    uint8_t wanted[WINDOW_TILES + sizeof(uint64_t)];
    uint8_t has_open[WINDOW_TILES]; // 0 for a tile that is not loaded, whatever it holds.
    int32_t loaded;                 // Every tile within this distance of the target is loaded.

    lamp_groups lamps;
} light_window;

// Where a target's cells go: the lowest corner of its bounds comes first.
typedef struct canvas {
    void *cells;
    int32_t row, slab; // Strides, in cells.
    int32_t width;     // Of the rows that are written: TARGET_WIDTH or one less.
} canvas;

// Along Z alone, between a box and the tile that starts at `z`.
static inline int32_t steps_to_tile(int32_t z, karst_box box) {
    return steps_between(z, TILE_ROWS, box.min.z, box.max.z);
}

// The bits of a tile's rows that may be within `distance` of the target. The tile must be so.
static inline uint64_t cells_within(const light_window *window, size_t at, int32_t distance) {
    return window->field->spans[distance - window->field->tile_distances[at]];
}

// A bit for each of the window's rows that crosses the target, at a height within its bounds.
static inline uint64_t target_rows(const light_window *window, int32_t y) {
    const karst_box core = window->core;
    const int32_t spare = window->radius - steps_to_span(y, core.min.y, core.max.y);
    const uint64_t rows = (UINT64_C(1) << (box_size(core).z + 2 * spare)) - 1;
    return rows << (core.min.z - spare - window->origin.z);
}

static inline size_t row_in_window(const light_window *window, int32_t y, int32_t z) {
    return (size_t)(y - window->origin.y) * WINDOW_ROWS + (size_t)(z - window->origin.z);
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

// Loads the open cells of the tiles that meet a box and are within `distance` of the target.
DECLARE_KERNEL(void, load_tiles, light_window *window, karst_box box, int32_t distance);

// Loads every tile, and makes the sunlit cells the front of a flood.
DECLARE_KERNEL(void, mark_sunlit, light_window *window);

#endif
