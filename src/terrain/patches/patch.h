// The stages that built-in generators share: surface heights, slopes, banding, filling, carving.
// They work on one patch of columns at a time, which keeps them on the stack and in the cache.
// Saved worlds depend on every constant in these stages and on the order of every operation.
#ifndef KARST_TERRAIN_PATCHES_PATCH_H
#define KARST_TERRAIN_PATCHES_PATCH_H

#include "base/coordinates.h"
#include "karst/generator.h"
#include "terrain/noise/octaves.h"

enum {
    // A chunk's ground is three patches, each of whole rows.
    PATCH_WIDTH = KARST_GROUND_SIZE,
    PATCH_DEPTH = 23,
    PATCH_ROOM = 1600, // Its columns, rounded up to whole vectors with a spare one of floats.
    // A patch with a margin of one column, from which its slopes are taken.
    SURFACE_WIDTH = PATCH_WIDTH + 2,
    SURFACE_DEPTH = PATCH_DEPTH + 2,
    SURFACE_PITCH = 80, // A whole number of vectors.
    // Caves are carved a sheet at a time. Its rows share most of the work of their noise.
    SHEET_WIDTH = 16,
    SHEET_ROWS = 4,
    SHEET_SLICES = 64,
    SHEET_VOLUME = SHEET_WIDTH * SHEET_ROWS * SHEET_SLICES,
};

_Static_assert(SHEET_VOLUME <= KARST_HOOK_SAMPLE_LIMIT &&
                   SURFACE_WIDTH * SURFACE_DEPTH <= KARST_HOOK_SAMPLE_LIMIT,
               "hooks get no more than they are promised");

// Heights in voxels. The spare row is for vectors that run past the last column.
typedef struct surface {
    _Alignas(64) float heights[SURFACE_DEPTH + 1][SURFACE_PITCH];
} surface;

// Sets the heights of a grid of at most SURFACE_WIDTH by SURFACE_DEPTH columns. Noise that is
// finer than `finest` voxels gives way to its mean effect.
typedef void surface_stage(const karst_terrain_desc *desc, const flat_grid *grid, int32_t finest,
                           surface *ground);

// A column, and those one voxel along X and along Z, from which its slope at full detail is taken.
enum { SPOT_HERE, SPOT_EAST, SPOT_SOUTH, SPOT_COUNT };

typedef struct spot_run {
    int32_t first, end;
} spot_run;

#define HERE_ALONE ((spot_run){SPOT_HERE, SPOT_HERE + 1})

// Does a surface stage's work at full detail for several spots, faster than one after another.
typedef void fine_surface_stage(const karst_terrain_desc *desc, const flat_grid *grid,
                                spot_run spots, surface ground[SPOT_COUNT]);

// Sets what a carving hook would, for at most PATCH_DEPTH rows and SHEET_SLICES slices.
typedef void carving_stage(uint32_t seed, const karst_region *sheet, float *distances);

// Carving stops at a depth under the surface, and at a height. A depth of 0 is no carving.
typedef struct carving_reach {
    float depth, bedrock;
} carving_reach;

// The columns of a patch, with no gaps between its rows.
typedef struct strata {
    _Alignas(64) float heights[PATCH_ROOM];
    float gains[PATCH_ROOM];  // The change in density for each voxel of height.
    float slopes[PATCH_ROOM]; // Rise over run, toward the next column along X and along Z.
    // The rest are its bands. Each column is cover, on soil, on rock. These are blocks or
    // materials, as the layer is.
    uint8_t cover[PATCH_ROOM], soil[PATCH_ROOM];
    uint8_t layers[PATCH_ROOM]; // What alternates with the soil, if the landform has layers.
    uint8_t depths[PATCH_ROOM]; // Blocks of the two together.
    uint8_t roofs[PATCH_ROOM];  // How near to the surface caves may come.
} strata;

enum { DEEPEST_SOIL = 60 };

// Far cells of snow that lie on snow are this many deep, or rock would stripe every steep slope.
enum { DRIFT_CELLS = 4 };

// A roof counts quarters of a voxel, from ROOF_AT_SURFACE up. The two ends have no such limit:
// caves are free, or left out.
enum { NO_ROOF = 0, ROOF_AT_SURFACE = 64, ROOF_UNITS = 4, SEALED_ROOF = 255 };

enum { BLOCK_OF_MATERIAL = KARST_STONE - KARST_MATERIAL_ROCK };

_Static_assert(KARST_MATERIAL_DIRT + BLOCK_OF_MATERIAL == KARST_DIRT &&
                   KARST_MATERIAL_GRASS + BLOCK_OF_MATERIAL == KARST_GRASS &&
                   KARST_MATERIAL_SAND + BLOCK_OF_MATERIAL == KARST_SAND &&
                   KARST_MATERIAL_SNOW + BLOCK_OF_MATERIAL == KARST_SNOW,
               "materials and blocks come in the same order");

// The part of a request that stands on one patch.
typedef struct patch {
    flat_grid grid;
    int32_t bottom, slices; // `bottom` is the height of the lowest slice.
    karst_block *blocks;    // The request's arrays, of which one is NULL.
    karst_ground *ground;
    uint8_t *tops;                        // May be NULL.
    size_t first, row_pitch, slice_pitch; // Where the patch lies in them.
} patch;

