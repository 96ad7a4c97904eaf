// A digest says how an edited chunk differs from the generator's terrain at each coarse level. It
// holds only what the edits changed, so the rest of the chunk looks just as its neighbours do.
//
// Each layer has an encoded array of 16-bit entries for each level at which it shows, over
// digest_cells. An entry is NO_CHANGE, a sample of ground, or a block with its top in the high
// byte.
#ifndef KARST_WORLD_FAR_DIGEST_H
#define KARST_WORLD_FAR_DIGEST_H

#include "base/dispatch.h"
#include "world/far/sampling.h"

enum {
    CHUNK_LEVEL = 6, // Its cells are whole chunks.
    DIGEST_LEVELS = KARST_LEVEL_LIMIT + 1,
    DIGEST_SIZE = KARST_CHUNK_SIZE / 2 + 1, // The most entries along an axis.
    DIGEST_VOLUME = DIGEST_SIZE * DIGEST_SIZE * DIGEST_SIZE,
    NO_CHANGE = 0,
};

// It is saved as it is, little-endian, and the arrays follow it.
typedef struct digest_header {
    uint32_t starts[LAYERS * DIGEST_LEVELS + 1]; // From the header's end, by layer and level.
    uint32_t levels[LAYERS];                     // Bit L: the layer shows at level L.
    // Above CHUNK_LEVEL many chunks share a cell of blocks, so these stand in for arrays.
    int32_t blocks_gained; // Less those lost.
    uint32_t commonest_gained;
} digest_header;

static inline const digest_header *header_of(const uint8_t *digest) {
    return (const void *)digest;
}

static inline uint32_t levels_shown(const digest_header *header) {
    return header->levels[LAYER_BLOCKS] | header->levels[LAYER_GROUND];
}

// Whether any bytes have a header that makes sense, and arrays that fill the rest.
bool karst_digest_is_framed(const uint8_t *digest, size_t size, const karst_block_table *table);

// The samples or cells of a level that are a chunk's own. There may be no samples.
static inline karst_box owned_cells(karst_int3 chunk, int32_t level, layer_index layer) {
    const karst_box own = box_of_chunk(chunk);
    return layer == LAYER_GROUND ? samples_in(own, level) : box_coarser(own, level);
}

// Ground adds the samples on the chunk's upper faces, which a surface within it may come near.
static inline karst_box digest_cells(karst_int3 chunk, int32_t level, layer_index layer) {
    return box_stretched(owned_cells(chunk, level, layer), 0,
                         layer == LAYER_GROUND && level <= CHUNK_LEVEL);
}

static inline cell_layout digest_layout(karst_box cells) {
    return (cell_layout){box_size(cells), sizeof(uint16_t)};
}

// Distances are in units of density at full detail.
enum {
    VOXEL = KARST_DENSITY_PER_STEP,
    OUT_OF_SIGHT = 96 * VOXEL, // Stands for any distance to a surface that is not in the chunk.
};

// How a sample lies to the nearest surface in the chunk, at full detail.
typedef struct bearing {
    int16_t distance;
    uint8_t material; // Of the surface, if the sample is solid.
    uint8_t is_open;
} bearing;

// A word for each row of a chunk's blocks, by Y and Z.
typedef struct block_rows {
    uint64_t differs[KARST_CHUNK_AREA];
    uint64_t filled[2][KARST_CHUNK_AREA]; // Before and after.
} block_rows;

// What is worked out once for all levels.
typedef union layer_survey {
    block_rows rows;
    bearing bearings[2][DIGEST_VOLUME]; // Of the samples of level 1, before and after.
} layer_survey;

// One layer of an edited chunk, while its digest is made.
typedef struct layer_change {
    const karst_world_desc *desc;
    const void *before, *after; // The generator's array, and the edited one.
    layer_survey *survey;
    karst_box changed; // From the chunk's corner, the hull of the changed blocks or bearings.
    int32_t count;
} layer_change;

typedef struct surface_points {
    uint32_t points[2][DIGEST_VOLUME];
} surface_points;

static inline bool is_near_surface(karst_ground sample) {
    return karst_ground_density(sample) > 0 && karst_ground_density(sample) < KARST_GROUND_AIR;
}

// Blocks show once they would cover an eighth of a cell's side. A tower one block thick then lasts
// to level 3 and a wall to level 6, while a lone block ends at level 1.
static inline bool are_enough_blocks(int32_t count, int32_t level) {
    return count * 8 >= 1 << 2 * level;
}

// Ground shows once its changed samples amount to a 32nd of a cell.
static inline bool is_enough_ground(int32_t count, int32_t level) {
    return count * 32 >= 1 << 3 * min_i32(level, CHUNK_LEVEL);
}

// distances.simd.c. `solid` is the highest density that is.
DECLARE_KERNEL(void, find_bearings, const karst_ground *ground, uint8_t solid,
               surface_points *scratch, bearing *bearings);

// These count what has changed, and make the survey.
DECLARE_KERNEL(void, compare_ground, layer_change *change, surface_points *scratch);
DECLARE_KERNEL(void, compare_blocks, layer_change *change, digest_header *header);

// Those of a level's digest_cells that may have changed and, of blocks, those just above.
static inline karst_box cells_needed(const layer_change *change, karst_box cells, int32_t level,
                                     layer_index layer) {
    karst_box needed = layer == LAYER_GROUND ? samples_in(change->changed, level)
                                             : box_coarser(change->changed, level);
    needed.max.y += layer == LAYER_BLOCKS;
    return box_intersection(box_moved(needed, cells.min), cells);
}

// These write the entries of all a level's cells, given the generator's for those that are needed.
DECLARE_KERNEL(void, digest_ground, const layer_change *change, const far_window *generated,
               karst_box cells, uint16_t *entries);
DECLARE_KERNEL(void, digest_blocks, const layer_change *change, const far_window *generated,
               uint16_t *entries);

// How many notches of a far cell are filled.
static inline int32_t notches_of(karst_block block, uint8_t top) {
    return block == KARST_AIR ? 0 : top > 0 && top < KARST_CELL_NOTCHES ? top : KARST_CELL_NOTCHES;
}

#endif
