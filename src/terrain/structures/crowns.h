// The forest over a tile, in arrays that vectors can read.
#ifndef KARST_TERRAIN_STRUCTURES_CROWNS_H
#define KARST_TERRAIN_STRUCTURES_CROWNS_H

#include "terrain/structures/tiles.h"

typedef struct forest {
    // The fields of each column's site.
    float heights[TILE_COLUMNS], slopes[TILE_COLUMNS], temperatures[TILE_COLUMNS];
    uint32_t biome_bits[TILE_COLUMNS], surfaces[TILE_COLUMNS];
    uint32_t biomes; // All of those bits.

    float luck[TILE_COLUMNS];
    float taken[TILE_COLUMNS];      // The share of the present lattice's sites.
    float crowns[TILE_COLUMNS];     // Their area, for each unit of land.
    uint32_t entries[TILE_COLUMNS]; // Each picked at random, by its share of that.
} forest;

// Lets an entry take its share of the sites, with `area` of crowns for all of them. The tile must
// have its patches.
DECLARE_KERNEL(void, add_crowns, const tile *restrict part, const karst_structure *restrict entry,
               uint32_t index, float area, forest *restrict trees);

#endif
