// Refusing settings and block tables that the built-in generators cannot work with.
#include "base/result.h"
#include "terrain/patches/patch.h"

// Within these a float places the surface to 1/64 of a voxel or better.
#define HEIGHT_LIMIT 100000

static karst_result check_height(const char *name, float value, int32_t lowest,
                                 karst_error *error) {
    REQUIRE(value >= (float)lowest && value <= HEIGHT_LIMIT, error, "%s must be %d to %d, not %g",
            name, lowest, HEIGHT_LIMIT, value);
    return KARST_OK;
}

karst_result karst_terrain_check_desc(const karst_terrain_desc *desc, karst_error *error) {
    REQUIRE(desc, error, "the terrain settings are NULL");
    TRY(check_height("base_height", desc->base_height, -HEIGHT_LIMIT, error));
    TRY(check_height("amplitude", desc->amplitude, 0, error));
    TRY(check_height("carve_depth", desc->carve_depth, 0, error));
    REQUIRE(desc->layer <= KARST_LAYER_GROUND, error,
            "layer must be KARST_LAYER_BLOCKS or KARST_LAYER_GROUND, not %u", desc->layer);
    REQUIRE(!desc->carving.sample || desc->carve_depth > 0, error,
            "a carving hook needs a carve_depth above 0");
    REQUIRE(!desc->mean_surface.sample || desc->surface.sample, error,
            "a mean_surface hook needs a surface hook");
    karst_noise noise = karst_noise_defaults();
    noise.frequency = desc->frequency;
    noise.octaves = desc->octaves;
    return karst_noise_check(&noise, error);
}

karst_result karst_terrain_check(void *context, const karst_block_table *blocks,
                                 karst_error *error) {
    const karst_terrain_desc *desc = context;
    TRY(karst_terrain_check_desc(desc, error));
    if (desc->layer == KARST_LAYER_GROUND) {
        return KARST_OK;
    }
    TRY(karst_block_table_check(blocks, error));
    for (uint32_t block = KARST_STONE; block <= KARST_SNOW; block++) {
        REQUIRE(block < blocks->count && blocks->types[block].flags == KARST_BLOCK_SOLID, error,
                "the generator needs a solid block %u (%s) in the block table", block,
                karst_default_blocks()->types[block].name);
    }
    return KARST_OK;
}
