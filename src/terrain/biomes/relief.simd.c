// The height of the land: continents, with hills, dunes, mesas and mountains on them, and river
// valleys cut down to the sea. Heights are in usual voxels over sea level until the last step.
//
// A landform is skipped where a whole vector has none of it. It would have added exactly 0, so no
// column depends on which others share its vector.
#include "terrain/biomes/mountains.h"

typedef struct relief_plan {
    survey_plan survey;
    float sea;
    int32_t count;
    const karst_biome *lowlands[KARST_BIOME_LIMIT]; // The last is for any climate.
} relief_plan;

typedef struct landforms {
    vf32 hills, dunes, mesas;
} landforms;

static relief_plan plan_relief(const karst_biomes_desc *desc, int32_t step) {
    relief_plan plan = {.survey = plan_survey(&desc->terrain, step),
                        .sea = (float)sea_level(&desc->terrain)};
    for (uint32_t i = 0; i < desc->biomes.count; i++) {
        const karst_biome *biome = &desc->biomes.biomes[i];
        if (i + 1 == desc->biomes.count ||
            (biome->elevation.min <= KARST_LOWLAND && KARST_LOWLAND < biome->elevation.max)) {
            plan.lowlands[plan.count++] = biome;
        }
    }
    return plan;
}

// Negative outside the range.
ALWAYS_INLINE vf32 depth_in(karst_interval range, vf32 value) {
    return lesser_f32(value - range.min, range.max - value);
}

// Each biome is painted over those after it, with soft edges.
ALWAYS_INLINE landforms landforms_in(const relief_plan *plan, climate weather) {
    const karst_biome *last = plan->lowlands[plan->count - 1];
    landforms all = {splat_f32(last->hills), splat_f32(last->dunes), splat_f32(last->mesas)};
    for (int32_t i = plan->count - 2; i >= 0; i--) {
        const karst_biome *biome = plan->lowlands[i];
        const vf32 share = eased(lesser_f32(depth_in(biome->temperature, weather.temperature),
                                            depth_in(biome->moisture, weather.moisture)),
                                 -0.04F, 0.08F);
        const vf32 rest = 1 - share;
        all = (landforms){all.hills * rest + biome->hills * share,
                          all.dunes * rest + biome->dunes * share,
                          all.mesas * rest + biome->mesas * share};
    }
    return (landforms){all.hills * USUAL_AMPLITUDE, all.dunes * USUAL_AMPLITUDE,
                       all.mesas * USUAL_AMPLITUDE};
}

ALWAYS_INLINE column_spots warp(const survey_plan *plan, column_spots at) {
    const float reach = 130 * plan->breadth;
    const vf32 x = octaves_at(field_at(plan, &at, WARP_X, 1100), 2, 0.4F, 0);
    const vf32 z = octaves_at(field_at(plan, &at, WARP_Z, 1000), 2, 0.4F, 0);
    return (column_spots){at.x, at.z, reach * x, reach * z};
}

// Sharp crests, in rows that the hills bend. From 0 to 1.
ALWAYS_INLINE vf32 dunes_at(const survey_plan *plan, const column_spots *at, vf32 hills) {
    const lattice rows = field_at(plan, at, DUNES, 64);
    if (rows.cell < plan->finest) {
        return splat_f32(0.2F);
    }
    const vf32 drift = noise_at(rows);
    const vf32 rise = wave(corners_at(rows).u + 1.2F * hills + 0.22F * drift);
    const vf32 crest = 1 - sqrt_f32(rise * rise + 0.01F) * 0.95F;
    return (0.25F + 0.75F * crest) * crest * (0.65F + 0.5F * drift);
}

// Two tiers of cliffs, each over a slope of rubble. From 0 to 1.
ALWAYS_INLINE vf32 mesas_at(vf32 hills) {
    return 0.2F * eased(hills, -0.08F, 0.2F) + 0.38F * eased(hills, 0.14F, 0.19F) +
           0.12F * eased(hills, 0.3F, 0.46F) + 0.3F * eased(hills, 0.43F, 0.47F);
}

// What stands on the plain.
ALWAYS_INLINE vf32 lowland_at(const relief_plan *plan, const column_spots *at, vf32 rugged,
                              vf32 mass) {
    const survey_plan *survey = &plan->survey;
    const landforms forms = landforms_in(plan, climate_at(survey, at->x, at->z));
    const vf32 hills =
        octaves_at(field_at(survey, at, HILLS, 340), survey->octaves, 0.41F, survey->finest);
    const vf32 swell = hills + 0.75F;
    vf32 height = forms.hills * (0.22F + 0.4F * rugged) * (swell * (0.35F + 0.65F * swell));
    const vf32 plain = 1 - eased(mass, 0.1F, 0.5F);
    if (any_lane(forms.dunes > 0)) {
        height += forms.dunes * plain * dunes_at(survey, at, hills);
    }
    return height + forms.mesas * plain * mesas_at(hills);
}

