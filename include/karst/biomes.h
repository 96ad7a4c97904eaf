// The biomes generator: continents, rivers, mountains and caves, under a table of biomes.
//
// Its functions need no world, allocate nothing and are safe on any thread. They give the same bits
// on every instruction set and compiler, and take up to about 150 KB of stack.
#ifndef KARST_BIOMES_H
#define KARST_BIOMES_H

#include "karst/generator.h"
#include "karst/land.h"
#include "karst/structures.h"

typedef struct karst_biome {
    char name[32]; ///< UTF-8 with a terminating zero.

    karst_interval elevation;   ///< Of the surface over sea level, in voxels.
    karst_interval temperature; ///< About -1 to 1 by the sea, and 1.5 less at `amplitude` over it.
    karst_interval moisture;    ///< About -1 to 1.

    karst_substance cover;   ///< The top block.
    karst_substance soil;    ///< The few under it.
    karst_substance patches; ///< Replaces the cover here and there,
    float patchiness;        ///< on about this share of the land: 0 to 1.
    /// Replace all these where the land is steeper than `steepest`, in level layers that alternate.
    karst_substance cliffs[2];
    float steepest; ///< Rise over run: 0 or more.

    /// The heights of landforms, each as a share of `amplitude`: 0 to 1. They are taken from the
    /// biomes whose elevations include KARST_LOWLAND, and blended across their borders.
    float hills, dunes, mesas;
} karst_biome;

#define KARST_BIOME_LIMIT 32
#define KARST_LOWLAND 16

/// A column has the first biome whose three ranges hold it, or else the last. Plain data: copy it
/// and change it freely.
typedef struct karst_biome_table {
    uint32_t count; ///< 1 to KARST_BIOME_LIMIT.
    karst_biome biomes[KARST_BIOME_LIMIT];
} karst_biome_table;

/// The biomes of the default table.
enum {
    KARST_BIOME_OCEAN,
    KARST_BIOME_SHALLOWS, ///< Rivers, lakes and the sea near its shore.
    KARST_BIOME_BEACH,
    KARST_BIOME_PEAKS,     ///< High snow.
    KARST_BIOME_MOUNTAINS, ///< High meadows and rock, over the tree line.
    KARST_BIOME_TUNDRA,    ///< Low snow.
    KARST_BIOME_TAIGA,     ///< Cool forest, which also climbs the mountains.
    KARST_BIOME_MESA,
    KARST_BIOME_DESERT,
    KARST_BIOME_SAVANNA,
    KARST_BIOME_FOREST,
    KARST_BIOME_PLAINS,
};

/// Start from karst_biomes_defaults.
typedef struct karst_biomes_desc {
    /// As for the other generators, hooks included, with these meanings:
    /// - `base_height` is sea level, rounded down: water fills the voxels under it.
    /// - `amplitude` is about the height of the highest peaks, and scales all other heights too.
    /// - `frequency` is that of mountain ridges, and scales all other widths too.
    /// - `octaves` counts the ever finer layers of hills and of gullies.
    /// - With KARST_LAYER_GROUND, water, crystals and structures are blocks in the other layer.
    karst_terrain_desc terrain;

    karst_biome_table biomes;
    karst_structure_table structures; ///< Its rules name biomes by their indices.
} karst_biomes_desc;

/// The default land, of blocks at seed 0, with its tables of biomes and structures.
KARST_API karst_biomes_desc karst_biomes_defaults(void);

/// `desc` must last until a world is created from the result, and NULL means the defaults. A table
/// that makes no sense is refused when the world is created, with the entry named.
KARST_API karst_generator karst_generator_biomes(const karst_biomes_desc *desc);

/// The land in `count` columns, which may lie anywhere. `step` is 1, or that of a distant request.
/// Columns are worked out 16 at a time, so ask for many at once. Fails for bad settings.
KARST_API karst_result karst_land_at(const karst_biomes_desc *desc, const karst_xz *columns,
                                     size_t count, int32_t step, karst_simd simd, karst_land *land,
                                     karst_error *error);

/// The same for a region's size.x * size.z columns, X fastest, at its step. Its Y is ignored.
KARST_API karst_result karst_land_grid(const karst_biomes_desc *desc, const karst_region *region,
                                       karst_simd simd, karst_land *land, karst_error *error);

/// The biome of a column: an entry of `desc`'s table, or NULL if the settings are bad.
KARST_API const karst_biome *karst_biome_at(const karst_biomes_desc *desc, int32_t x, int32_t z);

/// The built-in stages of height and of carving, to call or to give to another generator. They
/// ignore `desc`'s own hooks, and take regions of any size. `desc` must outlive them. Heights are
/// at full detail whatever the step; caves are everywhere, with no regard to the surface or the
/// sea.
KARST_API karst_terrain_hook karst_biomes_heights(const karst_biomes_desc *desc);
KARST_API karst_terrain_hook karst_biomes_caves(const karst_biomes_desc *desc);

/// A place to begin.
typedef struct karst_start {
    karst_vec3 feet;    ///< On the surface, in the middle of a column.
    karst_vec3 look_at; ///< A point in the best of the view.
} karst_start;

/// Finds dry, level land near the origin, with as much water, forest and mountain in sight as it
/// can. Where all is sea, it gives the surface of the water. It takes 5 to 30 milliseconds.
KARST_API karst_result karst_biomes_find_start(const karst_biomes_desc *desc, karst_start *start,
                                               karst_error *error);

#endif
