// Grids: ground of any size in one array, to fill and mesh with no world.
#ifndef KARST_GRID_H
#define KARST_GRID_H

#include "karst/generator.h"

/// The most samples in a grid.
#define KARST_GRID_LIMIT (1 << 30)

/// Plain data, which may point to an array of your own.
typedef struct karst_grid {
    karst_region region;
    karst_ground *samples; ///< One for each sample of the region, in its order.
} karst_grid;

/// Makes a grid of air, for any region that noise grids take. `allocator` may be NULL. On failure
/// the grid has no samples.
KARST_API karst_result karst_grid_create(const karst_region *region,
                                         const karst_allocator *allocator, karst_grid *grid,
                                         karst_error *error);

/// Frees a grid that karst_grid_create made with the same allocator. Accepts NULL, and leaves the
/// grid with no samples.
KARST_API void karst_grid_destroy(karst_grid *grid, const karst_allocator *allocator);

/// Replaces every sample with what a generator of ground gives, after running its `check` on the
/// default block table. A refused argument changes nothing; if `fill` fails, the samples are
/// unspecified.
KARST_API karst_result karst_grid_fill(const karst_grid *grid, const karst_generator *generator,
                                       karst_simd simd, karst_error *error);

#endif