// Lowers land to a channel, banks and a valley, by its distance from a river's middle in widths.
ALWAYS_INLINE vf32 cut_valley(vf32 height, vf32 distance, vf32 valley_width) {
    const vf32 channel = -5.5F + 9 * eased(distance, 0, 1.7F);
    const vf32 side = confine_f32((distance - 1) / valley_width, 0, 1);
    return lesser_f32(height, channel + greater_f32(height, splat_f32(0)) * ease(side));
}

ALWAYS_INLINE vf32 height_at(const relief_plan *plan, column_spots columns) {
    const survey_plan *survey = &plan->survey;
    const column_spots at = warp(survey, columns);
    const vf32 rugged = eased(noise_at(field_at(survey, &at, RUGGEDNESS, 900)), -0.4F, 0.5F);
    const vf32 meander = octaves_at(field_at(survey, &at, MEANDERS, 210), 3, 0.36F, survey->finest);
    const lattice broadest = field_at(survey, &at, CONTINENTS, 7000);
    const vf32 broad = 0.12F + noise_at(broadest) + 0.5F * noise_at(finer(broadest));
    const vf32 continent =
        broad + 0.24F * octaves_at(finer(finer(broadest)), 2, 0.5F, 0) + 0.022F * meander;

    // The sea bed is a shelf and then a slope. Rugged coasts have bluffs, and the rest beaches.
    vf32 height =
        90 * confine_f32(continent, -0.12F, 0.035F) - 46 * eased(continent, -0.05F, -0.5F);
    const vf32 ashore = eased(continent * (1 + 5 * rugged * rugged), 0.02F, 0.2F);
    if (any_lane(ashore > 0)) {
        const uplift range = uplift_at(survey, &at);
        const sloped mass = mass_of(range.lie, eased(broad, -0.12F, 0.3F) * ashore);
        height += ashore *
                  (2 + 16 * confine_f32(broad, 0, 1) + lowland_at(plan, &at, rugged, mass.value));

        // Streams narrow and end where mountains begin.
        const vf32 stream = noise_at(field_at(survey, &at, STREAMS, 1700)) + 0.05F * meander;
        const vf32 source = eased(range.lie.value, 0, 0.3F);
        const vf32 valley_width = 17 - 11 * rugged;
        height =
            cut_valley(height, abs_f32(range.lie.value + 0.024F * meander) * 190, valley_width);
        height = cut_valley(height, abs_f32(stream) * 130 + 18 * source * source, valley_width);
        if (any_lane(mass.value > 0)) {
            height += mountains_at(survey, &range, mass);
        }
    }
    return plan->sea + survey->stature * height;
}

static void shape_vector(const relief_plan *plan, const column_spots *columns, float *heights) {
    store_f32(heights, height_at(plan, *columns));
}

void KERNEL(shape_biomes)(const karst_terrain_desc *desc, const flat_grid *grid, int32_t finest,
                          surface *ground) {
    const relief_plan plan = plan_relief(biomes_of(desc), finest);
    _Alignas(64) float heights[SURFACE_WIDTH * SURFACE_DEPTH + LANES_32];
    for (int32_t first = 0; first < grid->width * grid->depth; first += LANES_32) {
        const column_spots columns = spots_in_grid(grid, first);
        shape_vector(&plan, &columns, &heights[first]);
    }
    const size_t width = (size_t)grid->width;
    for (size_t z = 0; z < (size_t)grid->depth; z++) {
        memcpy(ground->heights[z], &heights[z * width], width * sizeof *heights);
    }
}

void KERNEL(shape_batch)(const karst_biomes_desc *desc, const column_batch *batch, karst_xz offset,
                         int32_t finest, float *heights) {
    const relief_plan plan = plan_relief(desc, finest);
    for (int32_t first = 0; first < batch->count; first += LANES_32) {
        const column_spots columns = {.x = (vi32)(load_u32(&batch->x[first]) + (uint32_t)offset.x),
                                      .z = (vi32)(load_u32(&batch->z[first]) + (uint32_t)offset.z)};
        shape_vector(&plan, &columns, &heights[first]);
    }
}
