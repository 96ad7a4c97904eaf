#include "twins/terrain.h"

#include "twins/noise.h"

#include <math.h>

typedef struct column {
    float height;
    float gain; // Density per voxel of height.
    uint8_t cover, soil;
    int32_t depth; // Of the cover and soil, in blocks.
} column;

typedef struct terrain {
    twin_landform form;
    const karst_terrain_desc *desc;
    int32_t step;
} terrain;

static float within(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

static int32_t octaves_down_to(int32_t finest, karst_noise noise) {
    int32_t used = 1;
    while (used < noise.octaves &&
           (finest == 1 || (double)twin_noise_rate(&noise, used) * finest <= 0x1p24)) {
        used++;
    }
    return used;
}

static float noise_down_to(int32_t finest, karst_noise noise, double x, double z) {
    return twin_noise_2d(&noise, octaves_down_to(finest, noise), x, z);
}

static bool aliases(const terrain *land, float frequency) {
    return land->step > 1 && frequency * (float)land->step > 1;
}

// What the octaves from `used` on add to the mean of the hills.
static float lift_of(karst_noise noise, int32_t used) {
    float weight = 1, total = 1, squares = 1, lift = 0;
    for (int32_t octave = 1; octave < noise.octaves; octave++) {
        weight *= noise.gain;
        total += weight;
        squares += weight * weight;
    }
    weight = 2 / (total + sqrtf(squares));
    for (int32_t octave = 0; octave < noise.octaves; octave++) {
        const float scale = 1.4142135F * weight;
        lift += octave < used ? 0 : 0.029F * (scale * scale);
        weight *= noise.gain;
    }
    return lift;
}

static float ask(const karst_terrain_hook *hook, karst_int3 voxel, int32_t step) {
    float value = 0;
    hook->sample(hook->context, &(karst_region){voxel, {1, 1, 1}, step}, KARST_SIMD_BEST, &value,
                 NULL);
    return value;
}

static float hills_relief(const terrain *land, double x, double z) {
    const karst_terrain_desc *desc = land->desc;
    const karst_noise noise = {desc->seed, KARST_FRACTAL_FBM, desc->octaves, desc->frequency, 2,
                               0.43F};
    const int32_t used = aliases(land, desc->frequency) ? 0 : octaves_down_to(land->step, noise);
    const float value = used ? twin_noise_2d(&noise, used, x, z) : 0;
    const float spread = value * (1.5F - 0.5F * (value * value));
    return spread * (0.79F + 0.24F * spread) - (0.03F - lift_of(noise, used));
}

static float mountain_noise(const terrain *land, int32_t layer, int32_t octaves, float frequency,
                            double x, double z) {
    const karst_noise noise = {.seed = land->desc->seed + (uint32_t)layer * 0x9E3779B9U,
                               .octaves =
                                   octaves < land->desc->octaves ? octaves : land->desc->octaves,
                               .frequency = frequency,
                               .lacunarity = 2.3F,
                               .gain = 0.3F};
    if (aliases(land, frequency)) {
        return layer == 2 ? 0 : 0.23F;
    }
    return noise_down_to(land->step > 5 ? land->step : 5, noise, x, z);
}

static float folded(float noise, float frequency) {
    return 1 - sqrtf(noise * noise + frequency * frequency);
}

static float main_ridge(const terrain *land, int32_t layer, float frequency, double x, double z) {
    const float noise = mountain_noise(land, layer, 3 - layer, frequency, x, z);
    const float crest = fmaxf(folded(1.3F * noise, frequency), 0);
    return crest * crest;
}

static float ridged_relief(const terrain *land, double x, double z) {
    float frequency = land->desc->frequency;
    float relief = main_ridge(land, 0, 0.85F * frequency, x, z) + 0.06F;
    relief *= 0.42F + 0.37F * main_ridge(land, 1, frequency, x, z);
    relief *= 0.95F + 0.3F * mountain_noise(land, 2, 1, 0.4F * frequency, x, z);
    float weight = 0.75F;
    for (int32_t octave = 1; octave < land->desc->octaves; octave++) {
        frequency *= 2.1F;
        if (frequency * fmaxf((float)land->step, 5) <= 1) {
            const float spur =
                folded(mountain_noise(land, 3 + octave, 1, frequency, x, z), frequency);
            relief += (spur - 0.74F) * (weight * within(relief, 0.04F, 0.6F));
        }
        weight *= 0.47F;
    }
    relief = within(relief, 0, 1.125F);
    const float excess = fmaxf(relief - 0.875F, 0);
    return 1.25F * (relief - 2 * (excess * excess)) - 0.25F;
}

static float height_at(const terrain *land, double x, double z) {
    if (land->desc->surface.sample) {
        return ask(&land->desc->surface, (karst_int3){(int32_t)x, 0, (int32_t)z}, land->step);
    }
    const float relief =
        land->form == TWIN_RIDGED ? ridged_relief(land, x, z) : hills_relief(land, x, z);
    return land->desc->base_height + land->desc->amplitude * relief;
}

static float square(float value) {
    return value * value;
}

static float gain_at(const terrain *land, double x, double z, float height) {
    const int32_t step = land->step;
    const float along_x = square(height_at(land, x - step, z) - height) +
                          square(height_at(land, x + step, z) - height);
    const float along_z = square(height_at(land, x, z - step) - height) +
                          square(height_at(land, x, z + step) - height);
    const float length = sqrtf(1 + (along_x + along_z) * (0.5F / square((float)step)));
    return 32 / (float)step / fminf(length, 16);
}

static float cave_distance(uint32_t seed, karst_int3 voxel) {
    const karst_vec3 point = {voxel.x, voxel.y, voxel.z};
    seed ^= 0xCA7E5U;
    const float off_axis = sqrtf(square(twin_noise_octave(seed, 0, 52, 30, point)) +
                                 square(twin_noise_octave(seed, 1, 47, 37, point)));
    const float room = twin_noise_octave(seed, 2, 58, 31, point);
    return fmaxf(4.2F + 5 * room - 46 * off_axis, 50 * (room - 0.3F)) +
           2.2F * twin_noise_octave(seed, 3, 9, 7, point);
}

static bool is_carved(const terrain *land) {
    const karst_terrain_desc *desc = land->desc;
    return (desc->carving.sample || (land->form == TWIN_CAVES && land->step < 8)) &&
           (land->step == 1 ? desc->carve_depth > 0 : desc->carve_depth >= (float)land->step);
}

static bool stands_for_a_cave(const terrain *land, double x, double z) {
    const karst_terrain_desc *desc = land->desc;
    const karst_int3 voxel = {(int32_t)x, (int32_t)desc->base_height, (int32_t)z};
    return land->form == TWIN_CAVES && !desc->carving.sample && desc->carve_depth > 0 &&
           !is_carved(land) && cave_distance(desc->seed, voxel) > -1;
}

static column column_at(const terrain *land, double x, double z) {
    const float base = land->desc->base_height, amplitude = land->desc->amplitude;
    const karst_noise borders = {
        ~land->desc->seed, KARST_FRACTAL_FBM, 6, 3 / (amplitude + 24), 3, 0.55F};
    const float wobble = noise_down_to(4, borders, x, z);
    column here = {.height = height_at(land, x, z), .depth = (int32_t)(4.5F + 1.4F * wobble)};
    here.gain = gain_at(land, x, z, here.height);

    const terrain near = {land->form, land->desc, 1};
    const float height = height_at(&near, x, z);
    const float rises =
        square(height_at(&near, x + 1, z) - height) + square(height_at(&near, x, z + 1) - height);
    const float cosine = land->step == 1 ? here.gain / 32 : 1 / fminf(sqrtf(1 + rises), 16);

    const float snow_line = base + (0.5F * amplitude + 4) + 0.25F * amplitude * wobble;
    const float over_snow = (height - snow_line) * (1 / (0.4F * amplitude + 2));
    const float cosine_needed =
        over_snow > 0 ? 0.72F - 0.5F * fminf(over_snow, 0.6F) : 0.88F + 0.2F * fmaxf(over_snow, -1);
    if (cosine < cosine_needed - 0.12F * wobble || stands_for_a_cave(land, x, z)) {
        here.cover = here.soil = KARST_MATERIAL_ROCK;
    } else if (height < base - (0.25F * amplitude + 2) + 0.08F * amplitude * wobble) {
        here.cover = here.soil = KARST_MATERIAL_SAND;
    } else {
        here.cover = over_snow > 0 ? KARST_MATERIAL_SNOW : KARST_MATERIAL_GRASS;
        here.soil = (uint8_t)(over_snow > 0 ? KARST_MATERIAL_ROCK : KARST_MATERIAL_DIRT);
    }
    return here;
}

static float smooth_min(float a, float b, float width) {
    return fminf(a, b) - square(fmaxf(width - fabsf(a - b), 0)) * (0.25F / width);
}

// How far a voxel is into the rock around the caves, in units of density.
static float cave_solidity(const terrain *land, const column *here, karst_int3 voxel) {
    const karst_terrain_desc *desc = land->desc;
    float floor = here->height - desc->carve_depth, distance;
    if (!is_carved(land)) {
        return INFINITY;
    }
    if (desc->carving.sample) {
        distance = ask(&desc->carving, voxel, land->step);
    } else {
        distance = cave_distance(desc->seed, voxel);
        floor = fmaxf(floor, desc->base_height - 0.55F * fmaxf(desc->amplitude, desc->carve_depth));
    }
    return -smooth_min(within(distance * (32 / (float)land->step), -1e6F, 1e6F),
                       ((float)voxel.y + 0.5F - floor) * here->gain, 192 / (float)land->step);
}

static karst_block block_at(const column *here, int32_t y, int32_t step, bool is_bared) {
    static const karst_block blocks[] = {KARST_STONE, KARST_DIRT, KARST_GRASS, KARST_SAND,
                                         KARST_SNOW};
    const double depth = floor(here->height + 0.5) - y;

    return depth <= step || is_bared ? blocks[here->cover]
           : depth <= here->depth    ? blocks[here->soil]
                                     : KARST_STONE;
}

uint16_t twin_terrain(twin_landform form, const karst_terrain_desc *desc, karst_int3 voxel,
                      int32_t step) {
    const terrain land = {form, desc, step};
    const column here = column_at(&land, voxel.x, voxel.z);
    const float uncarved = (here.height - ((float)voxel.y + 0.5F)) * here.gain;
    const float cave = cave_solidity(&land, &here, voxel);
    const float solidity = smooth_min(uncarved, cave, 128 / (float)step);
    const bool is_wall = cave < 140 && (cave * sqrtf((float)step) < uncarved || uncarved >= 96);
    if (desc->layer != KARST_LAYER_GROUND) {
        const bool is_bared = solidity < uncarved && solidity < here.gain * (float)step;
        return solidity < 0 ? KARST_AIR
               : is_wall    ? KARST_STONE
                            : block_at(&here, voxel.y, step, is_bared);
    }
    const float density = solidity < 0 ? 128 + floorf(-solidity) : 127 - floorf(solidity);
    if (density >= 255) {
        return KARST_GROUND_AIR;
    }
    const bool is_rock = is_wall || uncarved >= 32 * (float)(here.depth + 1);
    return karst_ground_of((uint8_t)fmaxf(density, 0), is_rock         ? KARST_MATERIAL_ROCK
                                                       : uncarved < 96 ? here.cover
                                                                       : here.soil);
}
