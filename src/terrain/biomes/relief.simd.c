// The height of the land: continents, with hills, dunes, mesas and mountains on them, and river
// valleys cut down to the sea. Heights are in usual voxels over sea level until the last step.
//
// A landform is skipped where a whole vector or sheaf has none of it. It would have added exactly
// 0, so no column depends on which others it is with.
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
        const vf32 depth = lesser_f32(depth_in(biome->temperature, weather.temperature),
                                      depth_in(biome->moisture, weather.moisture));
        const float outskirts = -0.04F;
        if (!any_lane(depth > outskirts)) {
            continue;
        }
        const vf32 share = eased(depth, outskirts, 0.08F);
        const vf32 rest = 1 - share;
        all = (landforms){all.hills * rest + biome->hills * share,
                          all.dunes * rest + biome->dunes * share,
                          all.mesas * rest + biome->mesas * share};
    }
    return (landforms){all.hills * USUAL_AMPLITUDE, all.dunes * USUAL_AMPLITUDE,
                       all.mesas * USUAL_AMPLITUDE};
}

static void warp(const survey_plan *plan, const sheaf *columns, sheaf *warped) {
    sheaf_lattice at;
    vf32 x[SHEAF_VECTORS], z[SHEAF_VECTORS];
    lay_field(&at, plan, columns, WARP_X, 1100);
    sum_octaves(&at, 2, 0.4F, 0, x);
    lay_field(&at, plan, columns, WARP_Z, 1000);
    sum_octaves(&at, 2, 0.4F, 0, z);
    const float reach = 130 * plan->breadth;
    warped->count = columns->count;
    for (int32_t i = 0; i < columns->count; i++) {
        warped->spots[i] =
            (column_spots){columns->spots[i].x, columns->spots[i].z, reach * x[i], reach * z[i]};
    }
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

// What stands on the plain, given the broad octaves of the hills and their fine ones.
ALWAYS_INLINE vf32 lowland_at(const survey_plan *survey, const column_spots *at, landforms forms,
                              vf32 broad, vf32 knolls, vf32 rugged, vf32 mass) {
    const vf32 hills = broad + 0.18F * knolls, swell = hills + 0.75F;

    // Outcrops are low cliffs along one contour of the hills, where the land is rugged.
    const vf32 outcrops = eased(broad + 0.5F * knolls, 0.26F, 0.34F) * eased(rugged, 0.35F, 0.9F);
    vf32 height = forms.hills * ((0.25F + 0.6F * rugged) * (swell * (0.35F + 0.65F * swell)) +
                                 0.07F * (knolls + 0.5F) + 0.22F * outcrops);
    const vf32 plain = 1 - eased(mass, 0.1F, 0.5F);
    if (any_lane(forms.dunes > 0)) {
        height += forms.dunes * plain * dunes_at(survey, at, hills);
    }
    return any_lane(forms.mesas != 0) ? height + forms.mesas * plain * mesas_at(hills) : height;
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

// What is known of a sheaf before it is known whether it is land.
typedef struct setting {
    const sheaf *columns;
    sheaf warped;
    // Positive on land: without the coast's detail, and with it.
    vf32 broad[SHEAF_VECTORS], continent[SHEAF_VECTORS];
    vf32 meander[SHEAF_VECTORS], homeland[SHEAF_VECTORS];
} setting;

// 1 at the origin, and 0 from about two thousand voxels away. It keeps the sea and the mountains
// from there, so that a small map at the origin has open land.
ALWAYS_INLINE vf32 homeland_at(const survey_plan *survey, const column_spots *at) {
    const vf32 x = float_of_i32(at->x) + at->shift_x, z = float_of_i32(at->z) + at->shift_z;
    const float radius = 2200 * survey->breadth;
    const vf32 inside = 1 - lesser_f32((x * x + z * z) * (1 / (radius * radius)), splat_f32(1));
    return inside * inside;
}

static void find_setting(const survey_plan *survey, const sheaf *columns, setting *site) {
    site->columns = columns;
    warp(survey, columns, &site->warped);
    sheaf_lattice at;
    lay_field(&at, survey, &site->warped, MEANDERS, 230);
    sum_octaves(&at, 4, 0.42F, survey->finest, site->meander);

    vf32 coast[SHEAF_VECTORS];
    lay_field(&at, survey, &site->warped, CONTINENTS, 6400);
    for (int32_t i = 0; i < columns->count; i++) {
        site->broad[i] = splat_f32(0.15F);
    }
    add_octave(&at, 1, site->broad);
    add_octave(&at, 0.5F, site->broad);
    sum_octaves(&at, 2, 0.55F, 0, coast);
    for (int32_t i = 0; i < columns->count; i++) {
        site->homeland[i] = homeland_at(survey, &site->warped.spots[i]);
        site->broad[i] += greater_f32(0.33F - site->broad[i], splat_f32(0)) * site->homeland[i];
        site->continent[i] = site->broad[i] + 0.27F * coast[i] + 0.045F * site->meander[i];
    }
}

static void add_lowlands(const relief_plan *plan, const setting *site, const vf32 *rugged,
                         const vf32 *mass, vf32 *heights) {
    const survey_plan *survey = &plan->survey;
    climates weather;
    find_climates(survey, site->columns, &weather);
    sheaf_lattice at;
    vf32 broad[SHEAF_VECTORS], knolls[SHEAF_VECTORS];
    lay_field(&at, survey, &site->warped, HILLS, 340);
    sum_octaves(&at, min_i32(survey->octaves, 2), 0.45F, survey->finest, broad);
    sum_octaves(&at, survey->octaves - 2, 0.4F, survey->finest, knolls);
    for (int32_t i = 0; i < site->warped.count; i++) {
        const landforms forms = landforms_in(plan, climate_of(&weather, i));
        const vf32 lowland = lowland_at(survey, &site->warped.spots[i], forms, broad[i], knolls[i],
                                        rugged[i], mass[i]);
        // Rugged coasts have bluffs, and the rest wide beaches.
        const vf32 ashore =
            eased(site->continent[i] * (1 + 6 * rugged[i] * rugged[i]), 0.005F, 0.16F);
        heights[i] += ashore * (2 + 14 * confine_f32(site->broad[i], 0, 1) + lowland);
    }
}

// Rivers widen to their mouths. Streams narrow and end where mountains begin.
static void cut_rivers(const survey_plan *survey, const setting *site, const vf32 *rugged,
                       const footing *base, vf32 *heights) {
    sheaf_lattice at;
    vf32 streams[SHEAF_VECTORS];
    lay_field(&at, survey, &site->warped, STREAMS, 1500);
    next_octave(&at, streams);
    for (int32_t i = 0; i < site->warped.count; i++) {
        const vf32 narrowing = 0.45F + 0.55F * eased(site->continent[i], 0, 0.3F);
        const vf32 river = abs_f32(base->lie[i] + 0.042F * site->meander[i]) * 150;
        const vf32 stream = abs_f32(streams[i] + 0.11F * site->meander[i]) * 105;
        const vf32 valley_width = 15 - 9 * rugged[i];
        const vf32 height = cut_valley(heights[i], river * narrowing, valley_width, splat_f32(0));
        heights[i] =
            cut_valley(height, stream * narrowing, valley_width, eased(base->mass[i], 0, 0.1F));
    }
}

static void raise_land(const relief_plan *plan, const setting *site, vf32 *heights) {
    const survey_plan *survey = &plan->survey;
    sheaf_lattice at;
    vf32 rugged[SHEAF_VECTORS]; // Eased to run from 0 to 1.
    lay_field(&at, survey, &site->warped, RUGGEDNESS, 800);
    next_octave(&at, rugged);
    footing base;
    find_lie(survey, &site->warped, base.lie);
    vi32 has_mountains = {0};
    for (int32_t i = 0; i < site->warped.count; i++) {
        rugged[i] = eased(rugged[i], -0.4F, 0.5F);
        base.inland[i] = eased(site->broad[i], -0.15F, 0.3F) * eased(site->continent[i], 0, 0.42F) *
                         (1 - eased(site->homeland[i], 0.45F, 0.98F));
        base.mass[i] = mass_of((sloped){.value = base.lie[i]}, base.inland[i]).value;
        has_mountains |= base.mass[i] > 0;
    }
    add_lowlands(plan, site, rugged, base.mass, heights);
    cut_rivers(survey, site, rugged, &base, heights);
    if (any_lane(has_mountains)) {
        add_mountains(survey, &site->warped, &base, site->meander, heights);
    }
}

// Writes whole vectors.
static void shape_sheaf(const relief_plan *plan, const sheaf *columns, float *results) {
    setting site;
    find_setting(&plan->survey, columns, &site);

    // The sea bed is a shelf and then a slope. Past the shelf it lies under every channel.
    const float shelf = -0.06F;
    vf32 heights[SHEAF_VECTORS];
    vi32 has_land = {0};
    for (int32_t i = 0; i < columns->count; i++) {
        heights[i] = 120 * confine_f32(site.continent[i], -0.09F, 0.024F) -
                     eased(site.continent[i], shelf, -0.5F) * (44 + 14 * site.meander[i]);
        has_land |= site.continent[i] > shelf;
    }
    if (any_lane(has_land)) {
        raise_land(plan, &site, heights);
    }
    for (int32_t i = 0; i < columns->count; i++) {
        store_f32(results + i * LANES_32, plan->sea + plan->survey.stature * heights[i]);
    }
}

// Shapes each vector of columns at a run of spots, which mostly share its cells.
static void shape_spots(const relief_plan *plan, const sheaf *columns, spot_run spots,
                        float *const heights[]) {
    _Alignas(64) float found[SPOT_COUNT * SHEAF_COLUMNS];
    sheaf moved;
    moved.count = 0;
    int32_t done = 0;
    for (int32_t i = 0; i < columns->count; i++) {
        for (int32_t spot = spots.first; spot < spots.end; spot++) {
            if (moved.count == SHEAF_VECTORS) {
                shape_sheaf(plan, &moved, &found[done]);
                done += SHEAF_COLUMNS;
                moved.count = 0;
            }
            column_spots *at = &moved.spots[moved.count++];
            at->x = (vi32)((vu32)columns->spots[i].x + (spot == SPOT_EAST));
            at->z = (vi32)((vu32)columns->spots[i].z + (spot == SPOT_SOUTH));
            at->shift_x = at->shift_z = splat_f32(0);
        }
    }
    shape_sheaf(plan, &moved, &found[done]);
    const float *next = found;
    for (int32_t i = 0; i < columns->count; i++) {
        for (int32_t spot = spots.first; spot < spots.end; spot++, next += LANES_32) {
            store_f32(heights[spot] + i * LANES_32, load_f32(next));
        }
    }
}

// Sets a grid at most one vector wide, from column `first` of the surfaces on.
static void shape_strip(const relief_plan *plan, const flat_grid *strip, spot_run spots,
                        int32_t first, surface *ground) {
    _Alignas(64) float heights[SPOT_COUNT][SURFACE_DEPTH * LANES_32];
    const int32_t width = strip->width;
    for (int32_t done = 0; done < width * strip->depth; done += SHEAF_COLUMNS) {
        sheaf columns;
        gather_grid(&columns, strip, done);
        shape_spots(plan, &columns, spots,
                    (float *[]){&heights[0][done], &heights[1][done], &heights[2][done]});
    }
    for (int32_t spot = spots.first; spot < spots.end; spot++) {
        for (int32_t row = 0; row < strip->depth; row++) {
            store_first_f32(&ground[spot].heights[row][first],
                            load_first_f32(heights[spot] + row * width, width), width);
        }
    }
}

// Down a strip, each lane moves by one column at a time, and so seldom leaves its cells.
static void shape_grid(const karst_terrain_desc *desc, const flat_grid *grid, int32_t finest,
                       spot_run spots, surface *ground) {
    const relief_plan plan = plan_relief(biomes_of(desc), finest);
    for (int32_t x = 0; x < grid->width; x += LANES_32) {
        const flat_grid strip = {grid->x + (int64_t)x * grid->step, grid->z,
                                 min_i32(LANES_32, grid->width - x), grid->depth, grid->step};
        shape_strip(&plan, &strip, spots, x, ground);
    }
}

void KERNEL(shape_biomes)(const karst_terrain_desc *desc, const flat_grid *grid, int32_t finest,
                          surface *ground) {
    shape_grid(desc, grid, finest, HERE_ALONE, ground);
}

void KERNEL(shape_biomes_finely)(const karst_terrain_desc *desc, const flat_grid *grid,
                                 spot_run spots, surface ground[SPOT_COUNT]) {
    shape_grid(desc, grid, 1, spots, ground);
}

void KERNEL(shape_batch)(const karst_biomes_desc *desc, const column_batch *batch, spot_run spots,
                         int32_t finest, float *const heights[]) {
    const relief_plan plan = plan_relief(desc, finest);
    sheaf columns;
    gather_batch(&columns, batch);
    shape_spots(&plan, &columns, spots, heights);
}
