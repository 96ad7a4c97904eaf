// The land, column by column: what the biomes generator tells, and what structures stand on.
#ifndef KARST_LAND_H
#define KARST_LAND_H

#include "karst/blocks.h"

/// From `min` up to but not including `max`. Either may be infinite.
typedef struct karst_interval {
    float min, max;
} karst_interval;

/// What something is made of, in each layer.
typedef struct karst_substance {
    karst_block block; ///< In a biome, it must be a KARST_BLOCK_SOLID type.
    uint8_t material;
} karst_substance;

/// A column of voxels.
typedef struct karst_xz {
    int32_t x, z;
} karst_xz;

enum {
    KARST_LAND_UNDER_WATER = 1 << 0,
    KARST_LAND_CLIFF = 1 << 1,      ///< Steeper than its biome's cover can lie on.
    KARST_LAND_CAVE_MOUTH = 1 << 2, ///< A cave may have opened or worn away the surface.
};

/// The land in one column, before caves and structures.
typedef struct karst_land {
    /// Of the surface, as it is generated at the step asked for. Ground's surface lies there, and
    /// the first block of air or water is at floor(height + 0.5). No other field depends on the
    /// step.
    float height;
    float slope; ///< Rise over run.
    float temperature, moisture;
    karst_substance surface; ///< The biome's cover, or its cliff.
    uint8_t biome;           ///< An index into the table.
    uint8_t flags;           ///< KARST_LAND_* bits.
} karst_land;

#endif
