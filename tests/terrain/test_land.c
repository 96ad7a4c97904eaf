#include "test_land.h"

#include <math.h>

test_land level_land(karst_structure entry) {
    return (test_land){.table = {1, {entry}}, .seed = 1, .everywhere.surface.block = KARST_GRASS};
}

void make_ridges(karst_xz column, karst_land *land) {
    land->height += 0.5F * (float)abs((column.x % 100 + 100) % 100 - 50);
    land->slope = 0.5F;
}

karst_land test_land_at(const test_land *world, int32_t x, int32_t z) {
    karst_land land = world->everywhere;
    if (world->shape) {
        world->shape((karst_xz){x, z}, &land);
    }
    return land;
}

static karst_result land_at(void *context, const karst_xz *columns, size_t count, int32_t step,
                            karst_simd simd, karst_land *land, karst_error *error) {
    (void)step, (void)simd, (void)error;
    for (size_t i = 0; i < count; i++) {
        land[i] = test_land_at(context, columns[i].x, columns[i].z);
    }
    return KARST_OK;
}

karst_structure_stage stage_of(const test_land *world) {
    return (karst_structure_stage){.table = &world->table,
                                   .seed = world->seed,
                                   .layer = world->layer,
                                   .land_at = land_at,
                                   .context = (void *)world};
}

static void fill_column(const test_land *world, const karst_fill *fill, size_t column) {
    const karst_region *region = &fill->region;
    const karst_int3 foot = sample_voxel(region, column);
    const karst_land land = test_land_at(world, foot.x, foot.z);
    const size_t area = (size_t)region->size.x * (size_t)region->size.z;
    for (int32_t j = 0; j < region->size.y; j++) {
        const size_t index = (size_t)j * area + column;
        const double y = foot.y + (double)j * region->step, depth = floor(land.height + 0.5) - y;
        if (fill->ground) {
            const double density =
                128 + (y + 0.5 - land.height) * KARST_DENSITY_PER_STEP / region->step;
            fill->ground[index] =
                karst_ground_of((uint8_t)fmin(fmax(density, 0), 255), KARST_MATERIAL_GRASS);
        } else if (world->layer != KARST_LAYER_GROUND && depth > 0) {
            fill->blocks[index] = land.surface.block;
            if (fill->tops && depth <= region->step) {
                fill->tops[index] = karst_cell_top((int32_t)depth, region->step);
            }
        }
    }
}

static karst_result fill_land(void *context, const karst_fill *fill, karst_error *error) {
    for (size_t column = 0; column < (size_t)fill->region.size.x * (size_t)fill->region.size.z;
         column++) {
        fill_column(context, fill, column);
    }
    const karst_structure_stage stage = stage_of(context);
    return karst_structures_fill(&stage, fill, error);
}

static karst_result bound_land(void *context, const karst_region *region, karst_simd simd,
                               karst_span *span, karst_error *error) {
    const test_land *world = context;
    const int32_t margin = world->layer == KARST_LAYER_GROUND ? 5 * region->step : 0;
    *span = (karst_span){INT32_MAX, INT32_MIN, 1};
    for (size_t column = 0; column < (size_t)region->size.x * (size_t)region->size.z; column++) {
        const karst_int3 foot = sample_voxel(region, column);
        const int32_t air = (int32_t)floor(test_land_at(world, foot.x, foot.z).height + 0.5);
        span->bottom = air - 1 - margin < span->bottom ? air - 1 - margin : span->bottom;
        span->top = air + margin > span->top ? air + margin : span->top;
    }
    const karst_structure_stage stage = stage_of(world);
    return karst_structures_bound(&stage, region, simd, span, error);
}

karst_generator generator_of(const test_land *world) {
    return (karst_generator){.fill = fill_land,
                             .bound = bound_land,
                             .layers = world->layer | KARST_LAYER_BLOCKS,
                             .fills_tops = 1,
                             .context = (void *)world};
}

sampled sample_blocks(const karst_generator *generator, karst_region region, karst_simd simd) {
    const sampled all = {region, test_memory(sample_count(&region)),
                         test_memory(sample_count(&region))};
    const karst_fill fill = {.region = region,
                             .blocks = all.blocks,
                             .simd = simd,
                             .tops = region.step > 1 ? all.tops : NULL};
    karst_error error = {0};
    if (generator->fill(generator->context, &fill, &error) != KARST_OK) {
        fail_msg("%s", error.message);
    }
    return all;
}

void release_sampled(sampled *blocks) {
    free(blocks->blocks);
    free(blocks->tops);
}

karst_block block_at(const sampled *blocks, int32_t i, int32_t j, int32_t k) {
    const karst_int3 size = blocks->region.size;
    const bool is_inside = i >= 0 && i < size.x && j >= 0 && j < size.y && k >= 0 && k < size.z;
    return is_inside ? blocks->blocks[(j * size.z + k) * size.x + i] : KARST_AIR;
}

karst_model *marked_box(karst_int3 size) {
    const size_t area = (size_t)size.x * (size_t)size.z, count = area * (size_t)size.y;
    karst_block *voxels = memset(test_memory(count), 1, count);
    voxels[count - area] = 2;
    const karst_block_type *types = karst_default_blocks()->types;
    const karst_palette palette = {
        {{0}, types[KARST_BRICK].colours[0], types[KARST_PLANKS].colours[0]}};
    // Away from the origin, which must make no difference.
    const karst_box box = {{-7, 13, 100}, {size.x - 7, size.y + 13, size.z + 100}};
    karst_model *model = NULL;
    assert_ok(karst_model_from_array(voxels, box, &palette, NULL, &model, NULL));
    free(voxels);
    return model;
}

karst_structure entry_of_box(const karst_model *model) {
    karst_structure entry = {0};
    assert_ok(karst_structure_from_model(model, NULL, &entry, NULL));
    assert_int_equal(entry.block_map[1], KARST_BRICK);
    assert_int_equal(entry.block_map[2], KARST_PLANKS);
    return entry;
}
