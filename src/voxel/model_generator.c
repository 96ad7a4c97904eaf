// A model as a source of terrain.
#include "base/coordinates.h"
#include "base/result.h"
#include "voxel/model_bricks.h"

// The samples along one axis of a region that fall in a stretch of voxels.
typedef struct sample_run {
    int32_t first, count;
    int32_t offset; // Of the first sample, in voxels from the start of the stretch.
} sample_run;

static sample_run samples_in_brick(int32_t at, int32_t origin, int32_t size) {
    const int32_t low = at * KARST_BRICK_SIZE;
    const int32_t first = samples_before(low, origin, size, 1);
    const int32_t count = samples_before(low + KARST_BRICK_SIZE, origin, size, 1) - first;
    return (sample_run){first, count, count ? (int32_t)(origin + (int64_t)first - low) : 0};
}

// The coordinate of an axis's last sample, or the nearest one that fits the type.
static int32_t last_sample(int32_t origin, int32_t size) {
    const int64_t last = origin + (int64_t)(size - 1);
    return last < INT32_MAX ? (int32_t)last : INT32_MAX;
}

static karst_box bricks_under(const karst_region *region) {
    const karst_int3 last = brick_of((karst_int3){
        last_sample(region->origin.x, region->size.x),
        last_sample(region->origin.y, region->size.y),
        last_sample(region->origin.z, region->size.z),
    });
    return (karst_box){brick_of(region->origin), {last.x + 1, last.y + 1, last.z + 1}};
}

static karst_ground ground_of_block(karst_block block) {
    return block ? karst_ground_of(0, block) : KARST_GROUND_AIR;
}

static inline void copy_row(const karst_fill *fill, int64_t to, const karst_block *restrict row,
                            int32_t count) {
    if (fill->blocks) {
        copy_brick_row(&fill->blocks[to], row, count);
        return;
    }
    karst_ground *restrict ground = &fill->ground[to];
    for (int32_t i = 0; i < count; i++) {
        ground[i] = ground_of_block(row[i]);
    }
}

static void copy_brick(const placed_brick *placed, karst_fill fill) {
    const karst_region region = fill.region;
    const sample_run xs = samples_in_brick(placed->at.x, region.origin.x, region.size.x);
    const sample_run ys = samples_in_brick(placed->at.y, region.origin.y, region.size.y);
    const sample_run zs = samples_in_brick(placed->at.z, region.origin.z, region.size.z);
    const brick *voxels = placed->voxels;
    for (int32_t j = 0; j < ys.count; j++) {
        const int64_t first_row = (int64_t)(ys.first + j) * region.size.z + zs.first;
        for (int32_t k = 0; k < zs.count; k++) {
            copy_row(&fill, (first_row + k) * region.size.x + xs.first,
                     &voxels->rows[ys.offset + j][zs.offset + k][xs.offset], xs.count);
        }
    }
}

static void copy_bricks(const karst_model *model, const karst_fill *fill) {
    const karst_box range = bricks_under(&fill->region);
    FOR_EACH_BRICK(index, model, range) {
        copy_brick(&model->bricks[index], *fill);
    }
}

static karst_result check_request(const karst_model *model, const karst_region *region,
                                  karst_error *error) {
    REQUIRE(model, error, "the generator's model is NULL");
    REQUIRE(region->size.x > 0 && region->size.y > 0 && region->size.z > 0 && region->step > 0,
            error, "a region's size and step must be at least 1");
    return KARST_OK;
}

static karst_result fill_from_model(void *context, const karst_fill *fill, karst_error *error) {
    const karst_model *model = context;
    REQUIRE(fill && fill->blocks, error, "the request or its blocks are NULL");
    TRY(check_request(model, &fill->region, error));
    if (fill->region.step > 1) {
        karst_model_fill_far(model, fill);
    } else {
        copy_bricks(model, fill);
    }
    return KARST_OK;
}

static karst_result bound_model(void *context, const karst_region *region, karst_simd simd,
                                karst_span *span, karst_error *error) {
    (void)simd;
    const karst_model *model = context;
    REQUIRE(region && span, error, "the region or the place for its span is NULL");
    karst_region footprint = *region;
    footprint.size.y = 1;
    TRY(check_request(model, &footprint, error));
    if (region->step > 1) {
        *span = karst_model_bound_far(model, region);
        return KARST_OK;
    }
    const karst_box bounds = model->info.bounds;
    karst_box range = bricks_under(&footprint);
    range.min.y = brick_of(bounds.min).y;
    range.max.y = brick_of(bounds.max).y + 1;

    int32_t bottom = bounds.max.y;
    int32_t top = bounds.min.y;
    FOR_EACH_BRICK(index, model, range) {
        const placed_brick *placed = &model->bricks[index];
        bottom = min_i32(bottom, placed->at.y * KARST_BRICK_SIZE + placed->bottom);
        top = max_i32(top, placed->at.y * KARST_BRICK_SIZE + placed->top);
    }
    *span = (karst_span){.bottom = min_i32(bottom, top), .top = top};
    return KARST_OK;
}

static karst_result check_table(void *context, const karst_block_table *blocks,
                                karst_error *error) {
    const karst_model *model = context;
    REQUIRE(model && blocks, error, "the generator's model or the block table is NULL");
    REQUIRE(
        model->highest_block < blocks->count, error,
        "the model uses block %u, but the table has only %u types: see karst_model_get_block_table",
        model->highest_block, blocks->count);
    return KARST_OK;
}

static void fill_far_ground(const karst_model *model, const karst_fill *fill) {
    const size_t count = region_volume(&fill->region);
    // The blocks borrow the first half of the array, so they are widened from the last one back.
    karst_block *blocks = memset(fill->ground, KARST_AIR, count);
    karst_fill request = {.region = fill->region, .blocks = blocks, .simd = fill->simd};
    // A cell of blocks stands on its sample.
    const int32_t drop = fill->region.step / 2;
    request.region.origin.y = max_i32(fill->region.origin.y, INT32_MIN + drop) - drop;
    karst_model_fill_far(model, &request);
    for (size_t index = count; index-- > 0;) {
        fill->ground[index] = ground_of_block(blocks[index]);
    }
}

static karst_result fill_ground(void *model, const karst_fill *fill, karst_error *error) {
    REQUIRE(fill && fill->ground, error, "the request or its ground is NULL");
    TRY(check_request(model, &fill->region, error));
    if (fill->region.step > 1) {
        fill_far_ground(model, fill);
    } else {
        copy_bricks(model, &(karst_fill){.region = fill->region, .ground = fill->ground});
    }
    return KARST_OK;
}

static karst_result bound_ground(void *model, const karst_region *region, karst_simd simd,
                                 karst_span *span, karst_error *error) {
    TRY(bound_model(model, region, simd, span, error));
    const int32_t drop = region->step / 2;
    span->top = min_i32(span->top, INT32_MAX - drop) + drop;
    return KARST_OK;
}

karst_generator karst_generator_model(const karst_model *model, uint32_t layer) {
    karst_generator made = {.fills_tops = 1, .context = (void *)model};
    if (layer == KARST_LAYER_GROUND) {
        made.fill = fill_ground;
        made.bound = bound_ground;
        made.layers = layer;
    } else if (layer == KARST_LAYER_BLOCKS || layer == 0) {
        made.fill = fill_from_model;
        made.bound = bound_model;
        made.check = check_table;
    }
    return made;
}
