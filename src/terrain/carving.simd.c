// Hollowing out filled terrain, given each sample's distance from the nearest cave wall.
#include "terrain/solidity.h"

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

ALWAYS_INLINE void carve_lanes(const column_lanes *lanes, vf32 roofs, int32_t count,
                               carving_reach reach, const float *distances, patch sheet,
                               bool is_ground) {
    const float step = (float)sheet.grid.step;
    const float gain = KARST_DENSITY_PER_STEP / step;
    const vf32 floors = cave_floors(lanes->heights, reach);
    const vf32 top_block = lanes->gains * step;
    // Rounding keeps its size in voxels, or from afar it would wear whole hills away.
    const float lip_rounding = LIP_ROUNDING / step;
    const float floor_rounding = FLOOR_ROUNDING / step;
    // A far surface's samples lie deeper, and nearer to caves. This keeps the share that is rock.
    const float wall_bias = sqrtf(step);
    // This far from every cave, no wall is bared, and no lip wears down to what the layer can show.
    const float untouched =
        is_ground ? PAST_FLOOR + LIP_ROUNDING : 2 * KARST_DENSITY_PER_STEP + LIP_ROUNDING;
    size_t index = sheet.first;
    for (int32_t slice = 0; slice < sheet.slices; slice++, index += sheet.slice_pitch) {
        const float centre = slice_centre(&sheet, slice);
        const vf32 distance = load_first_f32(distances + slice * sheet.grid.width, count);
        const vf32 hollow = confine_f32(distance * gain, -FAR, FAR);
        if (!any_bit((vu64)(hollow > -untouched))) {
            continue;
        }
        const vf32 uncarved = solidity_under(lanes->heights, lanes->gains, centre);
        const vf32 over_floor = -solidity_under(floors, lanes->gains, centre);
        const vf32 cave =
            greater_f32(-rounded_lesser(hollow, over_floor, floor_rounding), roofs - uncarved);
        const vf32 solidity = rounded_lesser(uncarved, cave, lip_rounding);
        const vi32 is_wall = (cave < WALL_THICKNESS) &
                             ((cave * wall_bias < uncarved) | (uncarved >= COVER_THICKNESS));
        if (is_ground) {
            const vi32 material = material_at(lanes, uncarved) & ~is_wall;
            store_first_as_u16(sheet.ground + index, ground_from(solidity, material), count);
        } else {
            // Where a lip has worn the cover away, the block under it takes its place.
            const vi32 is_bared = (solidity < uncarved) & (solidity < top_block);
            vi32 blocks = load_first_as_i32(sheet.blocks + index, count);
            blocks = select_i32(is_bared, lanes->cover >> 8 & 0xFF, blocks);
            blocks = select_i32(is_wall, splat_i32(KARST_STONE), blocks);
            store_first_as_u8(sheet.blocks + index, blocks & (solidity >= 0), count);
        }
    }
}

void KERNEL(carve_sheet)(const strata *columns, int32_t first, carving_reach reach,
                         const float *distances, const patch *sheet) {
    for (int32_t x = 0; x < sheet->grid.width; x += LANES_32) {
        const column_lanes lanes = load_columns(columns, first + x);
        const vf32 roofs = load_roofs(columns, first + x, sheet->grid.step);
        patch part = *sheet;
        part.first += (size_t)x;
        if (sheet->ground) {
            carve_lanes(&lanes, roofs, sheet->grid.width - x, reach, distances + x, part, true);
        } else {
            carve_lanes(&lanes, roofs, sheet->grid.width - x, reach, distances + x, part, false);
        }
    }
}
