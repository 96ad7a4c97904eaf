// How likely an entry is to stand on a piece of land. Single structures, plants and the distant
// canopy all ask here, so they agree.
#ifndef KARST_TERRAIN_STRUCTURES_RULES_H
#define KARST_TERRAIN_STRUCTURES_RULES_H

#include "base/coordinates.h"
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

// The first block of air over the land.
static inline int32_t level_over(float height) {
    return floor_i32(height + 0.5F);
}

static inline bool is_firm(const karst_land *land) {
    return (land->flags == 0) & (fabsf(land->height) <= KARST_SURFACE_LIMIT);
}

// What the rules look at.
typedef struct site {
    float height, slope, temperature;
    uint32_t biome_bit; // 0 unless the land is firm.
    uint32_t surface;
} site;

static inline site site_on(const karst_land *land) {
    const uint32_t bit = (uint32_t)(is_firm(land) & (land->biome < BIOME_BITS))
                         << land->biome % BIOME_BITS;
    return (site){land->height, land->slope, land->temperature, bit, land->surface.block};
}

// It has no branches, so that loops over it are vectorised.
static inline bool allows(const karst_structure *entry, site place) {
    return ((entry->biomes & place.biome_bit) != 0) & (place.slope <= entry->max_slope) &
           ((entry->soil == KARST_AIR ? place.surface : entry->soil) == place.surface) &
           (place.height >= entry->altitude.min) & (place.height < entry->altitude.max);
}

// 1 well inside its range of temperatures, falling to 0 at the ends.
static inline float vigour(const karst_structure *entry, float temperature) {
    const float over = temperature - entry->temperature.min,
                under = entry->temperature.max - temperature;
    return saturated((over < under ? over : under) * (1 / TREE_LINE_WIDTH));
}

static inline karst_noise patch_noise(uint32_t seed, int32_t size) {
    return (karst_noise){roll(seed, size), KARST_FRACTAL_FBM, 3, 0.5F / (float)size, 2.7F, 0.55F};
}

// The values of its noise at which an entry grows. No patch has an edge at 0 or at 1.
static inline karst_interval patches_of(const karst_structure *entry) {
    const karst_interval range = entry->patch;
    const bool is_patchy = entry->patch_size != 0;
    return (karst_interval){(is_patchy & (range.min > 0)) ? range.min : -1,
                            (is_patchy & (range.max < 1)) ? range.max : 2};
}

// 1 within the patches, falling to 0 across their edges.
static inline float patch_share(karst_interval patches, float noise) {
    const float value = saturated(0.5F + 1.15F * noise);
    const float over = value - patches.min, under = patches.max - value;
    return saturated(0.5F + (over < under ? over : under) * (1 / PATCH_EDGE_WIDTH));
}

// The share of such sites that an entry takes.
static inline float chance_of(const karst_structure *entry, site place, float noise) {
    const float chance =
        entry->density * vigour(entry, place.temperature) * patch_share(patches_of(entry), noise);
    return allows(entry, place) ? chance : 0;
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
