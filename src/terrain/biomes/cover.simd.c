// Which biome each column has, what its surface is made of, and how near to that caves may come.
#include "terrain/biomes/fields.h"

static const float LAPSE = 1.5F; // The fall in temperature over the amplitude.

// Caves open only this far over the sea, and further on steep land, so that none meets water.
static const float LOWEST_MOUTH = 6;

// A face steeper than this can fall from a mouth to the sea in one column, and has no roof to speak
// of. So it has no caves, unless their floor is well over the sea.
static const float SHEER = 14, DRY_FLOOR = 16;

typedef struct cover_lanes {
    climate weather;
    vi32 biome, is_cliff;
    vi32 cover, soil, layer; // Each a block, with a material in the byte over it.
    vi32 depth;
    vf32 openness; // 0 under a full roof, up to 1 under none.
} cover_lanes;

// The noise over a sheaf.
typedef struct cover_noise {
    climates weather;
    // These fray every border, so that none follows a smooth curve or a contour line.
    vf32 patches[SHEAF_VECTORS], blotches[SHEAF_VECTORS], fringes[SHEAF_VECTORS];
    vf32 mouths[SHEAF_VECTORS];
} cover_noise;

static void sample_noise(const survey_plan *plan, const sheaf *columns, cover_noise *noise) {
    find_climates(plan, columns, &noise->weather);
    sheaf_lattice at;
    lay_lattice(&at, columns, 110, plan->salts[PATCHES]);
    next_octave(&at, noise->patches);
    next_octave(&at, noise->blotches);
    lay_lattice(&at, columns, 15, plan->salts[FRINGES]);
    sum_octaves(&at, 2, 0.7F, 0, noise->fringes);
    lay_lattice(&at, columns, 130, plan->salts[MOUTHS]);
    next_octave(&at, noise->mouths);
}

ALWAYS_INLINE vi32 lies_in(karst_interval range, vf32 value) {
    return (value >= range.min) & (value < range.max);
}

ALWAYS_INLINE vi32 splat_substance(karst_substance substance) {
    return splat_i32(substance.block | substance.material << 8);
}

ALWAYS_INLINE void paint(cover_lanes *lanes, vi32 where, const karst_biome *biome, vf32 slope,
                         vf32 patch_rank, vi32 is_odd_layer) {
    const vi32 is_cliff = slope > biome->steepest;
    const vi32 cliff = select_i32(is_odd_layer, splat_substance(biome->cliffs[1]),
                                  splat_substance(biome->cliffs[0]));
    const vi32 level = select_i32(patch_rank < biome->patchiness, splat_substance(biome->patches),
                                  splat_substance(biome->cover));
    const vi32 cover = select_i32(is_cliff, cliff, level);
    const vi32 soil =
        select_i32(is_cliff, splat_substance(biome->cliffs[0]), splat_substance(biome->soil));
    // Soil that is a cliff's rock goes deep, or tall faces would show stone under it.
    const vi32 is_deep = is_cliff | (soil == splat_substance(biome->cliffs[0]));
    lanes->is_cliff |= where & is_cliff;
    lanes->cover |= where & cover;
    lanes->soil |= where & soil;
    lanes->layer |= where & select_i32(is_deep, splat_substance(biome->cliffs[1]), soil);
    lanes->depth = select_i32(where & is_deep, splat_i32(DEEPEST_SOIL), lanes->depth);
}

ALWAYS_INLINE cover_lanes cover_at(const karst_biomes_desc *desc, const cover_noise *noise,
                                   int32_t vector, vf32 height, vf32 slope) {
    const vf32 blotches = noise->blotches[vector], fringes = noise->fringes[vector];
    const vf32 patches = noise->patches[vector] + 0.6F * blotches;
    const vf32 elevation = height - (float)sea_level(&desc->terrain);
    const vf32 raised = greater_f32(elevation, splat_f32(0));
    const vf32 frayed = elevation * (1 + 0.2F * patches + 0.06F * fringes);

    cover_lanes lanes = {.weather = climate_of(&noise->weather, vector),
                         .depth = truncate_f32(4.5F + 0.9F * fringes)};
    lanes.weather.temperature +=
        (0.05F * patches + 0.018F * fringes) - raised * (LAPSE / fmaxf(desc->terrain.amplitude, 1));
    lanes.weather.moisture += 0.035F * fringes - 0.08F * patches;
    slope *= 1 + 0.2F * fringes;
    const vi32 top_block = truncate_f32(height - 0.5F) + (height < 0.5F);
    const vi32 is_odd_layer = (CLIFF_LAYERS >> (vu32)(top_block >> 1 & 31) & 1) != 0;

    // Easing spreads the noise about evenly from 0 to 1.
    const vf32 patch_rank = 0.999F * eased(blotches + 0.5F * fringes, -0.85F, 0.85F);

    vi32 unplaced = splat_i32(-1);
    for (uint32_t i = 0; any_lane(unplaced); i++) {
        const karst_biome *biome = &desc->biomes.biomes[i];
        vi32 where = unplaced;
        if (i + 1 < desc->biomes.count) {
            where &= lies_in(biome->elevation, frayed) &
                     lies_in(biome->temperature, lanes.weather.temperature) &
                     lies_in(biome->moisture, lanes.weather.moisture);
        }
        if (any_lane(where)) {
            paint(&lanes, where, biome, slope, patch_rank, is_odd_layer);
            lanes.biome |= where & (int32_t)i;
            unplaced &= ~where;
        }
    }

    // Steep faces have more mouths, which undercut them.
    const vf32 mouths = noise->mouths[vector];
    lanes.openness = lesser_f32(eased(mouths + 0.1F * confine_f32(slope, 0, 2), 0.48F, 0.62F),
                                eased(elevation, LOWEST_MOUTH, LOWEST_MOUTH + 6));
    return lanes;
}

