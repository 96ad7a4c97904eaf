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
///
/// Distant terrain is asked for at steps above 1. It is enough to give the voxel at each sample.
/// To keep it from aliasing, leave out what is finer than the step, and keep its mean. Ground
/// should change by KARST_DENSITY_PER_STEP for each step, with its surface's material three steps
/// deep.
typedef struct karst_fill {
    karst_region region;
    karst_block *blocks;
    karst_ground *ground;
    karst_simd simd; ///< The world's setting, to pass on to noise.
    /// NULL, or for far blocks from a generator that `fills_tops`, a 0 for each sample. A sample
    /// then stands at the middle of the floor of a cube one step wide. Where a surface runs through
    /// that cell, give it the surface's block, and karst_cell_top as its top. Leave plants out.
    uint8_t *tops;
} karst_fill;

/// The top of a cell, `step` voxels high, of which the lowest `height` are filled: 1 to `step`.
static inline uint8_t karst_cell_top(int32_t height, int32_t step) {
    const int32_t notches = (int32_t)(height * (double)KARST_CELL_NOTCHES / step + 0.5);
    return (uint8_t)(notches > 1 ? notches : 1);
}

/// The heights between which a piece of terrain has anything to show.
typedef struct karst_span {
    int32_t bottom;
    int32_t top; ///< From this height up there is only air: no blocks, and density 255.
    /// 0: below `bottom` there is only air too. 1: there is only ground of density 0, and no
    /// blocks; or, from a generator with no ground, only KARST_BLOCK_SOLID blocks.
    uint32_t solid_below;
} karst_span;

/// Standing liquid that fills a world's low ground.
///
/// At step 1 `fill` writes it as blocks, and a span's `top` is at least its height. Over smooth
/// ground it goes in each voxel that is not solid, and in the solid one under that; meshes carry
/// its surface on into the shore. At coarser steps `fill` gives only the sea bed, and the world
/// adds the surface wherever the terrain leaves that height open.
typedef struct karst_sea {
    int32_t height;    ///< Of its surface: the highest voxels of liquid are at height - 1.
    karst_block block; ///< A KARST_BLOCK_LIQUID, or 0 for no sea.
} karst_sea;

/// Only `fill` is needed. A voxel must depend on its coordinates alone, since it may be asked for
/// again. `fill` and `bound` run on several threads at once. Callbacks return KARST_OK, or fail
/// with karst_fail; a positive result counts as KARST_ERROR_GENERATOR.
typedef struct karst_generator {
    karst_result (*fill)(void *context, const karst_fill *fill, karst_error *error);

    /// Bounds the terrain over a region's X and Z, so that sky and bedrock are never generated.
    /// The span may be wider than the truth, never narrower.
    karst_result (*bound)(void *context, const karst_region *region, karst_simd simd,
                          karst_span *span, karst_error *error);

    /// Runs once when a world is created, to refuse bad settings or an unsuitable block table.
    karst_result (*check)(void *context, const karst_block_table *blocks, karst_error *error);

    uint32_t layers; ///< The KARST_LAYER_* bits that `fill` is asked for; 0 means blocks.
    /// Not 0 if `fill` sets `tops`, and takes requests for them that reach outside the map. If 0,
    /// far surfaces are found by many small fills at other heights, which is far slower.
    uint32_t fills_tops;
    karst_sea sea;

    void *context;
    /// If not 0, a world keeps its own copy of this many bytes of the context.
    /// If 0, the context must outlive the world.
    size_t context_size;
} karst_generator;

/// Replaces one stage of a built-in generator, if `sample` is not NULL. It must set every value
/// from its coordinates alone, and runs on several threads at once. It is asked for at most
/// KARST_HOOK_SAMPLE_LIMIT samples at a time, which may lie one step outside the region asked of
/// the generator. A failure reaches the caller.
typedef struct karst_terrain_hook {
    karst_result (*sample)(void *context, const karst_region *region, karst_simd simd,
                           float *values, karst_error *error);
    void *context; ///< Must outlive any world that uses the generator.
} karst_terrain_hook;

#define KARST_HOOK_SAMPLE_LIMIT 4288

/// The surface stays within this many voxels of height 0.
#define KARST_SURFACE_LIMIT 1000000

/// The settings of the built-in generators. Start from a generator's defaults.
typedef struct karst_terrain_desc {
    uint32_t seed;
    /// The usual height of the surface: -100,000 to 100,000 voxels. Sand lies below about
    /// base_height - 0.25 * amplitude - 2, and snow above about base_height + 0.5 * amplitude + 4.
    float base_height;
    float amplitude; ///< The most the surface may rise or sink from it: 0 to 100,000 voxels.
    float frequency; ///< Of the broadest features, per voxel: 0.000001 to 16.
    int32_t octaves; ///< Layers of ever finer detail: 1 to KARST_OCTAVE_LIMIT.

    /// KARST_LAYER_BLOCKS (or 0) or KARST_LAYER_GROUND. Set it before making the generator.
    uint32_t layer;

    /// How far under the surface caves or `carving` reach: 0 to 100,000 voxels. They close
    /// smoothly there. Built-in caves also close at 0.55 * max(amplitude, carve_depth) under
    /// base_height.
    float carve_depth;

    /// Sets the surface's height over the centre of each column, in size.x * size.z values, X
    /// fastest. Ground's surface lies at that height, and blocks end at floor(height + 0.5).
    /// A height past KARST_SURFACE_LIMIT, or NaN, fails with KARST_ERROR_GENERATOR.
    karst_terrain_hook surface;

    /// Shapes distant terrain in place of `surface`, which still picks its materials. It sets the
    /// mean height over a square one step wide around each column, so that nothing aliases.
    karst_terrain_hook mean_surface;

    /// Sets each sample's distance from the nearest cave wall, in voxels: positive in a cave, and
    /// negative in rock. Values come in the region's order. NaN carves nothing. It is not asked
    /// at a step above both 1 and `carve_depth`.
    karst_terrain_hook carving;
} karst_terrain_desc;

/// Defaults, of blocks, whose surface stays between heights 0 and 64.
KARST_API karst_terrain_desc karst_hills_defaults(void);
KARST_API karst_terrain_desc karst_ridged_defaults(void);
KARST_API karst_terrain_desc karst_caves_defaults(void);

/// Rolling hills, of the default table's blocks or the default palette's materials.
///
/// For every built-in generator, `desc` must last until a world is created from the result, and
/// NULL means its defaults. The callbacks allocate nothing, take about 100 KB of stack, and refuse
/// the regions that noise grids refuse.
KARST_API karst_generator karst_generator_hills(const karst_terrain_desc *desc);

/// Mountains with sharp crests.
KARST_API karst_generator karst_generator_ridged(const karst_terrain_desc *desc);

/// Hills carved into caves and overhangs.
KARST_API karst_generator karst_generator_caves(const karst_terrain_desc *desc);

typedef struct karst_moved_desc {
    karst_generator original;
    karst_int3 offset; ///< Added to the coordinates of the original's voxels, and of its sea.
} karst_moved_desc;

/// Another generator's terrain, somewhere else. Neither `desc` nor the original's context is
/// copied: both must outlive any world made from the result. NULL gives one that worlds refuse.
KARST_API karst_generator karst_generator_moved(const karst_moved_desc *desc);

#endif
