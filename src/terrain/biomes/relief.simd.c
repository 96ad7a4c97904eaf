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
    const lattice broadest = field_at(survey, at, HILLS, 340);
    const vf32 broad = octaves_at(broadest, min_i32(survey->octaves, 2), 0.45F, survey->finest);
    const vf32 knolls =
        octaves_at(finer(finer(broadest)), survey->octaves - 2, 0.4F, survey->finest);
    const vf32 hills = broad + 0.18F * knolls, swell = hills + 0.75F;

    // Outcrops are low cliffs along one contour of the hills, where the land is rugged.
    const vf32 outcrops = eased(broad + 0.5F * knolls, 0.26F, 0.34F) * eased(rugged, 0.35F, 0.9F);
    vf32 height = forms.hills * ((0.25F + 0.6F * rugged) * (swell * (0.35F + 0.65F * swell)) +
                                 0.07F * (knolls + 0.5F) + 0.22F * outcrops);
    const vf32 plain = 1 - eased(mass, 0.1F, 0.5F);
    if (any_lane(forms.dunes > 0)) {
        height += forms.dunes * plain * dunes_at(survey, at, hills);
    }
    return height + forms.mesas * plain * mesas_at(hills);
}

// Lowers land to a channel, banks and a valley, by its distance from a river's middle in widths.
// `filled` is 0, or up to 1 where the valley fades out.
ALWAYS_INLINE vf32 cut_valley(vf32 height, vf32 distance, vf32 valley_width, vf32 filled) {
    const vf32 channel = -5.5F + 8.2F * eased(distance, 0, 1.7F);
    const vf32 side = confine_f32((distance - 0.8F) / valley_width, 0, 1);
    const vf32 valley =
        channel + greater_f32(height, splat_f32(0)) * side * (0.8F + side * (1.4F - 1.2F * side));
    return height - greater_f32(height - valley, splat_f32(0)) * (1 - filled);
}

// What is known of columns before it is known whether they are land.
typedef struct setting {
    vf32 broad, continent; // Positive on land: without the coast's detail, and with it.
    vf32 rugged;           // 0 to 1.
    vf32 meander;
} setting;

// 1 at the origin, and 0 from about two thousand voxels away. It keeps the sea from there.
ALWAYS_INLINE vf32 homeland_at(const survey_plan *survey, const column_spots *at) {
    const vf32 x = float_of_i32(at->x) + at->shift_x, z = float_of_i32(at->z) + at->shift_z;
    const float radius = 2200 * survey->breadth;
    const vf32 inside = 1 - lesser_f32((x * x + z * z) * (1 / (radius * radius)), splat_f32(1));
    return inside * inside;
}

ALWAYS_INLINE setting setting_at(const survey_plan *survey, const column_spots *at) {
    const vf32 meander = octaves_at(field_at(survey, at, MEANDERS, 230), 4, 0.42F, survey->finest);
    const lattice broadest = field_at(survey, at, CONTINENTS, 6400);
    vf32 broad = 0.15F + noise_at(broadest) + 0.5F * noise_at(finer(broadest));
    broad += greater_f32(0.33F - broad, splat_f32(0)) * homeland_at(survey, at);
    return (setting){
        broad, broad + 0.27F * octaves_at(finer(finer(broadest)), 2, 0.55F, 0) + 0.045F * meander,
        eased(noise_at(field_at(survey, at, RUGGEDNESS, 800)), -0.4F, 0.5F), meander};
}

ALWAYS_INLINE vf32 raise_land(const relief_plan *plan, const column_spots *at, const setting *site,
                              vf32 shore) {
    const survey_plan *survey = &plan->survey;
    const uplift range = uplift_at(survey, at);
    const vf32 inland = eased(site->broad, -0.15F, 0.3F) * eased(site->continent, 0, 0.42F);
    const sloped mass = mass_of(range.lie, inland);

    // Rugged coasts have bluffs, and the rest wide beaches.
    const vf32 ashore =
        eased(site->continent * (1 + 6 * site->rugged * site->rugged), 0.005F, 0.16F);
    vf32 height = shore + ashore * (2 + 14 * confine_f32(site->broad, 0, 1) +
                                    lowland_at(plan, at, site->rugged, mass.value));

    // Rivers widen to their mouths. Streams narrow and end where mountains begin.
    const vf32 narrowing = 0.45F + 0.55F * eased(site->continent, 0, 0.3F);
    const vf32 river = abs_f32(range.lie.value + 0.042F * site->meander) * 150;
    const vf32 stream =
        abs_f32(noise_at(field_at(survey, at, STREAMS, 1500)) + 0.11F * site->meander) * 105;
    const vf32 valley_width = 15 - 9 * site->rugged;
    height = cut_valley(height, river * narrowing, valley_width, splat_f32(0));
    height = cut_valley(height, stream * narrowing, valley_width, eased(mass.value, 0, 0.1F));
    return any_lane(mass.value > 0) ? height + mountains_at(survey, &range, mass, site->meander)
                                    : height;
}

ALWAYS_INLINE vf32 height_at(const relief_plan *plan, column_spots columns) {
    const column_spots at = warp(&plan->survey, columns);
    const setting site = setting_at(&plan->survey, &at);

    // The sea bed is a shelf and then a slope. Past the shelf it lies under every channel.
    const float shelf = -0.06F;
    vf32 height = 120 * confine_f32(site.continent, -0.09F, 0.024F) -
                  eased(site.continent, shelf, -0.5F) * (44 + 14 * site.meander);
    if (any_lane(site.continent > shelf)) {
        height = raise_land(plan, &at, &site, height);
    }
    return plan->sea + plan->survey.stature * height;
}

// Reads and writes whole vectors.
static void shape_columns(const karst_biomes_desc *desc, int32_t finest, const int32_t *x,
                          const int32_t *z, karst_xz offset, int32_t count, float *heights) {
    const relief_plan plan = plan_relief(desc, finest);
    for (int32_t i = 0; i < count; i += LANES_32) {
        const column_spots columns = {.x = (vi32)(load_u32(&x[i]) + (uint32_t)offset.x),
                                      .z = (vi32)(load_u32(&z[i]) + (uint32_t)offset.z)};
        store_f32(&heights[i], height_at(&plan, columns));
    }
}

void KERNEL(shape_biomes)(const karst_terrain_desc *desc, const flat_grid *grid, int32_t finest,
                          surface *ground) {
    enum { ROOM = SURFACE_WIDTH * SURFACE_DEPTH + LANES_32 };
    _Alignas(64) int32_t x[ROOM], z[ROOM];
    _Alignas(64) float heights[ROOM];
    const int32_t count = grid->width * grid->depth;
    for (int32_t first = 0; first < count; first += LANES_32) {
        const column_spots columns = spots_in_grid(grid, first);
        store_i32(&x[first], columns.x);
        store_i32(&z[first], columns.z);
    }
    shape_columns(biomes_of(desc), finest, x, z, (karst_xz){0, 0}, count, heights);
    const size_t width = (size_t)grid->width;
    for (size_t row = 0; row < (size_t)grid->depth; row++) {
        memcpy(ground->heights[row], &heights[row * width], width * sizeof *heights);
    }
}

void KERNEL(shape_batch)(const karst_biomes_desc *desc, const column_batch *batch, karst_xz offset,
                         int32_t finest, float *heights) {
    shape_columns(desc, finest, batch->x, batch->z, offset, batch->count, heights);
}