// Sets all but the heights, gains and slopes of `columns`. `fine` has those at full detail.
typedef void banding_stage(const karst_terrain_desc *desc, const flat_grid *grid,
                           const strata *fine, strata *columns);

// Adds to a patch that has been filled and carved. In a world of ground, it is also given the
// blocks, with only the columns' heights, gains and slopes.
typedef karst_result furnishing_stage(const karst_terrain_desc *desc, const strata *columns,
                                      const patch *target, karst_simd simd, karst_error *error);

// Adds up to TALLEST_GROWTH voxels to the land of a patch that has been filled and carved. `fine`
// has its heights and slopes at full detail.
typedef karst_result overgrowing_stage(const karst_terrain_desc *desc, const strata *fine,
                                       const strata *columns, const patch *target, karst_simd simd,
                                       karst_error *error);

enum { TALLEST_GROWTH = 256 };

// What sets a generator apart. `shape_finely`, `carve`, `furnish` and `overgrow` may be NULL.
typedef struct landform {
    surface_stage *shape;
    fine_surface_stage *shape_finely;
    banding_stage *band;
    carving_stage *carve;
    void (*add_layers)(const strata *columns, const patch *target); // After carving. May be NULL.
    furnishing_stage *furnish;                                      // Runs at step 1 only.
    overgrowing_stage *overgrow;                                    // Runs at steps above 1 only.
    bool has_roofs;
    int32_t sharp_step; // Up to this step, `shape` is known to leave nothing out. May be 0.
} landform;

// Carving stages: narrow caves, and roomier ones.
DECLARE_KERNEL(void, carve_caves, uint32_t seed, const karst_region *sheet, float *distances);
DECLARE_KERNEL(void, carve_caverns, uint32_t seed, const karst_region *sheet, float *distances);

// Sets heights, gains and slopes. `ground` has a margin around `grid`, and must all be finite.
DECLARE_KERNEL(void, measure_slopes, const flat_grid *grid, const surface *ground, strata *columns);

// The same at full detail, from the surface at each spot.
DECLARE_KERNEL(void, measure_fine_slopes, const flat_grid *grid, const surface ground[SPOT_COUNT],
               strata *columns);

// Bounds `count` columns from `first` on.
DECLARE_KERNEL(karst_span, span_columns, const strata *columns, int32_t first, int32_t count,
               uint32_t layer, carving_reach reach);

DECLARE_KERNEL(void, fill_blocks, const strata *columns, const patch *target);
DECLARE_KERNEL(void, fill_ground, const strata *columns, const patch *target);

// Hollows out a sheet of a filled patch. Its rows of columns start at `first`, and `pitch` apart.
DECLARE_KERNEL(void, carve_sheet, const strata *columns, int32_t first, int32_t pitch,
               carving_reach reach, const float *distances, const patch *sheet);

typedef struct survey_memo survey_memo;

// A generator's three callbacks, given its landform. `memo` must be NULL if the region is more than
// PATCH_WIDTH columns either way, and always may be.
karst_result karst_terrain_fill(const karst_terrain_desc *desc, landform form, survey_memo *memo,
                                const karst_fill *fill, karst_error *error);
karst_result karst_terrain_bound(const karst_terrain_desc *desc, landform form, survey_memo *memo,
                                 const karst_region *region, karst_simd simd, karst_span *span,
                                 karst_error *error);
karst_result karst_terrain_check(void *context, const karst_block_table *blocks,
                                 karst_error *error);

karst_result karst_terrain_check_desc(const karst_terrain_desc *desc, karst_error *error);

// Does a carving stage's work through the settings' hook, or through `carve` if they have none.
karst_result karst_terrain_ask_carving(const karst_terrain_desc *desc, carving_stage *carve,
                                       const karst_region *sheet, karst_simd simd, float *distances,
                                       karst_error *error);

// The hook that shapes the land at a step. Its `sample` may be NULL.
static inline const karst_terrain_hook *surface_hook(const karst_terrain_desc *desc, int32_t step) {
    return step > 1 && desc->mean_surface.sample ? &desc->mean_surface : &desc->surface;
}

// Whether the land at a step is known to have the heights that it has at full detail.
static inline bool is_sharp(const karst_terrain_desc *desc, int32_t sharp_step, int32_t step) {
    return step == 1 || (desc->surface.sample ? !desc->mean_surface.sample : step <= sharp_step);
}

// Does a surface stage's work through a hook, and refuses heights out of range.
karst_result karst_terrain_ask_surface(const karst_terrain_hook *hook, const flat_grid *grid,
                                       karst_simd simd, surface *ground, karst_error *error);

// The lowest block whose centre is above a surface.
static inline int32_t top_of(float height) {
    const int32_t toward_zero = (int32_t)height;
    const float rest = height - (float)toward_zero;
    return toward_zero + (rest >= 0.5F) - (rest < -0.5F);
}

// How many of a patch's slices lie below a height.
static inline int32_t slices_under(const patch *target, int32_t height) {
    return samples_before(height, target->bottom, target->slices, target->grid.step);
}

static inline int32_t slice_height(const patch *target, int32_t slice) {
    return (int32_t)(target->bottom + (int64_t)slice * target->grid.step);
}

// Rows that follow each other in the request's array are one run, which wastes no lanes.
static inline int32_t run_length(const patch *target) {
    const flat_grid *grid = &target->grid;
    return target->row_pitch == (size_t)grid->width ? grid->width * grid->depth : grid->width;
}

#endif
