// Hollowing out filled terrain, given each sample's distance from the nearest cave wall.
#include "terrain/patches/solidity.h"

// Keeps infinite distances out of the arithmetic.
static const float FAR = 1e6F;

// The lesser of two, less up to a quarter of `width` where they are within that of each other.
ALWAYS_INLINE vf32 rounded_lesser(vf32 a, vf32 b, float width) {
    const vf32 overlap = greater_f32(width - abs_f32(a - b), splat_f32(0));
    return lesser_f32(a, b) - overlap * overlap * (0.25F / width);
}

// The solidity of the uncarved land at which caves begin.
ALWAYS_INLINE vf32 load_roofs(const strata *columns, int32_t first, int32_t step) {
    const vi32 roofs = load_first_as_i32(&columns->roofs[first], LANES_32);
    const vf32 solidity = float_of_i32(roofs - ROOF_AT_SURFACE) *
                          ((float)KARST_DENSITY_PER_STEP / ROOF_UNITS / (float)step);
    return select_f32(roofs == NO_ROOF, splat_f32(-INFINITY),
                      select_f32(roofs == SEALED_ROOF, splat_f32(FAR), solidity));
}

// A vector of a sheet's columns.
typedef struct cave_lanes {
    column_lanes land;
    vf32 roofs, floors;
} cave_lanes;

ALWAYS_INLINE bool any_of_first(vi32 mask, int32_t count) {
    return any_bit((vu64)(mask & ((vi32)lane_numbers_u32() < count)));
}

// The heights at which all the columns are so far from their surfaces, roofs and floors that the
// rounding of those changes only solidities that are saturated anyway.
ALWAYS_INLINE karst_span deep_heights(const cave_lanes *columns, int32_t count) {
    enum {
        SATURATED = SATURATION + 2,
        OVER_FLOOR = SATURATED + FLOOR_ROUNDING + FLOOR_ROUNDING / 4,
        UNDER_SURFACE = SATURATED + LIP_ROUNDING + LIP_ROUNDING / 4,
    };
    _Static_assert((int)UNDER_SURFACE > (int)SOIL_LIMIT, "deep ground is all rock");
    const vf32 unit = 1 / columns->land.gains;
    const vf32 cover = greater_f32(columns->roofs + SATURATED, splat_f32(UNDER_SURFACE));
    // With its ends swapped, what holds all the extents is what all of them hold.
    const karst_span swapped = span_of_extent(
        (extent){columns->land.heights - cover * unit, columns->floors + OVER_FLOOR * unit}, count);
    return (karst_span){swapped.top, swapped.bottom, 0};
}

// What carve_lanes comes to at those heights.
ALWAYS_INLINE void carve_deep_lanes(vf32 hollow, int32_t count, const patch *sheet, size_t index,
                                    bool is_ground) {
    const vi32 is_near = hollow > -WALL_THICKNESS;
    if (!any_of_first(is_near, count)) {
        return;
    }
    if (is_ground) {
        store_first_as_u16(sheet->ground + index, ground_from(-hollow, splat_i32(0)), count);
    } else {
        const vi32 blocks = select_i32(is_near, splat_i32(KARST_STONE),
                                       load_first_as_i32(sheet->blocks + index, count));
        store_first_as_u8(sheet->blocks + index, blocks & (hollow <= 0), count);
    }
}

