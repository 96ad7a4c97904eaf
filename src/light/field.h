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
    FIELD_TILES = FIELD_SIZE * SLAB_TILES,
    RESULT_TILES = KARST_LIGHT_SIZE * SLAB_TILES, // Those in the result's slabs.
    LEVEL_BITS = 4,
    ROW_SET_PADDING = 64,
};

typedef enum row_part { CORE, MARGINS, ROW_PARTS } row_part;

// The first and last cells of a word. Those of a margin word, x = 64 and x = -1, are the rim of the
// result.
#define WORD_ENDS (UINT64_C(1) | UINT64_C(1) << 63)

// A bit for each cell, in rows numbered y * FIELD_SIZE + z.
typedef struct cell_set {
    alignas(64) uint64_t rows[ROW_PARTS][FIELD_AREA];
} cell_set;

// A bit for each row, and so a byte for each tile, between zeros that may be read as neighbours.
typedef struct row_set {
    alignas(64) uint8_t padded[ROW_SET_PADDING + FIELD_TILES + ROW_SET_PADDING];
} row_set;

#define TILES_OF(set) ((set).padded + ROW_SET_PADDING)

// The levels of the cells that light has spread to in one tile. Other cells hold anything, so
// nothing needs clearing between floods.
typedef struct tile_levels {
    uint64_t core[LEVEL_BITS][TILE_ROWS]; // A plane for each bit of the level less one.
    uint64_t rim[TILE_ROWS];              // A level in the first byte and one in the last.
} tile_levels;

typedef struct light_field {
    cell_set open;     // Light may spread here.
    cell_set lit;      // A cell that is lit but not open is a source of level 15.
    cell_set lit_next; // Starts as a copy of `lit`. Steps go from each of the two to the other.

    row_set open_rows[ROW_PARTS];
    row_set front[ROW_PARTS];      // Rows with cells that the last step lit.
    row_set front_ends[ROW_PARTS]; // Those in which that may include an end of the word.
    int8_t distances[FIELD_TILES]; // From each tile to the result, in steps along Y and Z.

    // Only the slabs from `bottom` to `top`, both included, are filled in. Those below are dark.
    int32_t bottom, top;

    // The bytes take the place of the planes that they are made from.
    union {
        alignas(64) tile_levels levels[RESULT_TILES];
        uint8_t bytes[KARST_LIGHT_VOLUME];
    };
} light_field;

// Readies a field of zeros for its first use.
void karst_field_prepare(light_field *field);

// Forgets the last flood. The caller then fills in slabs, with their open rows and their front.
void karst_field_restart(light_field *field);

// Takes two steps: the open, unlit cells beside lit ones get `level`, and those beside them one
// less. `level` is even. Returns whether light is still spreading. Cells too far from the result to
// brighten it may be left out. The three slabs under the front must be filled in, if they are near
// enough to matter.
DECLARE_KERNEL(bool, spread_light, light_field *field, int32_t level);

// Whether any cell of the result is lit, among the slabs that are filled in.
DECLARE_KERNEL(bool, result_is_lit, const light_field *field);

// Fills `bytes`, which uses up `levels`. Slabs above the top get `level_above`.
DECLARE_KERNEL(void, write_levels, light_field *field, uint8_t level_above);

#endif
