// Generators: where a world's voxels come from.
#ifndef KARST_GENERATOR_H
#define KARST_GENERATOR_H

#include "karst/blocks.h"
#include "karst/ground.h"

/// The two layers of a world.
enum {
    KARST_LAYER_BLOCKS = 1 << 0,
    KARST_LAYER_GROUND = 1 << 1,
};

/// A request for the voxels of one layer. That layer's array has an item for each sample of the
/// region, all air on entry; the other is NULL.
typedef struct karst_fill {
    karst_region region;
    karst_block *blocks;
    karst_ground *ground;
    karst_simd simd; ///< The world's setting, to pass on to noise.
} karst_fill;

/// The heights between which a piece of terrain has anything to show.
typedef struct karst_span {
    int32_t bottom;
    int32_t top; ///< From this height up there is only air: no blocks, and density 255.
    /// 0: below `bottom` there is only air too. 1: there is only ground of density 0, and no
    /// blocks; or, from a generator with no ground, only KARST_BLOCK_SOLID blocks.
    uint32_t solid_below;
} karst_span;

/// Only `fill` is needed. A voxel must depend on its coordinates alone, since it may be asked for
/// again. `fill` and `bound` run on several threads at once, and report failure with karst_fail.
typedef struct karst_generator {
    karst_result (*fill)(void *context, const karst_fill *fill, karst_error *error);

    /// Bounds the terrain over a region's X and Z, so that sky and bedrock are never generated.
    /// The span may be wider than the truth, never narrower.
    karst_result (*bound)(void *context, const karst_region *region, karst_simd simd,
                          karst_span *span, karst_error *error);

    /// Runs once when a world is created, to refuse bad settings or an unsuitable block table.
    karst_result (*check)(void *context, const karst_block_table *blocks, karst_error *error);

    uint32_t layers; ///< The KARST_LAYER_* bits that `fill` is asked for; 0 means blocks.

    void *context;
    /// If not 0, a world keeps its own copy of this many bytes of the context.
    /// If 0, the context must outlive the world.
    size_t context_size;
} karst_generator;

/// The settings of the built-in generators.
typedef struct karst_terrain_desc {
    uint32_t seed;
    float base_height; ///< The mean height of the surface: -100,000 to 100,000 voxels.
    float amplitude;   ///< The most the surface may rise or sink from it: 0 to 100,000 voxels.
    float frequency;   ///< Of the broadest features, per voxel: 0.000001 to 16.
    int32_t octaves;   ///< Layers of ever finer detail: 1 to KARST_OCTAVE_LIMIT.
} karst_terrain_desc;

/// Hills around height 24 that stay between 0 and 64.
KARST_API karst_terrain_desc karst_hills_defaults(void);

/// Rolling hills of the default table's blocks. `desc` must last until a world is created from the
/// result; NULL means the defaults. Its callbacks allocate nothing, take about 64 KB of stack, and
/// refuse the regions that noise grids refuse.
KARST_API karst_generator karst_generator_hills(const karst_terrain_desc *desc);

#endif
