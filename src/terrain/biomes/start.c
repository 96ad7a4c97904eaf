// Finding a place to begin. Each square of a grid about the origin puts up its highest footing, and
// sight lines from there are scored for the water, forest and mountains that they meet.
#include "base/result.h"
#include "terrain/biomes/stages.h"

enum {
    SEARCH_RADIUS = 12, // In squares.
    WIDENINGS = 4,
    FOOTINGS_ACROSS = 4,
    FOOTINGS = FOOTINGS_ACROSS * FOOTINGS_ACROSS,
    CLEARING = 64, // The width of the box ahead that should be empty.
    CLEARING_HEIGHT = 6,
    BEARINGS = 16,
    SIGHTS = 24, // Along each bearing.
};

static const float LOOMING = 0.22F; // A mountain at a greater gradient fills too much of the view.
static const float SQUARE = 320, NEAREST_SIGHT = 14, SIGHT_GROWTH = 1.27F, EYE_HEIGHT = 2;

// The sines of the bearings.
static const float sines[BEARINGS] = {0, 0.383F,  0.707F,  0.924F,  1,  0.924F,  0.707F,  0.383F,
                                      0, -0.383F, -0.707F, -0.924F, -1, -0.924F, -0.707F, -0.383F};

// Water and forest are the angles that they fill, in about radians. The others are gradients.
typedef struct outlook {
    float water, forest;
    float mountain;    // Of the highest one.
    float obstruction; // Of the land close by.
} outlook;

typedef struct search {
    const karst_biomes_desc *desc;
    float sea, breadth, stature;
    float best_score;
    karst_start *best;
    karst_error *error;
    float distances[SIGHTS];
} search;

static float cosine(int32_t bearing) {
    return sines[(bearing + BEARINGS / 4) % BEARINGS];
}

// Unlike fmaxf, it needs no call.
static float greater(float a, float b) {
    return a > b ? a : b;
}

static bool is_wooded(const karst_land *land) {
    return land->biome == KARST_BIOME_FOREST || land->biome == KARST_BIOME_TAIGA;
}

static double surface_of(const search *job, const karst_land *land) {
    const bool is_ground = job->desc->terrain.layer == KARST_LAYER_GROUND;
    return is_ground ? land->height : (double)top_of(land->height);
}

static karst_xz along(karst_xz from, int32_t bearing, float distance) {
    return (karst_xz){from.x + (int32_t)(sines[bearing] * distance),
                      from.z + (int32_t)(cosine(bearing) * distance)};
}

// All bearings at one distance come together, since near columns share the work of their noise.
static karst_result look_around(const search *job, karst_xz from, karst_land *land) {
    karst_xz columns[SIGHTS * BEARINGS];
    for (int32_t i = 0; i < SIGHTS * BEARINGS; i++) {
        columns[i] = along(from, i % BEARINGS, job->distances[i / BEARINGS]);
    }
    return karst_glance_at_land(job->desc, columns, (size_t)SIGHTS * BEARINGS, land, job->error);
}

// `land` is the first of a bearing's sights, which are BEARINGS apart.
static outlook look_along(const search *job, const karst_land *land, float eye) {
    outlook seen = {.obstruction = -1};
    float skyline = -0.5F;
    for (ptrdiff_t i = 0; i < SIGHTS; i++) {
        const karst_land *sight = &land[i * BEARINGS];
        const bool is_water = sight->flags & KARST_LAND_UNDER_WATER;
        const float canopy = is_wooded(sight) ? 14 : 0;
        const float gradient =
            (greater(sight->height, job->sea) + canopy - eye) / job->distances[i];
        const float angle = greater(gradient - skyline, 0);
        skyline += angle;
        seen.water += is_water ? angle : 0;
        seen.forest += canopy > 0 && i < 2 * SIGHTS / 3 ? angle : 0;
        seen.obstruction = i < SIGHTS / 2 ? skyline : seen.obstruction;
        if (sight->height - job->sea > 300 * job->stature && angle > 0) {
            seen.mountain = skyline;
        }
    }
    return seen;
}

// Rises from 0 toward 1, and is a half at `half`, so that a little of each thing beats much of one.
static float sated(float amount, float half) {
    return amount / (amount + half);
}

static float score_view(const outlook around[BEARINGS], int32_t bearing) {
    outlook all = {0};
    for (int32_t turn = -1; turn <= 1; turn++) {
        const outlook *one = &around[(bearing + turn + BEARINGS) % BEARINGS];
        all.water += one->water;
        all.forest += one->forest;
        all.mountain += greater(fminf(one->mountain, 3 * LOOMING - 2 * one->mountain), 0);
        all.obstruction += greater(one->obstruction + 0.08F, 0);
    }
    // The morning sun is toward +X and +Z, and slopes look best with it behind the viewer.
    const float glare = sines[(bearing + 1) % BEARINGS];
    return sated(all.water, 0.1F) + 0.7F * sated(all.forest, 0.1F) +
           2.4F * sated(all.mountain, 0.35F) - 1.5F * sated(all.obstruction, 0.5F) - 0.25F * glare;
}

