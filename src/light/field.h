// Light in and around a chunk as planes of bits, and how it spreads. Nothing here is particular to
// the sun.
//
// The field is a cube of 96 cells with the chunk in its middle. Its outermost cells are 15 steps
// from any cell of the result, too far to matter, so they need no bounds checks and may hold
// anything.
//
// A row along X is two words. One is the chunk's own 64 cells; the other has the eastern margin in
// its low bits and the western one in its high bits. Together they form a ring, in which the cell
// past either end of one word is at the opposite end of the other.
#ifndef KARST_LIGHT_FIELD_H
#define KARST_LIGHT_FIELD_H

#include "base/dispatch.h"
#include "karst/light.h"

#include <stdalign.h>

enum {
    FIELD_MARGIN = 16,
    FIELD_SIZE = KARST_CHUNK_SIZE + 2 * FIELD_MARGIN,
    FIELD_AREA = FIELD_SIZE * FIELD_SIZE,
    // Where the result, the chunk and one cell around it, lies along each axis.
    RESULT_START = FIELD_MARGIN - 1,
    RESULT_END = RESULT_START + KARST_LIGHT_SIZE,
    // Work is tracked by the tile: eight words that follow each other along Z, one cache line.
    TILE_ROWS = 8,
    SLAB_TILES = FIELD_SIZE / TILE_ROWS,
    LEVEL_BITS = 4,
};

typedef enum row_part { CORE, MARGINS, ROW_PARTS } row_part;

// Bit t stands for tile t of a slab.
typedef uint16_t tile_set;

// The levels of the cells that light has spread to in one slab. Other cells hold anything, so
// nothing needs clearing between floods.
typedef struct slab_levels {
    uint64_t core[SLAB_TILES][LEVEL_BITS][TILE_ROWS]; // A plane for each bit of the level.
    uint64_t rim[FIELD_SIZE];                         // See RIM_NIBBLES.
} slab_levels;

typedef struct light_field {
    // Both are indexed by y * FIELD_SIZE + z. A cell that is lit but not open is a source of
    // level 15.
    alignas(64) uint64_t open[ROW_PARTS][FIELD_AREA]; // Light may spread here.
    uint64_t lit[ROW_PARTS][FIELD_AREA];

    tile_set open_tiles[ROW_PARTS][FIELD_SIZE];
    tile_set front_tiles[ROW_PARTS][FIELD_SIZE]; // With cells that were lit last.
    tile_set shaded_tiles[FIELD_SIZE];           // With core cells that light has spread to.

    // Only the slabs from `bottom` to `top`, both included, are filled in. Those below are dark.
    int32_t bottom, top;

    // The bytes take the place of the planes that they are made from.
    union {
        alignas(64) slab_levels levels[KARST_LIGHT_SIZE];
        uint8_t bytes[KARST_LIGHT_VOLUME];
    };
} light_field;

// Of a vector of margin words, only the cells at x = 64 and x = -1 belong to the result. Each
// becomes the low four bits of a byte, the first and the second.
#define RIM_NIBBLES(margins) ((-((margins)&1) & 0x000F) | (-((margins) >> 63) & 0x0F00))

// The cells of a margin word within `steps` of the result.
static inline uint64_t margins_within(int32_t steps) {
    return ~(~UINT64_C(1) << steps & ~UINT64_C(0) >> (steps + 1));
}

// Gives `level` to the open, unlit cells beside lit ones; they become the front. Returns whether
// there were any. Cells too far from the result to brighten it may be left out.
DECLARE_KERNEL(bool, spread_light, light_field *field, int32_t level);

// Whether any cell of the result is lit, among the slabs that are filled in.
DECLARE_KERNEL(bool, result_is_lit, const light_field *field);

// Fills `bytes`, which uses up `levels`. Slabs above the top get `level_above`.
DECLARE_KERNEL(void, write_levels, light_field *field, uint8_t level_above);

#endif
