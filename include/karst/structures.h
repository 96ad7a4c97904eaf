// Structures: trees, boulders, ruins, plants and models, set on the land by a table of rules.
//
// What stands where depends on coordinates alone, so structures cross chunk borders whole, in any
// order. These functions allocate nothing, take up to 100 KB of stack, and are safe on any thread.
#ifndef KARST_STRUCTURES_H
#define KARST_STRUCTURES_H

#include "karst/land.h"
#include "karst/model.h"

/// Each kind's comment gives the heights that it can have.
typedef int32_t karst_structure_kind;
enum {
    KARST_STRUCTURE_OAK = 1,  ///< 5 to 24. A round, lobed crown.
    KARST_STRUCTURE_BIRCH,    ///< 6 to 24. A slender crown.
    KARST_STRUCTURE_PINE,     ///< 5 to 48. A cone, in tiers.
    KARST_STRUCTURE_OLD_TREE, ///< 14 to 48. A thick trunk, with roots and boughs.
    KARST_STRUCTURE_ACACIA,   ///< 5 to 16. A forked trunk under flat crowns.
    KARST_STRUCTURE_PALM,     ///< 5 to 16.
    KARST_STRUCTURE_BUSH,     ///< 2 to 6.
    KARST_STRUCTURE_CACTUS,   ///< 2 to 12.
    KARST_STRUCTURE_BOULDER,  ///< 2 to 16.
    KARST_STRUCTURE_RUIN,     ///< 6 to 64. A broken tower and the walls of its hall.
    KARST_STRUCTURE_PLANT,    ///< One block. Every column is a site, and heights are ignored.
    KARST_STRUCTURE_MODEL,    ///< Heights are ignored.
};

enum {
    KARST_STRUCTURE_LIMIT = 32,
    KARST_STRUCTURE_WIDTH_LIMIT = 64,   ///< Of a model, along X and along Z.
    KARST_STRUCTURE_HEIGHT_LIMIT = 256, ///< Of a model.
    KARST_STRUCTURE_SPACING_LIMIT = 65536,
};

#define KARST_ANY_BIOME UINT32_MAX

/// One entry of a table. Start from karst_structure_defaults or karst_structure_from_model.
typedef struct karst_structure {
    char name[32]; ///< UTF-8 with a terminating zero.
    karst_structure_kind kind;
    int32_t min_height, max_height; ///< In voxels over the land, both included.
    karst_block body;               ///< The trunk, the stone or the plant.
    /// A tree's leaves, or the moss on stone. From afar, trees and models merge into a canopy of
    /// this block, or of this material on smooth ground. A model whose block is air makes none.
    karst_substance foliage;
    karst_block soil; ///< The only surface that it stands on, or air for any.

    const karst_model *model;                      ///< Must outlive any world that uses the table.
    karst_block block_map[KARST_BLOCK_TYPE_LIMIT]; ///< For each palette entry. Air is left out.
    /// Bit t allows t quarter turns, counter-clockwise from above: 1 to 15.
    uint32_t turns;
    int32_t sink; ///< Layers of the model that lie underground: 0 up to its height.

    /// The land is cut into squares this wide, each with one site at a random place. At least 3,
    /// and at least a third of the structure's width.
    int32_t spacing;
    /// The share of sites that it takes where its rules hold: 0 to 1. Entries of equal spacing
    /// share their sites, and earlier ones are served first. Of two plants, the earlier stays.
    float density;
    /// Not 0 to keep other structures off its ground, except plants. Of two that do, the earlier
    /// entry stays.
    uint32_t clears;

    uint32_t biomes;         ///< Bit i allows biome i.
    float max_slope;         ///< Rise over run: 0 or more.
    karst_interval altitude; ///< Heights of the land.
    /// It thins out, and grows shorter, over the last 0.2 at either end. That makes a tree line.
    karst_interval temperature;
    /// Not 0 to grow in patches about this many voxels wide, where a noise lies within `patch`.
    /// Entries of equal size share that noise, whose values spread about evenly from 0 to 1.
    int32_t patch_size;
    karst_interval patch;
} karst_structure;

/// Plain data: copy it and change it freely. karst_biomes_defaults has one for the default biomes.
typedef struct karst_structure_table {
    uint32_t count; ///< 0 to KARST_STRUCTURE_LIMIT.
    karst_structure entries[KARST_STRUCTURE_LIMIT];
} karst_structure_table;

/// An entry of a kind, of default blocks, that grows on any gentle, dry land.
/// An unknown kind gives an entry that fails the check.
KARST_API karst_structure karst_structure_defaults(karst_structure_kind kind);

/// An entry that scatters a model over level land, turned any way, in the solid blocks nearest to
/// its colours. `blocks` may be NULL for the default table. Fails with KARST_ERROR_LIMIT for a
/// model that is too large.
KARST_API karst_result karst_structure_from_model(const karst_model *model,
                                                  const karst_block_table *blocks,
                                                  karst_structure *entry, karst_error *error);

/// Appends an entry. Fails with KARST_ERROR_LIMIT when the table is full.
KARST_API karst_result karst_structure_table_add(karst_structure_table *table,
                                                 const karst_structure *entry, karst_error *error);

/// Fails, naming the entry, if the table makes no sense: with KARST_ERROR_LIMIT for a model that is
/// too large, and otherwise with KARST_ERROR_ARGUMENT. `blocks` may be NULL for the default table.
KARST_API karst_result karst_structure_table_check(const karst_structure_table *table,
                                                   const karst_block_table *blocks,
                                                   karst_error *error);

/// The structures of a generator of your own. The biomes generator has them built in.
typedef struct karst_structure_stage {
    const karst_structure_table *table;
    uint32_t seed;
    uint32_t layer; ///< What the land is made of: KARST_LAYER_BLOCKS (or 0) or KARST_LAYER_GROUND.

    /// Sets the land of each column from its coordinates alone, as it is generated at `step`.
    /// Nothing stands on land that has a flag, or a height past KARST_SURFACE_LIMIT.
    karst_result (*land_at)(void *context, const karst_xz *columns, size_t count, int32_t step,
                            karst_simd simd, karst_land *land, karst_error *error);
    void *context;

    /// Holds the heights of all land without flags, so that requests far over or under it cost
    /// nothing. All zeros means that they are unknown.
    karst_interval heights;
} karst_structure_stage;

/// Adds structures to a request that has its terrain already. Call it for both layers of a smooth
/// world: structures are blocks, but distant forests are ground.
KARST_API karst_result karst_structures_fill(const karst_structure_stage *stage,
                                             const karst_fill *fill, karst_error *error);

/// Widens the span of the terrain over a region to hold its structures too.
KARST_API karst_result karst_structures_bound(const karst_structure_stage *stage,
                                              const karst_region *region, karst_simd simd,
                                              karst_span *span, karst_error *error);

#endif
