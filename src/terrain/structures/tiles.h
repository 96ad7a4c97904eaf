// Going through every column of a request, a tile at a time.
#ifndef KARST_TERRAIN_STRUCTURES_TILES_H
#define KARST_TERRAIN_STRUCTURES_TILES_H

#include "base/dispatch.h"
#include "terrain/structures/stage.h"

enum { TILE_COLUMNS = 832 };

typedef struct tile {
    karst_region region; // Of its columns.
    karst_xz first;      // Its first column, among the request's samples.
    int32_t count;

    int32_t noise_size; // The patch size that `noise` holds, or 0.
    float noise[TILE_COLUMNS];
} tile;

typedef karst_result tile_filler(const request *job, tile *part, const karst_fill *fill);

karst_result karst_fill_tiles(const request *job, const karst_fill *fill, tile_filler *fill_tile);

// Has `noise` hold that of an entry's patches, if it has any.
karst_result karst_tile_patches(const request *job, tile *part, const karst_structure *entry);

// A column's place among the request's samples.
static inline karst_int3 sample_of(const tile *part, int32_t column) {
    return (karst_int3){part->first.x + column % part->region.size.x, 0,
                        part->first.z + column / part->region.size.x};
}

static inline int32_t coordinate_of(int32_t origin, int32_t sample, int32_t step) {
    return (int32_t)((uint32_t)origin + (uint32_t)sample * (uint32_t)step);
}

// Asks about the land in some of a tile's columns.
karst_result karst_tile_land(const request *job, const tile *part, const uint32_t *columns,
                             size_t count, karst_land *land);

// Sets a random share for each column, from its coordinates and the seed.
DECLARE_KERNEL(void, tile_luck, const tile *part, uint32_t seed, float *luck);

// Lists the columns whose luck for an entry is less than its chance on the best of land. The tile
// must have the entry's patches. May write a vector past the list.
DECLARE_KERNEL(size_t, lucky_columns, const tile *part, const karst_structure *entry,
               uint32_t index, const float *luck, uint32_t *columns);

#endif