// Carves one slice of them, at `index` of the sheet's array.
ALWAYS_INLINE void carve_lanes(const cave_lanes *columns, vf32 hollow, int32_t count,
                               const patch *sheet, float centre, size_t index, bool is_ground) {
    const column_lanes *lanes = &columns->land;
    const float step = (float)sheet->grid.step;
    const vf32 top_block = lanes->gains * step;
    // Rounding keeps its size in voxels, or from afar it would wear whole hills away.
    const float lip_rounding = LIP_ROUNDING / step;
    const float floor_rounding = FLOOR_ROUNDING / step;
    // A far surface's samples lie deeper, and nearer to caves. This keeps the share that is rock.
    const float wall_bias = sqrtf(step);
    // This far from every cave, no wall is bared, and no lip wears down to what the layer can show.
    const float untouched =
        is_ground ? PAST_FLOOR + LIP_ROUNDING : 2 * KARST_DENSITY_PER_STEP + LIP_ROUNDING;
    if (!any_of_first(hollow > -untouched, count)) {
        return;
    }
    const vf32 uncarved = solidity_under(lanes->heights, lanes->gains, centre);
    const vf32 over_floor = -solidity_under(columns->floors, lanes->gains, centre);
    const vf32 cave =
        greater_f32(-rounded_lesser(hollow, over_floor, floor_rounding), columns->roofs - uncarved);
    const vf32 solidity = rounded_lesser(uncarved, cave, lip_rounding);
    const vi32 is_wall =
        (cave < WALL_THICKNESS) & ((cave * wall_bias < uncarved) | (uncarved >= COVER_THICKNESS));
    if (is_ground) {
        const vi32 material = material_at(lanes, uncarved) & ~is_wall;
        store_first_as_u16(sheet->ground + index, ground_from(solidity, material), count);
    } else {
        // Where a lip has worn the cover away, the block under it takes its place.
        const vi32 is_bared = (solidity < uncarved) & (solidity < top_block);
        vi32 blocks = load_first_as_i32(sheet->blocks + index, count);
        blocks = select_i32(is_bared, lanes->cover >> 8 & 0xFF, blocks);
        blocks = select_i32(is_wall, splat_i32(KARST_STONE), blocks);
        store_first_as_u8(sheet->blocks + index, blocks & (solidity >= 0), count);
    }
}

// Carves a vector of columns, whose lowest samples are at `index` of the sheet's array.
ALWAYS_INLINE void carve_slices(const cave_lanes *columns, const float *distances, int32_t count,
                                patch sheet, size_t index, bool is_ground) {
    const ptrdiff_t area = (ptrdiff_t)sheet.grid.width * sheet.grid.depth;
    const float gain = KARST_DENSITY_PER_STEP / (float)sheet.grid.step;
    const karst_span deep = deep_heights(columns, count);
    const int32_t first_deep = slices_under(&sheet, deep.bottom),
                  deep_end = slices_under(&sheet, deep.top);
    for (int32_t slice = 0; slice < sheet.slices; slice++, index += sheet.slice_pitch) {
        const vf32 hollow =
            confine_f32(load_first_f32(distances + slice * area, count) * gain, -FAR, FAR);
        if (slice >= first_deep && slice < deep_end) {
            carve_deep_lanes(hollow, count, &sheet, index, is_ground);
        } else {
            carve_lanes(columns, hollow, count, &sheet, slice_centre(&sheet, slice), index,
                        is_ground);
        }
    }
}

ALWAYS_INLINE void carve_layer(const cave_lanes *columns, const float *distances, int32_t count,
                               const patch *sheet, size_t index) {
    if (sheet->ground) {
        carve_slices(columns, distances, count, *sheet, index, true);
    } else {
        carve_slices(columns, distances, count, *sheet, index, false);
    }
}

void KERNEL(carve_sheet)(const strata *columns, int32_t first, int32_t pitch, carving_reach reach,
                         const float *distances, const patch *sheet) {
    const int32_t width = sheet->grid.width;
    for (int32_t z = 0; z < sheet->grid.depth; z++, first += pitch, distances += width) {
        for (int32_t x = 0; x < width; x += LANES_32) {
            const column_lanes land = load_columns(columns, first + x);
            const cave_lanes lanes = {land, load_roofs(columns, first + x, sheet->grid.step),
                                      cave_floors(land.heights, reach)};
            const size_t index = sheet->first + (size_t)z * sheet->row_pitch + (size_t)x;
            if (x + LANES_32 <= width) {
                carve_layer(&lanes, distances + x, LANES_32, sheet, index);
            } else {
                carve_layer(&lanes, distances + x, width - x, sheet, index);
            }
        }
    }
}
