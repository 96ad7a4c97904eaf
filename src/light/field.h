// Light in and around a chunk as bricks of bits, and how it spreads. Nothing here is particular to
// the sun.
//
// The field is a cube of 96 cells with the chunk in its middle. Its outermost cells are 15 steps
// from any cell of the result, too far to matter, so they need no bounds checks and may hold
// anything.
//
// A brick is 8 cells each way, and one cache line. The front of a flood is a surface, which passes
// through far fewer of these cubes than it would through flat tiles of whole rows.
#ifndef KARST_LIGHT_FIELD_H
#define KARST_LIGHT_FIELD_H

#include "base/coordinates.h"
#include "base/dispatch.h"
#include "karst/light.h"

#include <stdalign.h>

enum {
    FIELD_MARGIN = 16,
    FIELD_SIZE = KARST_CHUNK_SIZE + 2 * FIELD_MARGIN,
    // Where the result, the chunk and one cell around it, lies along each axis.
    RESULT_START = FIELD_MARGIN - 1,
    RESULT_END = RESULT_START + KARST_LIGHT_SIZE,
    RESULT_AREA = KARST_LIGHT_SIZE * KARST_LIGHT_SIZE,
    BRICK_SIZE = 8,
    // Bricks are numbered along X, then Z, then Y. A band is all those at one height.
    ROW_BRICKS = FIELD_SIZE / BRICK_SIZE,
    BAND_BRICKS = ROW_BRICKS * ROW_BRICKS,
    FIELD_BRICKS = BAND_BRICKS * ROW_BRICKS,
    FIRST_RESULT_BRICK = RESULT_START / BRICK_SIZE,
    LAST_RESULT_BRICK = (RESULT_END - 1) / BRICK_SIZE,
    RESULT_WIDTH = LAST_RESULT_BRICK - FIRST_RESULT_BRICK + 1,
    RESULT_BRICKS = RESULT_WIDTH * RESULT_WIDTH * RESULT_WIDTH,
    LEVEL_BITS = 4,
    PADDING = 192, // In bricks: a band, rounded up to keep arrays of bytes aligned.
    // Keeps the vectors that fill a list of bricks, unless it is very long, from straddling pages.
    LIST_ALIGNMENT = 1024,
    LIST_SLACK = 32, // What list_bits may write past the end.
    // A window (window.h) uses the same memory as flat tiles, numbered along Z and then Y.
    SLAB_TILES = 9,
    WINDOW_TILES = 1088,
    // Bricks whose levels are never read share the first few slots. With only one, each brick
    // would wait for the last one's store.
    SPARE_SLOTS = 8,
};

// Bit 8 * z + x of slabs[y] is cell (x, y, z).
typedef struct brick {
    alignas(64) uint64_t slabs[BRICK_SIZE];
} brick;

#define BRICK_VECTORS (BRICK_SIZE / LANES_64)

// The cells of a brick's slab that are at x = 0.
#define FIRST_X UINT64_C(0x0101010101010101)

// The upright faces of a cube, in the order of edges_touched.
enum { LOW_X = 1 << 0, HIGH_X = 1 << 1, LOW_Z = 1 << 2, HIGH_Z = 1 << 3 };

// The bits of 15 less the level, all but the lowest. They start as zeros and a step touches only
// those that it sets, which are few while the front is large.
typedef struct brick_levels {
    brick planes[LEVEL_BITS - 1];
} brick_levels;

enum { EVEN, ODD, PARITIES };

// The entries of a padded array, between zeros that may be read as neighbours.
#define UNPADDED(array) ((array) + PADDING)

typedef struct light_field {
    // The lit cells, by the parity of their level. A step reads one set and adds to the other, so
    // it needs no copy. The caller fills in the odd set with the sources, which have level 15.
    brick lit[PARITIES][PADDING + FIELD_BRICKS + PADDING];

    // The caller fills in these four too.
    brick open[FIELD_BRICKS];       // Light may spread here. Unused where `has_dark` is 0.
    uint8_t has_dark[FIELD_BRICKS]; // Not zero if some open cell is unlit.
    // For the cells lit last: a bit for each word of the brick that has any, and for each upright
    // face of a cube.
    uint8_t front[PADDING + FIELD_BRICKS + PADDING];
    uint8_t front_faces[PADDING + FIELD_BRICKS + PADDING];

    uint8_t brightened[FIELD_BRICKS]; // Not zero if light has spread into the brick.
    int8_t distances[FIELD_BRICKS];   // In steps, to the result.
    uint16_t level_slots[FIELD_BRICKS];
    brick_levels levels[WINDOW_TILES];

    bool holds_tiles;
    size_t tile_count;                                // A multiple of 64.
    int8_t tile_distances[WINDOW_TILES + SLAB_TILES]; // To the target: 0 or less within it.
    // [n]: the bits of a row that are within n steps, along X, of the target's core.
    uint64_t spans[2 * KARST_LIGHT_REACH + 1];

    uint8_t bytes[KARST_LIGHT_VOLUME];
} light_field;

// Along one axis, from a cell to the nearest of those from `start` up to `end`.
static inline int32_t steps_to_span(int32_t coordinate, int32_t start, int32_t end) {
    return max_i32(0, max_i32(start - coordinate, coordinate - (end - 1)));
}

// From the nearest of `length` cells that start at `first`.
static inline int32_t steps_between(int32_t first, int32_t length, int32_t start, int32_t end) {
    return steps_to_span(first, start - (length - 1), end);
}

static inline karst_box result_box(void) {
    return (karst_box){{RESULT_START, RESULT_START, RESULT_START},
                       {RESULT_END, RESULT_END, RESULT_END}};
}

static inline size_t brick_at(size_t x, size_t y, size_t z) {
    return (y * ROW_BRICKS + z) * ROW_BRICKS + x;
}

_Static_assert(SPARE_SLOTS + RESULT_BRICKS <= WINDOW_TILES,
               "each brick of the result has its own levels");

static inline size_t tile_slot(const light_field *field, size_t at) {
    // The mask is all ones within the target. A branch here would be hard to predict.
    return at & ((SPARE_SLOTS - 1) | -(size_t)(field->tile_distances[at] <= 0));
}

// Readies a field of zeros for its first use.
void karst_field_prepare(light_field *field);

// Puts out all light, and readies the field for the sources of a flood of cubes.
DECLARE_KERNEL(void, darken_cubes, light_field *field);

// Takes away the sources and the open cells outside a box.
DECLARE_KERNEL(void, clip_field, light_field *field, karst_box box);

// Floods the open cells with the light of the sources. Cells too far from the result to brighten it
// may be left out.
DECLARE_KERNEL(void, spread_light, light_field *field);

// Puts out all light, and readies the field for a flood of tiles.
DECLARE_KERNEL(void, darken_tiles, light_field *field);

// Gives `level` to the open, unlit cells beside the front. False if there were none to try.
DECLARE_KERNEL(bool, spread_in_tiles, light_field *field, int32_t level);

// Whether any cell of the result is lit.
DECLARE_KERNEL(bool, result_is_lit, const light_field *field);

// Completes one band of `bytes`, in which the caller has set sources to 15 and other cells to 0.
DECLARE_KERNEL(void, write_levels, light_field *field, size_t band);

#endif
