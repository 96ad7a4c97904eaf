// The generator's heights and caves as hooks, for other generators.
#include "base/result.h"
#include "terrain/biomes/stages.h"
#include "terrain/region.h"

#include <string.h>

static karst_result check_request(const karst_biomes_desc *desc, karst_simd simd,
                                  const float *values, karst_error *error) {
    TRY(karst_biomes_check_desc(desc, error));
    REQUIRE(values, error, "the array for the samples is NULL");
    return karst_simd_check(simd, error);
}

static karst_result sample_heights(void *context, const karst_region *region, karst_simd simd,
                                   float *heights, karst_error *error) {
    const karst_biomes_desc *desc = context;
    TRY(check_request(desc, simd, heights, error));
    TRY(check_lattice_columns(region, error));
    surface ground;
    for (int32_t z = 0; z < region->size.z; z += SURFACE_DEPTH) {
        for (int32_t x = 0; x < region->size.x; x += SURFACE_WIDTH) {
            const flat_grid grid = columns_within(region, x, z, SURFACE_WIDTH, SURFACE_DEPTH);
            PICK_KERNEL(shape_biomes, simd)(&desc->terrain, &grid, 1, &ground);
            for (int32_t row = 0; row < grid.depth; row++) {
                memcpy(heights + (ptrdiff_t)(z + row) * region->size.x + x, ground.heights[row],
                       (size_t)grid.width * sizeof *heights);
            }
        }
    }
    return KARST_OK;
}

// Samples one row of columns, from slice `y` on.
static void sample_sheet(uint32_t seed, const karst_region *region, flat_grid row, int32_t y,
                         karst_simd simd, float *distances) {
    const karst_region sheet = {
        {(int32_t)row.x, (int32_t)(region->origin.y + (int64_t)y * region->step), (int32_t)row.z},
        {row.width, min_i32(SHEET_SLICES, region->size.y - y), 1},
        region->step};
    _Alignas(64) float found[SHEET_SLICES * PATCH_WIDTH];
    PICK_KERNEL(carve_caverns, simd)(seed, &sheet, found);
    const ptrdiff_t pitch = (ptrdiff_t)region->size.x * region->size.z;
    for (ptrdiff_t slice = 0; slice < sheet.size.y; slice++) {
        memcpy(distances + (y + slice) * pitch, found + slice * row.width,
               (size_t)row.width * sizeof *found);
    }
}

static karst_result sample_caves(void *context, const karst_region *region, karst_simd simd,
                                 float *distances, karst_error *error) {
    const karst_biomes_desc *desc = context;
    TRY(check_request(desc, simd, distances, error));
    TRY(check_lattice(region, error));
    for (int32_t y = 0; y < region->size.y; y += SHEET_SLICES) {
        for (int32_t z = 0; z < region->size.z; z++) {
            for (int32_t x = 0; x < region->size.x; x += PATCH_WIDTH) {
                sample_sheet(desc->terrain.seed, region,
                             columns_within(region, x, z, PATCH_WIDTH, 1), y, simd,
                             distances + (ptrdiff_t)z * region->size.x + x);
            }
        }
    }
    return KARST_OK;
}

// Neither hook writes through its context.
karst_terrain_hook karst_biomes_heights(const karst_biomes_desc *desc) {
    return (karst_terrain_hook){sample_heights, (void *)karst_biomes_or_defaults(desc)};
}

karst_terrain_hook karst_biomes_caves(const karst_biomes_desc *desc) {
    return (karst_terrain_hook){sample_caves, (void *)karst_biomes_or_defaults(desc)};
}
