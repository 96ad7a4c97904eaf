// How likely an entry is to stand on a piece of land. Single structures, plants and the distant
// canopy all ask here, so they agree.
#ifndef KARST_TERRAIN_STRUCTURES_RULES_H
#define KARST_TERRAIN_STRUCTURES_RULES_H

#include "base/simd/words.h"
#include "karst/noise.h"
#include "karst/structures.h"
#include "terrain/structures/dice.h"

#include <math.h>

#define TREE_LINE_WIDTH 0.2F // In temperature.
#define PATCH_EDGE_WIDTH 0.12F

enum { BIOME_BITS = 32 };

// A bit for each entry of a table.
typedef uint32_t entry_set;

// NaN gives 0.
static inline float saturated(float value) {
    const float positive = value > 0 ? value : 0;
    return positive < 1 ? positive : 1;
}

// Rounds down a value that fits an int32_t.
static inline int32_t floor_i32(float value) {
    const int32_t toward_zero = (int32_t)value;
    return toward_zero - (value < (float)toward_zero);
}

// The first block of air over the land.
static inline int32_t level_over(const karst_land *land) {
    return floor_i32(land->height + 0.5F);
}

static inline bool is_firm(const karst_land *land) {
    return (land->flags == 0) & (fabsf(land->height) <= KARST_SURFACE_LIMIT);
}

static inline uint32_t biome_bit(const karst_land *land) {
    return (uint32_t)(land->biome < BIOME_BITS) << land->biome % BIOME_BITS;
}

// The land must be firm.
static inline bool allows(const karst_structure *entry, const karst_land *land) {
    return ((entry->biomes & biome_bit(land)) != 0) & (land->slope <= entry->max_slope) &
           ((entry->soil == KARST_AIR) | (entry->soil == land->surface.block)) &
           (land->height >= entry->altitude.min) & (land->height < entry->altitude.max);
}

// 1 well inside its range of temperatures, falling to 0 at the ends.
static inline float vigour(const karst_structure *entry, const karst_land *land) {
    const float over = land->temperature - entry->temperature.min;
    const float under = entry->temperature.max - land->temperature;
    return saturated((over < under ? over : under) * (1 / TREE_LINE_WIDTH));
}

static inline karst_noise patch_noise(uint32_t seed, int32_t size) {
    return (karst_noise){roll(seed, size), KARST_FRACTAL_FBM, 3, 0.5F / (float)size, 2.7F, 0.55F};
}

// The values of its noise at which an entry grows. No patch has an edge at 0 or at 1.
static inline karst_interval patches_of(const karst_structure *entry) {
    return (karst_interval){entry->patch_size && entry->patch.min > 0 ? entry->patch.min : -1,
                            entry->patch_size && entry->patch.max < 1 ? entry->patch.max : 2};
}

// 1 within the patches, falling to 0 across their edges.
static inline float patch_share(karst_interval patches, float noise) {
    const float value = saturated(0.5F + 1.15F * noise);
    const float over = value - patches.min, under = patches.max - value;
    return saturated(0.5F + (over < under ? over : under) * (1 / PATCH_EDGE_WIDTH));
}

// The share of sites that an entry takes on land that allows it.
static inline float chance_of(const karst_structure *entry, const karst_land *land, float noise) {
    return entry->density * vigour(entry, land) * patch_share(patches_of(entry), noise);
}

// Those of a set that share their sites with its first.
static inline entry_set first_lattice(const karst_structure_table *table, entry_set set) {
    const int32_t spacing = table->entries[__builtin_ctz(set)].spacing;
    entry_set lattice = 0;
    FOR_EACH_BIT(index, set) {
        lattice |= (uint32_t)(table->entries[index].spacing == spacing) << index;
    }
    return lattice;
}

#endif
