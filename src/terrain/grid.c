#include "karst/grid.h"

#include "base/callback.h"
#include "base/coordinates.h"
#include "base/dispatch.h"
#include "base/memory.h"
#include "terrain/region.h"
#include "voxel/ground.h"

static void clear(const karst_grid *grid, karst_simd simd) {
    PICK_KERNEL(clear_ground, simd)(grid->samples, region_volume(&grid->region));
}

karst_result karst_grid_create(const karst_region *region, const karst_allocator *allocator,
                               karst_grid *grid, karst_error *error) {
    REQUIRE(grid, error, "the place for the grid is NULL");
    grid->samples = NULL;
    TRY(check_allocator(allocator, error));
    TRY(check_lattice(region, error));
    const karst_allocator memory = allocator_or_default(allocator);
    *grid = (karst_grid){*region,
                         memory_allocate(&memory, region_volume(region) * sizeof(karst_ground))};
    if (!grid->samples) {
        return out_of_memory(error);
    }
    clear(grid, KARST_SIMD_BEST);
    return KARST_OK;
}

void karst_grid_destroy(karst_grid *grid, const karst_allocator *allocator) {
    if (grid) {
        const karst_allocator memory = allocator_or_default(allocator);
        memory_release(&memory, grid->samples);
        *grid = (karst_grid){0};
    }
}

karst_result karst_grid_fill(const karst_grid *grid, const karst_generator *generator,
                             karst_simd simd, karst_error *error) {
    REQUIRE(grid && grid->samples, error, "the grid or its array of samples is NULL");
    REQUIRE(generator && generator->fill, error, "the generator or its fill callback is NULL");
    REQUIRE(generator->layers & KARST_LAYER_GROUND, error,
            "a grid needs a generator of ground, with KARST_LAYER_GROUND as its layer");
    TRY(karst_simd_check(simd, error));
    TRY(check_lattice(&grid->region, error));
    if (generator->check) {
        TRY_CALLBACK("the generator's check", NULL, error, generator->check, generator->context,
                     karst_default_blocks());
    }
    clear(grid, simd);
    const karst_fill fill = {.region = grid->region, .ground = grid->samples, .simd = simd};
    TRY_CALLBACK("the generator", &fill.region, error, generator->fill, generator->context, &fill);
    return KARST_OK;
}
