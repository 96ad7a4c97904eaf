#include "terrain/terrain.h"

#include "base/coordinates.h"
#include "base/result.h"
#include "terrain/region.h"

// Within these a float places the surface to 1/64 of a voxel or better.
#define HEIGHT_LIMIT 100000

static karst_result check_desc(const karst_terrain_desc *desc, karst_error *error) {
    REQUIRE(desc, error, "the terrain settings are NULL");
    REQUIRE(desc->base_height >= -HEIGHT_LIMIT && desc->base_height <= HEIGHT_LIMIT, error,
            "base_height must be %d to %d, not %g", -HEIGHT_LIMIT, HEIGHT_LIMIT, desc->base_height);
    REQUIRE(desc->amplitude >= 0 && desc->amplitude <= HEIGHT_LIMIT, error,
            "amplitude must be 0 to %d, not %g", HEIGHT_LIMIT, desc->amplitude);
    karst_noise noise = karst_noise_defaults();
    noise.frequency = desc->frequency;
    noise.octaves = desc->octaves;
    return karst_noise_check(&noise, error);
}

karst_result karst_terrain_check(void *context, const karst_block_table *blocks,
                                 karst_error *error) {
    TRY(check_desc(context, error));
    TRY(karst_block_table_check(blocks, error));
    for (uint32_t block = KARST_STONE; block <= KARST_SNOW; block++) {
        REQUIRE(block < blocks->count && blocks->types[block].flags == KARST_BLOCK_SOLID, error,
                "the generator needs a solid block %u (%s) in the block table", block,
                karst_default_blocks()->types[block].name);
    }
    return KARST_OK;
}

void karst_terrain_octaves(octave_set *octaves, const karst_noise *noise, int32_t step) {
    karst_octaves_plan(octaves, noise, 2);
    while (step > 1 && octaves->count > 1 &&
           octaves->rates[octaves->count - 1] > (uint64_t)(PHASE_CELL / step)) {
        octaves->count--;
    }
}

// At most `width` by `depth` of a region's columns, from column (x, z) on.
static flat_grid columns_from(const karst_region *region, int32_t x, int32_t z, int32_t width,
                              int32_t depth) {
    return (flat_grid){
        region->origin.x + (int64_t)x * region->step, region->origin.z + (int64_t)z * region->step,
        min_i32(width, region->size.x - x), min_i32(depth, region->size.z - z), region->step};
}

static flat_grid with_margin(flat_grid grid) {
    return (flat_grid){grid.x - grid.step, grid.z - grid.step, grid.width + 2, grid.depth + 2,
                       grid.step};
}

karst_result karst_terrain_fill(const karst_terrain_desc *desc, surface_stage *shape,
                                const karst_fill *fill, karst_error *error) {
    TRY(check_desc(desc, error));
    REQUIRE(fill && fill->blocks, error, "the request or its array of blocks is NULL");
    TRY(karst_simd_check(fill->simd, error));
    const karst_region *region = &fill->region;
    TRY(karst_region_check(region, error));

    surface ground = {0};
    strata columns;
    const size_t row_pitch = (size_t)region->size.x;
    for (int32_t z = 0; z < region->size.z && region->size.y > 0; z += PATCH_DEPTH) {
        for (int32_t x = 0; x < region->size.x; x += PATCH_WIDTH) {
            const flat_grid patch = columns_from(region, x, z, PATCH_WIDTH, PATCH_DEPTH);
            const flat_grid surroundings = with_margin(patch);
            const patch_blocks target = {
                .blocks = fill->blocks + (size_t)z * row_pitch + x,
                .row_pitch = row_pitch,
                .slice_pitch = row_pitch * (size_t)region->size.z,
                .size = {patch.width, region->size.y, patch.depth},
                .bottom = region->origin.y,
                .step = region->step,
            };
            shape(desc, &surroundings, fill->simd, &ground);
            PICK_KERNEL(band_patch, fill->simd)(desc, &patch, &ground, &columns);
            PICK_KERNEL(fill_patch, fill->simd)(&columns, &target);
        }
    }
    return KARST_OK;
}

karst_result karst_terrain_bound(const karst_terrain_desc *desc, surface_stage *shape,
                                 const karst_region *region, karst_simd simd, karst_span *span,
                                 karst_error *error) {
    TRY(check_desc(desc, error));
    REQUIRE(span, error, "the place for the span is NULL");
    TRY(karst_simd_check(simd, error));
    TRY(karst_region_check_columns(region, error));
    REQUIRE(region->size.x > 0 && region->size.z > 0, error, "the region has no columns to bound");

    surface ground;
    *span = (karst_span){.bottom = INT32_MAX, .top = INT32_MIN, .solid_below = 1};
    for (int32_t z = 0; z < region->size.z; z += SURFACE_DEPTH) {
        for (int32_t x = 0; x < region->size.x; x += SURFACE_WIDTH) {
            const flat_grid grid = columns_from(region, x, z, SURFACE_WIDTH, SURFACE_DEPTH);
            shape(desc, &grid, simd, &ground);
            PICK_KERNEL(span_surface, simd)(&grid, &ground, span);
        }
    }
    // The lowest column's cover is on show, so it belongs inside the span.
    span->bottom -= min_i32(region->step, KARST_COORDINATE_LIMIT);
    return KARST_OK;
}
