// The biomes generator's callbacks, and the order of its stages.
#include "base/result.h"
#include "terrain/biomes/memo.h"
#include "terrain/biomes/stages.h"
#include "terrain/shortcuts.h"
#include "terrain/structures/halves.h"

enum { BOTH_LAYERS = KARST_LAYER_BLOCKS | KARST_LAYER_GROUND };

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

static landform stages_for(const karst_biomes_desc *desc, karst_simd simd) {
    return (landform){.shape = PICK_KERNEL(shape_biomes, simd),
                      .shape_finely = PICK_KERNEL(shape_biomes_finely, simd),
                      .band = PICK_KERNEL(band_biomes, simd),
                      .carve = PICK_KERNEL(carve_caverns, simd),
                      .add_layers = karst_layer_cliffs,
                      .furnish = furnish,
                      .overgrow = karst_grow_vegetation,
                      .has_roofs = true,
                      .sharp_step = sharp_step_of(&desc->terrain)};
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

// `known` may be NULL, here and below.
static karst_result fill_tract(karst_biomes_desc *desc, tract *known, const karst_fill *fill,
                               karst_error *error) {
    TRY(karst_biomes_check_desc(desc, error));
    REQUIRE(fill, error, "the request is NULL");
    TRY(karst_terrain_fill(&desc->terrain, stages_for(desc, fill->simd),
                           known ? &known->survey : NULL, fill, error));
    const karst_structure_stage structures = structures_of(desc);
    return karst_structures_raise(&structures, known ? &known->structures : NULL, fill, error);
}

// Bounds the given layers. From afar, a world of ground has structures as its only blocks.
static karst_result bound_tract(karst_biomes_desc *desc, tract *known, uint32_t layers,
                                const karst_region *region, karst_simd simd, karst_span *span,
                                karst_error *error) {
    TRY(karst_biomes_check_desc(desc, error));
    if (layers == KARST_LAYER_BLOCKS) {
        *span = (karst_span){INT32_MAX, INT32_MIN, 0};
    } else {
        TRY(karst_terrain_bound(&desc->terrain, stages_for(desc, simd),
                                known ? &known->survey : NULL, region, simd, span, error));
    }
    if (region->step == 1) {
        span->top = max_i32(span->top, sea_level(&desc->terrain));
    }
    if (layers & KARST_LAYER_BLOCKS) {
        const karst_structure_stage structures = structures_of(desc);
        TRY(karst_structures_widen(&structures, known ? &known->structures : NULL, region, simd,
                                   span, error));
    }
    if (span->bottom > span->top) {
        *span = (karst_span){0};
    }
    return KARST_OK;
}

static karst_result fill_biomes(void *context, const karst_fill *fill, karst_error *error) {
    return fill_tract(context, NULL, fill, error);
}

static karst_result bound_biomes(void *context, const karst_region *region, karst_simd simd,
                                 karst_span *span, karst_error *error) {
    return bound_tract(context, NULL, BOTH_LAYERS, region, simd, span, error);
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

static karst_result fill_from_memo(void *context, const karst_fill *fill, karst_error *error) {
    biomes_memo *memo = context;
    tract *known = karst_borrow_tract(memo, &fill->region);
    const karst_result result = fill_tract(memo->desc, known, fill, error);
    karst_return_tract(memo, known);
    return result;
}

static karst_result bound_layers(biomes_memo *memo, uint32_t layers, const karst_region *region,
                                 karst_simd simd, karst_span *span, karst_error *error) {
    tract *known = karst_borrow_tract(memo, region);
    const karst_result result = bound_tract(
        memo->desc, known, region->step > 1 ? layers : BOTH_LAYERS, region, simd, span, error);
    karst_return_tract(memo, known);
    return result;
}

static karst_result bound_from_memo(void *context, const karst_region *region, karst_simd simd,
                                    karst_span *span, karst_error *error) {
    return bound_layers(context, BOTH_LAYERS, region, simd, span, error);
}

static karst_result bound_blocks(void *context, const karst_region *region, karst_simd simd,
                                 karst_span *span, karst_error *error) {
    return bound_layers(context, KARST_LAYER_BLOCKS, region, simd, span, error);
}

static karst_result bound_ground(void *context, const karst_region *region, karst_simd simd,
                                 karst_span *span, karst_error *error) {
    return bound_layers(context, KARST_LAYER_GROUND, region, simd, span, error);
}

size_t karst_memo_size(const karst_generator *generator) {
    return generator->fill == fill_biomes && generator->bound == bound_biomes ? sizeof(biomes_memo)
                                                                              : 0;
}

void karst_lend_memo(karst_generator *generator, void *memory) {
    karst_start_memo(memory, generator->context);
    generator->fill = fill_from_memo;
    generator->bound = bound_from_memo;
    generator->check = NULL;
    generator->context = memory;
    generator->context_size = 0;
}

karst_generator karst_generator_of_layer(const karst_generator *generator, uint32_t layer) {
    karst_generator narrowed = *generator;
    const biomes_memo *memo = generator->context;
    if (generator->bound == bound_from_memo && memo->desc->terrain.layer == KARST_LAYER_GROUND) {
        narrowed.bound = layer == KARST_LAYER_GROUND ? bound_ground : bound_blocks;
    }
    return narrowed;
}
