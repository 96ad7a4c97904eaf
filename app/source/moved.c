#include "source/moved.h"

#include "failure.h"

static int32_t shift(int32_t value, int32_t from, int32_t to) {
    const int64_t shifted = (int64_t)value - from + to;
    return shifted < INT32_MIN ? INT32_MIN : shifted > INT32_MAX ? INT32_MAX : (int32_t)shifted;
}

static karst_region original_region(const moved_generator *moved, karst_region region) {
    region.origin.x = shift(region.origin.x, moved->to.x, moved->from.x);
    region.origin.y = shift(region.origin.y, moved->to.y, moved->from.y);
    region.origin.z = shift(region.origin.z, moved->to.z, moved->from.z);
    return region;
}

static karst_result fill_moved(void *context, const karst_fill *fill, karst_error *error) {
    const moved_generator *moved = context;
    karst_fill original = *fill;
    original.region = original_region(moved, fill->region);
    return moved->original.fill(moved->original.context, &original, error);
}

static karst_result bound_moved(void *context, const karst_region *region, karst_simd simd,
                                karst_span *span, karst_error *error) {
    const moved_generator *moved = context;
    const karst_region original = original_region(moved, *region);
    TRY(moved->original.bound(moved->original.context, &original, simd, span, error));
    span->bottom = shift(span->bottom, moved->from.y, moved->to.y);
    span->top = shift(span->top, moved->from.y, moved->to.y);
    return KARST_OK;
}

karst_generator moved_generator_of(moved_generator *moved) {
    return (karst_generator){.fill = fill_moved, .bound = bound_moved, .context = moved};
}