ALWAYS_INLINE vi32 roofs_over(vf32 openness, vf32 elevation, vf32 gains, float carve_depth,
                              int32_t step) {
    const vf32 reach = elevation - LOWEST_MOUTH;
    const vi32 is_open = (openness > 0) & (reach * gains > KARST_DENSITY_PER_STEP);
    const vi32 open = truncate_f32(ROOF_AT_SURFACE + ROOF_UNITS * (FULL_ROOF - 14 * openness));
    const vi32 shut = splat_i32(step > 1 ? SEALED_ROOF : ROOF_AT_SURFACE + ROOF_UNITS * FULL_ROOF);
    const vi32 is_sea_cliff =
        (gains < KARST_DENSITY_PER_STEP / SHEER) & (elevation < carve_depth + DRY_FLOOR);
    return select_i32(is_sea_cliff, splat_i32(SEALED_ROOF), select_i32(is_open, open, shut));
}

static void band_sheaf(const karst_terrain_desc *desc, const flat_grid *grid, int32_t first,
                       const strata *fine, strata *columns) {
    const survey_plan plan = plan_survey(desc, 1);
    sheaf at;
    gather_grid(&at, grid, first);
    cover_noise noise;
    sample_noise(&plan, &at, &noise);
    const int32_t shift = desc->layer == KARST_LAYER_GROUND ? 8 : 0;
    for (int32_t vector = 0, i = first; vector < at.count; vector++, i += LANES_32) {
        const vf32 height = load_f32(&fine->heights[i]);
        const cover_lanes lanes =
            cover_at(biomes_of(desc), &noise, vector, height, load_f32(&fine->slopes[i]));
        store_first_as_u8(&columns->cover[i], lanes.cover >> shift & 0xFF, LANES_32);
        store_first_as_u8(&columns->soil[i], lanes.soil >> shift & 0xFF, LANES_32);
        store_first_as_u8(&columns->layers[i], lanes.layer >> shift & 0xFF, LANES_32);
        store_first_as_u8(&columns->depths[i], lanes.depth, LANES_32);
        store_first_as_u8(&columns->roofs[i],
                          roofs_over(lanes.openness, height - (float)sea_level(desc),
                                     load_f32(&fine->gains[i]), desc->carve_depth, grid->step),
                          LANES_32);
    }
}

void KERNEL(band_biomes)(const karst_terrain_desc *desc, const flat_grid *grid, const strata *fine,
                         strata *columns) {
    for (int32_t first = 0; first < grid->width * grid->depth; first += SHEAF_COLUMNS) {
        band_sheaf(desc, grid, first, fine, columns);
    }
}

void KERNEL(describe_batch)(const karst_biomes_desc *desc, const column_batch *batch,
                            karst_land *land) {
    const survey_plan plan = plan_survey(&desc->terrain, 1);
    sheaf at;
    gather_batch(&at, batch);
    cover_noise noise;
    sample_noise(&plan, &at, &noise);
    const int32_t sea = sea_level(&desc->terrain);
    for (int32_t first = 0; first < batch->count; first += LANES_32) {
        const vf32 height = load_f32(&batch->heights[first]);
        const vf32 slope = load_f32(&batch->slopes[first]);
        const cover_lanes lanes = cover_at(desc, &noise, first / LANES_32, height, slope);
        const vi32 flags = ((height < (float)sea - 0.5F) & KARST_LAND_UNDER_WATER) |
                           (lanes.is_cliff & KARST_LAND_CLIFF) |
                           ((lanes.openness > 0) & KARST_LAND_CAVE_MOUTH);
        for (int32_t i = 0; i < min_i32(LANES_32, batch->count - first); i++) {
            land[first + i] = (karst_land){
                .slope = slope[i],
                .temperature = lanes.weather.temperature[i],
                .moisture = lanes.weather.moisture[i],
                .surface = {(karst_block)lanes.cover[i], (uint8_t)(lanes.cover[i] >> 8)},
                .biome = (uint8_t)lanes.biome[i],
                .flags = (uint8_t)flags[i]};
        }
    }
}
