// Another generator's voxels, somewhere else.
#include "base/result.h"
#include "karst/generator.h"

static int32_t shifted(int32_t value, int64_t by) {
    const int64_t sum = value + by;
    return sum < INT32_MIN ? INT32_MIN : sum > INT32_MAX ? INT32_MAX : (int32_t)sum;
}

static karst_region original_region(const karst_moved_desc *moved, karst_region region) {
    const karst_int3 at = region.origin, by = moved->offset;
    region.origin = (karst_int3){shifted(at.x, -(int64_t)by.x), shifted(at.y, -(int64_t)by.y),
                                 shifted(at.z, -(int64_t)by.z)};
    return region;
}

static karst_result fill_moved(void *context, const karst_fill *fill, karst_error *error) {
    const karst_moved_desc *moved = context;
    REQUIRE(moved && moved->original.fill, error, "there is no generator to move");
    REQUIRE(fill, error, "the request is NULL");
    karst_fill original = *fill;
    original.region = original_region(moved, fill->region);
    return moved->original.fill(moved->original.context, &original, error);
}

static karst_result bound_moved(void *context, const karst_region *region, karst_simd simd,
                                karst_span *span, karst_error *error) {
    const karst_moved_desc *moved = context;
    REQUIRE(region && span, error, "the region or the place for its span is NULL");
    const karst_region original = original_region(moved, *region);
    const karst_result result =
        moved->original.bound(moved->original.context, &original, simd, span, error);
    if (result == KARST_OK) {
        span->bottom = shifted(span->bottom, moved->offset.y);
        span->top = shifted(span->top, moved->offset.y);
    }
    return result;
}

static karst_result check_moved(void *context, const karst_block_table *blocks,
                                karst_error *error) {
    const karst_moved_desc *moved = context;
    REQUIRE(moved && moved->original.fill, error, "there is no generator to move");
    return moved->original.check ? moved->original.check(moved->original.context, blocks, error)
                                 : KARST_OK;
}

karst_generator karst_generator_moved(const karst_moved_desc *desc) {
    const karst_moved_desc moved = desc ? *desc : (karst_moved_desc){0};
    const karst_sea sea = moved.original.sea;
    return (karst_generator){
        .fill = fill_moved,
        .bound = moved.original.bound ? bound_moved : NULL,
        .check = check_moved,
        .layers = moved.original.layers,
        .fills_tops = moved.original.fills_tops,
        .sea = {sea.block ? shifted(sea.height, moved.offset.y) : 0, sea.block},
        .context = (void *)desc}; // Never written through.
}
