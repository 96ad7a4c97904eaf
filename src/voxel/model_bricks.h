// How a model is stored: bricks of voxels, and a sorted list of where they stand.
#ifndef KARST_VOXEL_MODEL_BRICKS_H
#define KARST_VOXEL_MODEL_BRICKS_H

#include "base/once.h"
#include "base/places.h"
#include "base/simd/byte_rows.h"
#include "karst/far_mesh.h"
#include "karst/model.h"

#include <string.h>

typedef struct brick {
    karst_block rows[KARST_BRICK_SIZE][KARST_BRICK_SIZE][KARST_BRICK_SIZE]; // [y][z][x]
} brick;

// Bricks are allocated a page at a time, so that none moves as a model grows.
typedef struct brick_pages {
    brick **pages;
    size_t count;
} brick_pages;

typedef struct placed_brick {
    karst_int3 at;       // In bricks.
    uint8_t bottom, top; // The heights within it that hold voxels: from one, up to the other.
    brick *voxels;
} placed_brick;

enum { BRICK_LEVEL = 3 }; // The level whose cells are bricks.

// A brick's cells at levels 1 and 2, each X fastest, then Z, then Y. Their tops are in voxels.
typedef struct brick_cells {
    karst_block blocks[64 + 8];
    uint8_t tops[64 + 8];
} brick_cells;

static inline int32_t first_brick_cell(int32_t level) {
    return level == 1 ? 0 : 64;
}

// A cell that has a voxel, at BRICK_LEVEL or above.
typedef struct model_cell {
    karst_int3 at;
    karst_block block; // The one that is most on show.
    uint16_t top;      // In voxels from its floor.
    float exposure;    // How much of that block is on show.
} model_cell;

typedef struct model_level {
    model_cell *cells; // In the order of compare_places.
    size_t count;
} model_level;

// The model from afar. Many uses never look, so until one does, this is only untouched room.
typedef struct model_levels {
    once made;
    brick_cells *fine_cells;                   // For each brick.
    model_level levels[KARST_LEVEL_LIMIT + 1]; // From BRICK_LEVEL on, in one array.
} model_levels;

struct karst_model {
    karst_model_info info;
    karst_block_table table;
    uint32_t highest_block; // In use.
    placed_brick *bricks;   // None is empty. In the order of compare_places.
    size_t brick_count;
    model_levels *far; // NULL in a copy of a part.
    brick_pages pages;
    karst_allocator allocator;
};

static inline karst_int3 brick_of(karst_int3 voxel) {
    return coarser(voxel, BRICK_LEVEL);
}

static inline karst_box box_of_brick(karst_int3 at) {
    const int32_t side = KARST_BRICK_SIZE;
    return box_stretched(box_of_voxel((karst_int3){at.x * side, at.y * side, at.z * side}), 0,
                         side - 1);
}

static inline karst_block *voxel_in_brick(brick *voxels, karst_int3 voxel) {
    return &voxels->rows[voxel.y & 7][voxel.z & 7][voxel.x & 7];
}

// `count` is at most a brick's width.
static inline void copy_brick_row(karst_block *to, const karst_block *from, int32_t count) {
    if (count == KARST_BRICK_SIZE) {
        memcpy(to, from, KARST_BRICK_SIZE); // A constant size makes it one move.
    } else {
        memcpy(to, from, (size_t)count);
    }
}

// For passes over all bricks, whose order is not that of their memory.
static inline void prefetch_ahead(const karst_model *model, size_t index) {
    enum { AHEAD = 4 };
    for (size_t at = 0; index + AHEAD < model->brick_count && at < sizeof(brick);
         at += CACHE_LINE) {
        __builtin_prefetch((const char *)model->bricks[index + AHEAD].voxels + at);
    }
}

// Bit z * 8 + x of layers[y].
typedef struct brick_bits {
    uint64_t layers[KARST_BRICK_SIZE];
} brick_bits;

// Bit i says whether byte i of a word is not 0. The sum carries into the top bit of such a byte,
// and the product gathers those.
static inline uint64_t used_bytes(uint64_t word) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7FU;
    return ((((word & low_bits) + low_bits) | word) & ~low_bits) * 0x0002040810204081U >> 56;
}

static inline uint64_t brick_row(const brick *voxels, int y, int z) {
    uint64_t row;
    memcpy(&row, voxels->rows[y][z], sizeof row);
    return row;
}

static inline const karst_block *brick_layer(const brick *voxels, int y) {
    return (const karst_block *)&voxels->rows[y];
}

static inline brick_bits filled_bits(const brick *voxels) {
    brick_bits filled;
    for (int y = 0; y < KARST_BRICK_SIZE; y++) {
        filled.layers[y] = nonzero_in_row(brick_layer(voxels, y));
    }
    return filled;
}

void karst_brick_pages_release(brick_pages *pages, const karst_allocator *allocator);

// Completes a model that has its bricks, in any order and perhaps empty, and nothing else.
// Gives false if memory runs out.
bool karst_model_seal(karst_model *model, const karst_palette *palette);

// Room for the levels of a model that has its bricks and bounds, or NULL. Destroying accepts NULL.
model_levels *karst_model_levels_create(const karst_model *model);
void karst_model_levels_destroy(model_levels *far, const karst_allocator *allocator);

// Makes them on the first call, from any thread.
const model_levels *karst_model_levels(const karst_model *model);

// A copy with only the bricks in `range`, a box of bricks. It keeps the info of the whole. NULL
// means that memory ran out.
karst_model *karst_model_copy_part(const karst_model *model, karst_box range,
                                   const karst_allocator *allocator);

// The first brick from index `from` on that lies in `range`, a box of bricks; else the brick count.
size_t karst_model_next_brick(const karst_model *model, karst_box range, size_t from);

// Runs a statement with `index` at each brick of a model that lies in `range`.
#define FOR_EACH_BRICK(index, model, range)                                                        \
    for (size_t index = karst_model_next_brick((model), (range), 0);                               \
         (index) < (model)->brick_count;                                                           \
         (index) = karst_model_next_brick((model), (range), (index) + 1))

// The same for the cells of a level.
size_t karst_model_next_cell(const model_level *level, karst_box range, size_t from);

// The generator's work at a step above 1, for valid regions.
void karst_model_fill_far(const karst_model *model, const karst_fill *fill);
karst_span karst_model_bound_far(const karst_model *model, const karst_region *region);

#endif