// How much of the view along a bearing is hidden by trees and other blocks close by, in about
// radians. Anything where the player would stand hides it all.
static karst_result measure_clutter(const search *job, karst_int3 feet, int32_t bearing,
                                    float *clutter) {
    const karst_xz middle = along((karst_xz){feet.x, feet.z}, bearing, CLEARING / 2.0F - 4);
    const karst_int3 corner = {middle.x - CLEARING / 2, feet.y + 1, middle.z - CLEARING / 2};
    karst_block blocks[CLEARING * CLEARING * CLEARING_HEIGHT] = {KARST_AIR};
    const karst_fill fill = {{corner, {CLEARING, CLEARING_HEIGHT, CLEARING}, 1}, .blocks = blocks};
    const karst_generator generator = karst_generator_biomes(job->desc);
    TRY(generator.fill(generator.context, &fill, job->error));
    *clutter = 0;
    for (int32_t i = 0; i < (int32_t)sizeof blocks; i++) {
        if (blocks[i] != KARST_AIR) {
            const float x = (float)(corner.x - feet.x + i % CLEARING);
            const float z = (float)(corner.z - feet.z + i / CLEARING % CLEARING);
            const float ahead = x * sines[bearing] + z * cosine(bearing), square = x * x + z * z;
            const bool is_in_view = ahead > 0 && 2 * ahead * ahead > square;
            *clutter += square < 5 ? 1 : is_in_view ? 1 / square : 0;
        }
    }
    return KARST_OK;
}

// What a footing is worth whatever its view: it is best near, mild, in the open and on a hill.
static float score_footing(const search *job, karst_xz at, const karst_land *footing) {
    const float away = sqrtf((float)at.x * (float)at.x + (float)at.z * (float)at.z) / job->breadth;
    const float elevation = (footing->height - job->sea) / fmaxf(job->stature, 0.01F);
    return fminf(fminf(elevation, 45), 150 - elevation) / 90 - away / 20000 +
           (footing->biome == KARST_BIOME_PLAINS ? 0.3F : 0) - (is_wooded(footing) ? 0.3F : 0) -
           fmaxf(-0.3F - footing->temperature, 0);
}

static karst_result judge(search *job, karst_xz at, const karst_land *footing) {
    karst_land land[SIGHTS * BEARINGS];
    TRY(look_around(job, at, land));
    outlook around[BEARINGS];
    for (int32_t bearing = 0; bearing < BEARINGS; bearing++) {
        around[bearing] = look_along(job, &land[bearing], footing->height + EYE_HEIGHT);
    }
    int32_t best = 0;
    for (int32_t bearing = 1; bearing < BEARINGS; bearing++) {
        best = score_view(around, bearing) > score_view(around, best) ? bearing : best;
    }
    float score = score_view(around, best) + score_footing(job, at, footing), clutter = 0;
    const karst_int3 feet = {at.x, top_of(footing->height), at.z};
    if (score > job->best_score) {
        TRY(measure_clutter(job, feet, best, &clutter));
        score -= 6 * clutter;
    }
    if (score > job->best_score) {
        const double y = surface_of(job, footing);
        const karst_xz ahead = along(at, best, 1000);
        job->best_score = score;
        *job->best = (karst_start){{at.x + 0.5, y, at.z + 0.5}, {ahead.x + 0.5, y, ahead.z + 0.5}};
    }
    return KARST_OK;
}

static karst_result search_square(search *job, karst_int3 square, float width) {
    const int32_t step = max_i32(1, (int32_t)(width / FOOTINGS_ACROSS));
    karst_xz columns[FOOTINGS];
    for (int32_t i = 0; i < FOOTINGS; i++) {
        columns[i] = (karst_xz){(square.x * FOOTINGS_ACROSS + i % FOOTINGS_ACROSS) * step,
                                (square.z * FOOTINGS_ACROSS + i / FOOTINGS_ACROSS) * step};
    }
    karst_land land[FOOTINGS];
    TRY(karst_land_at(job->desc, columns, FOOTINGS, 1, KARST_SIMD_BEST, land, job->error));
    int32_t highest = -1;
    for (int32_t i = 0; i < FOOTINGS; i++) {
        const bool is_footing = land[i].flags == 0 && land[i].slope < 0.35F;
        if (is_footing && (highest < 0 || land[i].height > land[highest].height)) {
            highest = i;
        }
    }
    return highest < 0 ? KARST_OK : judge(job, columns[highest], &land[highest]);
}

karst_result karst_biomes_find_start(const karst_biomes_desc *desc, karst_start *start,
                                     karst_error *error) {
    desc = karst_biomes_or_defaults(desc);
    REQUIRE(start, error, "the place for the start is NULL");
    karst_land origin = {0};
    TRY(karst_land_at(desc, &(karst_xz){0, 0}, 1, 1, KARST_SIMD_BEST, &origin, error));
    const karst_terrain_desc *terrain = &desc->terrain;
    search job = {desc,
                  (float)sea_level(terrain),
                  USUAL_FREQUENCY / terrain->frequency,
                  terrain->amplitude / USUAL_AMPLITUDE,
                  -INFINITY,
                  start,
                  error,
                  {0}};
    job.distances[0] = fmaxf(NEAREST_SIGHT * job.breadth, 1);
    for (int32_t i = 1; i < SIGHTS; i++) {
        job.distances[i] = job.distances[i - 1] * SIGHT_GROWTH;
    }
    const double y = fmax(surface_of(&job, &origin), job.sea);
    *start = (karst_start){{0.5, y, 0.5}, {0.5, y, -1000}};

    // It looks further afield until it has a view worth the name.
    const karst_box squares = {{-SEARCH_RADIUS, 0, -SEARCH_RADIUS},
                               {SEARCH_RADIUS, 1, SEARCH_RADIUS}};
    for (int32_t round = 0; round < WIDENINGS && job.best_score < 2.6F - 0.4F * (float)round;
         round++) {
        FOR_EACH_IN_BOX (square, squares) {
            TRY(search_square(&job, square, SQUARE * job.breadth * (float)(1 << round)));
        }
    }
    return KARST_OK;
}
