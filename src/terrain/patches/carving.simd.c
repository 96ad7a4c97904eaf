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

// Carves one slice of them, at `index` of the sheet's array.
ALWAYS_INLINE void carve_lanes(const cave_lanes *columns, const float *distances, int32_t count,
                               const patch *sheet, float centre, size_t index, bool is_ground) {
    const column_lanes *lanes = &columns->land;
    const float step = (float)sheet->grid.step;
    const float gain = KARST_DENSITY_PER_STEP / step;
    const vf32 top_block = lanes->gains * step;
    // Rounding keeps its size in voxels, or from afar it would wear whole hills away.
    const float lip_rounding = LIP_ROUNDING / step;
    const float floor_rounding = FLOOR_ROUNDING / step;
    // A far surface's samples lie deeper, and nearer to caves. This keeps the share that is rock.
    const float wall_bias = sqrtf(step);
    // This far from every cave, no wall is bared, and no lip wears down to what the layer can show.
    const float untouched =
        is_ground ? PAST_FLOOR + LIP_ROUNDING : 2 * KARST_DENSITY_PER_STEP + LIP_ROUNDING;
    const vf32 hollow = confine_f32(load_first_f32(distances, count) * gain, -FAR, FAR);
    if (!any_bit((vu64)(hollow > -untouched))) {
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

// A slice at a time. A chunk's slices are a page apart, so a column of them evicts itself from the
// cache.
ALWAYS_INLINE void carve_slices(const cave_lanes *columns, const float *distances, patch sheet,
                                bool is_ground) {
    const int32_t width = sheet.grid.width;
    for (int32_t slice = 0; slice < sheet.slices; slice++, distances += width) {
        const float centre = slice_centre(&sheet, slice);
        const size_t row = sheet.first + (size_t)slice * sheet.slice_pitch;
        const cave_lanes *lanes = columns;
        int32_t x = 0;
        for (; x + LANES_32 <= width; x += LANES_32) {
            carve_lanes(lanes++, distances + x, LANES_32, &sheet, centre, row + (size_t)x,
                        is_ground);
        }
        if (x < width) {
            carve_lanes(lanes, distances + x, width - x, &sheet, centre, row + (size_t)x,
                        is_ground);
        }
    }
}

void KERNEL(carve_sheet)(const strata *columns, int32_t first, carving_reach reach,
                         const float *distances, const patch *sheet) {
    cave_lanes lanes[(PATCH_WIDTH + LANES_32 - 1) / LANES_32];
    for (int32_t x = 0; x < sheet->grid.width; x += LANES_32) {
        const column_lanes land = load_columns(columns, first + x);
        lanes[x / LANES_32] = (cave_lanes){land, load_roofs(columns, first + x, sheet->grid.step),
                                           cave_floors(land.heights, reach)};
    }
    if (sheet->ground) {
        carve_slices(lanes, distances, *sheet, true);
    } else {
        carve_slices(lanes, distances, *sheet, false);
    }
}
