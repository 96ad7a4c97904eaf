// The stages that built-in generators share: surface heights, then banding, then filling.
// They work on one patch of columns at a time, which keeps them on the stack and in the cache.
#ifndef KARST_TERRAIN_TERRAIN_H
#define KARST_TERRAIN_TERRAIN_H

#include "karst/generator.h"
#include "terrain/octaves.h"

enum {
    PATCH_WIDTH = 64,
    PATCH_DEPTH = 32,
    PATCH_COLUMNS = PATCH_WIDTH * PATCH_DEPTH,
    // A patch with a margin of one column, from which its slopes are taken.
    SURFACE_WIDTH = PATCH_WIDTH + 2,
    SURFACE_DEPTH = PATCH_DEPTH + 2,
    SURFACE_PITCH = 80, // A whole number of vectors.
};

// Heights in voxels. A block is solid if its centre is not above the surface.
typedef struct surface {
    _Alignas(64) float heights[SURFACE_DEPTH][SURFACE_PITCH];
} surface;

// Sets the heights of a grid of at most SURFACE_WIDTH by SURFACE_DEPTH columns.
typedef void surface_stage(const karst_terrain_desc *desc, const flat_grid *grid, karst_simd simd,
                           surface *ground);

// What each column of a patch is made of, in rows of PATCH_WIDTH: one block of cover, on soil, on
// stone.
typedef struct strata {
    _Alignas(64) int32_t top[PATCH_COLUMNS]; // The lowest air.
    uint8_t depth[PATCH_COLUMNS];            // Of the cover and soil together.
    karst_block cover[PATCH_COLUMNS];
    karst_block soil[PATCH_COLUMNS];
} strata;

// The part of a region that stands on one patch.
typedef struct patch_blocks {
    karst_block *blocks;
    size_t row_pitch, slice_pitch;
    karst_int3 size;
    int32_t bottom; // The height of the lowest slice.
    int32_t step;
} patch_blocks;

// The lowest air above a surface.
static inline int32_t top_of(float height) {
    const float rounded = height + 0.5F;
    const int32_t toward_zero = (int32_t)rounded;
    return toward_zero - (rounded < (float)toward_zero);
}

// `ground` has a margin around `patch`. Whole rows are banded, so all of it must be finite.
DECLARE_KERNEL(void, band_patch, const karst_terrain_desc *desc, const flat_grid *patch,
               const surface *ground, strata *columns);

// Widens the span to hold the grid's tops.
DECLARE_KERNEL(void, span_surface, const flat_grid *grid, const surface *ground, karst_span *span);

DECLARE_KERNEL(void, fill_patch, const strata *columns, const patch_blocks *patch);

// Noise for a stage, without the octaves that are finer than a step above 1.
void karst_terrain_octaves(octave_set *octaves, const karst_noise *noise, int32_t step);

// A generator's three callbacks, given its surface.
karst_result karst_terrain_fill(const karst_terrain_desc *desc, surface_stage *shape,
                                const karst_fill *fill, karst_error *error);
karst_result karst_terrain_bound(const karst_terrain_desc *desc, surface_stage *shape,
                                 const karst_region *region, karst_simd simd, karst_span *span,
                                 karst_error *error);
karst_result karst_terrain_check(void *context, const karst_block_table *blocks,
                                 karst_error *error);

#endif
