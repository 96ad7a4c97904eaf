#include "source/moved.h"

#include "failure.h"

static int32_t shift(int32_t value, int32_t from, int32_t to) {
    const int64_t shifted = (int64_t)value - from + to;
    return shifted < INT32_MIN ? INT32_MIN : shifted > INT32_MAX ? INT32_MAX : (int32_t)shifted;
}

static karst_int3 shift_voxel(karst_int3 voxel, karst_int3 from, karst_int3 to) {
    return (karst_int3){shift(voxel.x, from.x, to.x), shift(voxel.y, from.y, to.y),
                        shift(voxel.z, from.z, to.z)};
}

karst_int3 moved_voxel(const moved_generator *moved, karst_int3 original) {
    return shift_voxel(original, moved->from, moved->to);
}

static karst_region original_region(const moved_generator *moved, karst_region region) {
    region.origin = shift_voxel(region.origin, moved->to, moved->from);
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
    return (karst_generator){.fill = fill_moved,
                             .bound = bound_moved,
                             .layers = moved->original.layers,
                             .fills_tops = moved->original.fills_tops,
                             .context = moved};
}
