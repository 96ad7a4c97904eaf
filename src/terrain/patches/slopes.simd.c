// How steep each column is, and so how far above and below its surface it has anything to show.
#include "base/coordinates.h"
#include "terrain/patches/solidity.h"

#include <math.h>

// Steeper faces count as this steep, so that a sheer cliff does not make the span boundless.
static const float LONGEST_SLOPE = 16;

// Twice the square of the rise along an axis. Unlike a central difference, it holds up on a crest.
ALWAYS_INLINE vf32 rises_squared(vf32 before, vf32 here, vf32 after) {
    return (here - before) * (here - before) + (after - here) * (after - here);
}

ALWAYS_INLINE vf32 slope_length(vf32 slope_squared) {
    return confine_f32(sqrt_f32(1 + slope_squared), 1, LONGEST_SLOPE);
}

void KERNEL(measure_fine_slopes)(const flat_grid *grid, const surface ground[SPOT_COUNT],
                                 strata *columns) {
    const int32_t width = grid->width, depth = grid->depth;
    for (int32_t z = 0; z < depth; z++) {
        for (int32_t x = 0; x < width; x += LANES_32) {
            const vf32 here = load_f32(&ground[SPOT_HERE].heights[z][x]);
            const vf32 rises = rises_squared(load_f32(&ground[SPOT_EAST].heights[z][x]), here,
                                             load_f32(&ground[SPOT_SOUTH].heights[z][x]));
            store_f32(&columns->slopes[z * width + x], sqrt_f32(rises));
            store_f32(&columns->heights[z * width + x], here);
            store_f32(&columns->gains[z * width + x],
                      (float)KARST_DENSITY_PER_STEP / slope_length(rises));
        }
    }
}

void KERNEL(measure_slopes)(const flat_grid *grid, const surface *ground, strata *columns) {
    const float step = (float)grid->step;
    const float per_area = 0.5F / (step * step), level_gain = KARST_DENSITY_PER_STEP / step;
    const int32_t width = grid->width, depth = grid->depth;
    for (int32_t z = 0; z < depth; z++) {
        for (int32_t x = 0; x < width; x += LANES_32) {
            const float *west = &ground->heights[z + 1][x];
            const vf32 here = load_f32(west + 1);
            const vf32 rises = rises_squared(load_f32(west), here, load_f32(west + 2)) +
                               rises_squared(load_f32(&ground->heights[z][x + 1]), here,
                                             load_f32(&ground->heights[z + 2][x + 1]));
            const vf32 length = slope_length(rises * per_area);
            // Lanes past the end of a row are overwritten by the next.
            store_f32(&columns->heights[z * width + x], here);
            store_f32(&columns->gains[z * width + x], level_gain / length);
            const vf32 ahead =
                rises_squared(load_f32(west + 2), here, load_f32(&ground->heights[z + 2][x + 1]));
            store_f32(&columns->slopes[z * width + x], sqrt_f32(ahead) * (1 / step));
        }
    }
}

ALWAYS_INLINE extent extent_of_layer(vf32 heights, vf32 gains, uint32_t layer,
                                     carving_reach reach) {
    extent lanes = extent_of_ground(heights, gains);
    if (layer != KARST_LAYER_GROUND) {
        lanes = (extent){heights, heights};
    }
    if (reach.depth > 0) {
        lanes.low = lesser_f32(lanes.low, cave_floors(heights, reach) - PAST_FLOOR / gains);
    }
    return lanes;
}

karst_span KERNEL(span_columns)(const strata *columns, int32_t first, int32_t count, uint32_t layer,
                                carving_reach reach) {
    extent all = {splat_f32(INFINITY), splat_f32(-INFINITY)};
    for (int32_t done = 0; done < count; done += LANES_32) {
        // The last vector overlaps the one before, rather than run past the end.
        const int32_t column = first + max_i32(0, min_i32(done, count - LANES_32));
        const extent lanes = extent_of_layer(load_f32(&columns->heights[column]),
                                             load_f32(&columns->gains[column]), layer, reach);
        all = (extent){lesser_f32(all.low, lanes.low), greater_f32(all.high, lanes.high)};
    }
    return span_of_extent(all, count);
}
