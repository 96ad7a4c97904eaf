// Solidity: how far a sample lies inside the terrain, in units of density. It is 0 on the surface
// and negative in the open. Both layers are solid exactly where it is not negative.
#ifndef KARST_TERRAIN_PATCHES_SOLIDITY_H
#define KARST_TERRAIN_PATCHES_SOLIDITY_H

#include "base/simd/narrowing.h"
#include "terrain/patches/patch.h"

enum {
    SATURATION = 127, // Past this solidity either way, the density is 0 or 255.
    // A vertex takes its colour from solid samples up to 2.5 steps away.
    COVER_THICKNESS = 3 * KARST_DENSITY_PER_STEP,
    WALL_THICKNESS = SATURATION + 13, // Of the rock around caves, whose distances are rougher.
    SOIL_LIMIT = 6 * KARST_DENSITY_PER_STEP,
    // Caves are rounded where they meet the surface, which also wears away the thinnest roofs, and
    // where they meet their floor.
    LIP_ROUNDING = 4 * KARST_DENSITY_PER_STEP,
    FLOOR_ROUNDING = 6 * KARST_DENSITY_PER_STEP,
    PAST_FLOOR = SATURATION + 1 + LIP_ROUNDING / 4, // This far under it, carving changes nothing.
};

_Static_assert(PAST_FLOOR > LIP_ROUNDING && PAST_FLOOR > WALL_THICKNESS,
               "neither lips nor walls reach past the floor");

_Static_assert(KARST_MATERIAL_ROCK == 0, "masking a material out leaves rock");

// A vector of a patch's columns.
typedef struct column_lanes {
    vf32 heights, gains;
    vi32 cover, soil; // Materials, shifted to their place in a sample.
    vf32 soil_end;    // The solidity at which rock starts.
} column_lanes;

// The heights of centres outside which columns are all rock or all air.
typedef struct extent {
    vf32 low, high;
} extent;

// Extending the sign lets materials from 128 up through a signed narrowing to 16 bits.
ALWAYS_INLINE vi32 load_materials(const uint8_t *materials) {
    return (vi32)((vu32)load_first_as_i32(materials, LANES_32) << 24) >> 16;
}

ALWAYS_INLINE column_lanes load_columns(const strata *columns, int32_t first) {
    const vi32 steps = load_first_as_i32(&columns->depths[first], LANES_32) + 1;
    const vf32 soil_end = float_of_i32(steps * KARST_DENSITY_PER_STEP);
    return (column_lanes){load_f32(&columns->heights[first]), load_f32(&columns->gains[first]),
                          load_materials(&columns->cover[first]),
                          load_materials(&columns->soil[first]),
                          lesser_f32(soil_end, splat_f32(SOIL_LIMIT))};
}

ALWAYS_INLINE float slice_centre(const patch *target, int32_t slice) {
    return (float)slice_height(target, slice) + 0.5F;
}

ALWAYS_INLINE vf32 solidity_under(vf32 heights, vf32 gains, float centre) {
    return (heights - centre) * gains;
}

// The height at which caves close.
ALWAYS_INLINE vf32 cave_floors(vf32 heights, carving_reach reach) {
    return greater_f32(heights - reach.depth, splat_f32(reach.bedrock));
}

ALWAYS_INLINE vi32 material_at(const column_lanes *lanes, vf32 solidity) {
    return select_i32(solidity < COVER_THICKNESS, lanes->cover, lanes->soil) &
           (solidity < lanes->soil_end);
}

// Truncating, and adding 1 in the open, rounds about 127.5 alike on both sides. Clear air has no
// material, so that it equals the air around it.
ALWAYS_INLINE vi32 ground_from(vf32 solidity, vi32 material) {
    const vi32 whole = truncate_f32(confine_f32(solidity, -SATURATION, SATURATION));
    return (SATURATION - whole - (solidity < 0)) | (material & (solidity > -SATURATION));
}

// The extent of ground. One more unit of solidity at each end outweighs any rounding.
ALWAYS_INLINE extent extent_of_ground(vf32 heights, vf32 gains) {
    const vf32 unit = 1 / gains;
    return (extent){heights - (SOIL_LIMIT + 1) * unit, heights + (SATURATION + 1) * unit};
}

// The voxels that hold the first `count` lanes of an extent.
ALWAYS_INLINE karst_span span_of_extent(extent lanes, int32_t count) {
    const float far = 2e9F; // Past any region, and within 32 bits.
    const vi32 is_used = (vi32)lane_numbers_u32() < count, unused = (vi32)splat_f32(far);
    const vi32 lows = select_i32(is_used, (vi32)confine_f32(lanes.low, -far, far), unused);
    const vi32 highs = select_i32(is_used, (vi32)confine_f32(-lanes.high, -far, far), unused);
    const float low = least_f32((vf32)lows), high = -least_f32((vf32)highs);
    return (karst_span){(int32_t)low - (low < 0), (int32_t)high + (high >= 0), 1};
}

#endif
