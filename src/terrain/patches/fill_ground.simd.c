// Turning columns into ground. A vector of them rises through the slices, and works out only the
// samples between its rock and its air.
#include "base/coordinates.h"
#include "terrain/patches/solidity.h"

ALWAYS_INLINE void fill_lanes(const column_lanes *lanes, int32_t count, const patch *target,
                              int32_t slice, karst_ground *samples) {
    const karst_span span = span_of_extent(extent_of_ground(lanes->heights, lanes->gains), count);
    const int32_t rock_end = slices_under(target, span.bottom);
    const int32_t end = slices_under(target, span.top);
    for (; slice < rock_end; slice++) {
        store_first_as_u16(samples + (size_t)slice * target->slice_pitch, splat_i32(0), count);
    }
    for (; slice < end; slice++) {
        const vf32 solidity =
            solidity_under(lanes->heights, lanes->gains, slice_centre(target, slice));
        store_first_as_u16(samples + (size_t)slice * target->slice_pitch,
                           ground_from(solidity, material_at(lanes, solidity)), count);
    }
}

static void fill_run(const strata *columns, int32_t first, int32_t length, patch target,
                     karst_ground *samples) {
    const karst_span span =
        KERNEL(span_columns)(columns, first, length, KARST_LAYER_GROUND, (carving_reach){0});
    const int32_t rock_end = slices_under(&target, span.bottom);
    for (int32_t slice = 0; slice < rock_end; slice++) {
        memset(samples + (size_t)slice * target.slice_pitch, 0, (size_t)length * sizeof *samples);
    }
    if (rock_end == slices_under(&target, span.top)) {
        return;
    }
    for (int32_t done = 0; done < length; done += LANES_32) {
        const column_lanes lanes = load_columns(columns, first + done);
        fill_lanes(&lanes, length - done, &target, rock_end, samples + done);
    }
}

void KERNEL(fill_ground)(const strata *columns, const patch *target) {
    const int32_t length = run_length(target), count = target->grid.width * target->grid.depth;
    karst_ground *samples = target->ground + target->first;
    for (int32_t run = 0; run * length < count; run++) {
        fill_run(columns, run * length, length, *target, samples + (size_t)run * target->row_pitch);
    }
}
