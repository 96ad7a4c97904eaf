// The biomes generator's callbacks, and the order of its stages.
#include "base/result.h"
#include "terrain/biomes/stages.h"
#include "terrain/structures/halves.h"

static karst_result furnish(const karst_terrain_desc *desc, const strata *columns,
                            const patch *target, karst_simd simd, karst_error *error) {
    if (target->ground || desc->layer != KARST_LAYER_GROUND) {
        karst_lay_ores(desc, target);
    }
    if (target->ground) {
        return KARST_OK;
    }
    PICK_KERNEL(fill_water, simd)(desc, columns, target);
    TRY(karst_grow_crystals(desc, columns, target, simd, error));
    return karst_grow_vegetation(desc, columns, columns, target, simd, error);
}

static landform stages_for(karst_simd simd) {
    return (landform){.shape = PICK_KERNEL(shape_biomes, simd),
                      .band = PICK_KERNEL(band_biomes, simd),
                      .carve = PICK_KERNEL(carve_caverns, simd),
                      .add_layers = karst_layer_cliffs,
                      .furnish = furnish,
                      .overgrow = karst_grow_vegetation,
                      .has_roofs = true};
}

static karst_result land_at(void *context, const karst_xz *columns, size_t count, int32_t step,
                            karst_simd simd, karst_land *land, karst_error *error) {
    return karst_land_at(context, columns, count, step, simd, land, error);
}

static karst_structure_stage structures_of(karst_biomes_desc *desc) {
    const karst_terrain_desc *terrain = &desc->terrain;
    return (karst_structure_stage){.table = &desc->structures,
                                   .seed = terrain->seed,
                                   .layer = terrain->layer,
                                   .land_at = land_at,
                                   .context = desc,
                                   .heights = {(float)sea_level(terrain) - 1, INFINITY}};
}

static karst_result fill_biomes(void *context, const karst_fill *fill, karst_error *error) {
    const karst_biomes_desc *desc = context;
    TRY(karst_biomes_check_desc(desc, error));
    REQUIRE(fill, error, "the request is NULL");
    TRY(karst_terrain_fill(&desc->terrain, stages_for(fill->simd), fill, error));
    const karst_structure_stage structures = structures_of(context);
    return karst_structures_raise(&structures, fill, error);
}

static karst_result bound_biomes(void *context, const karst_region *region, karst_simd simd,
                                 karst_span *span, karst_error *error) {
    const karst_biomes_desc *desc = context;
    TRY(karst_biomes_check_desc(desc, error));
    TRY(karst_terrain_bound(&desc->terrain, stages_for(simd), region, simd, span, error));
    if (region->step == 1) {
        span->top = max_i32(span->top, sea_level(&desc->terrain));
    }
    const karst_structure_stage structures = structures_of(context);
    return karst_structures_bound(&structures, region, simd, span, error);
}

static karst_result check_biomes(void *context, const karst_block_table *blocks,
                                 karst_error *error) {
    const karst_biomes_desc *desc = context;
    TRY(karst_biomes_check_desc(desc, error));
    TRY(karst_biomes_check_blocks(desc, blocks, error));
    return karst_structure_table_check(&desc->structures, blocks, error);
}

karst_generator karst_generator_biomes(const karst_biomes_desc *desc) {
    desc = karst_biomes_or_defaults(desc);
    const bool is_usable = karst_terrain_check_desc(&desc->terrain, NULL) == KARST_OK;
    return (karst_generator){.fill = fill_biomes,
                             .bound = bound_biomes,
                             .check = check_biomes,
                             .layers = desc->terrain.layer | KARST_LAYER_BLOCKS,
                             .fills_tops = 1,
                             .sea = {is_usable ? sea_level(&desc->terrain) : 0, KARST_WATER},
                             .context = (void *)desc, // Never written through.
                             .context_size = sizeof *desc};
}
