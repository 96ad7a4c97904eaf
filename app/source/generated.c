#include "source/generated.h"

#include "failure.h"
#include "source/scattered.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Every generator's settings are kept in those of biomes, of which the others use the first part.
static const struct {
    const char *name;
    karst_terrain_desc (*defaults)(void);
    karst_generator (*create)(const karst_terrain_desc *desc);
} generators[] = {
    {.name = "biomes"},
    {"hills", karst_hills_defaults, karst_generator_hills},
    {"ridged", karst_ridged_defaults, karst_generator_ridged},
    {"caves", karst_caves_defaults, karst_generator_caves},
    {0},
};

typedef struct generated {
    karst_biomes_desc settings;
    scattered_model structure;
} generated;

const char *generator_name(int row) {
    return generators[row].name;
}

karst_result generated_start(const source *terrain, pose *start, karst_error *error) {
    if (!terrain->biomes || terrain->finite) {
        return KARST_DONE;
    }
    karst_start found;
    TRY(karst_biomes_find_start(terrain->biomes, &found, error));
    *start = (pose){found.feet, heading_of(vec3_between(found.feet, found.look_at))};
    return KARST_OK;
}

void generated_warn_if_buried(const options *opts, const source *terrain) {
    if (!terrain->biomes || (opts->given & (OPTION(SIZE) | OPTION(ORIGIN))) != OPTION(SIZE) ||
        terrain->map.min.y != 0) {
        return;
    }
    enum { ACROSS = 16, COUNT = ACROSS * ACROSS };
    const karst_int3 size = box_size(terrain->map);
    karst_xz columns[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        columns[i] = (karst_xz){i % ACROSS * (size.x - 1) / (ACROSS - 1),
                                i / ACROSS * (size.z - 1) / (ACROSS - 1)};
    }
    karst_land land[COUNT];
    if (karst_land_at(terrain->biomes, columns, COUNT, 1, opts->simd, land, NULL) < 0) {
        return;
    }
    float lowest = INFINITY, highest = -INFINITY;
    for (int32_t i = 0; i < COUNT; i++) {
        lowest = fminf(lowest, land[i].height);
        highest = fmaxf(highest, land[i].height);
    }
    if (lowest > (float)size.y) {
        fprintf(stderr,
                "karst: this map is underground: the land lies at heights of about %.0f to %.0f, "
                "so give a taller --size or a higher --origin\n",
                lowest, highest);
    }
}

static void apply_options(const options *opts, karst_terrain_desc *desc) {
    desc->seed = (uint32_t)option_number(opts, OPTION_SEED, desc->seed);
    desc->base_height = (float)option_number(opts, OPTION_BASE_HEIGHT, desc->base_height);
    desc->amplitude = (float)option_number(opts, OPTION_AMPLITUDE, desc->amplitude);
    desc->frequency = (float)option_number(opts, OPTION_FREQUENCY, desc->frequency);
    desc->octaves = (int32_t)option_number(opts, OPTION_OCTAVES, desc->octaves);
}

// The library's default map, unless the surface would leave it: then the tallest one around that.
static karst_box endless_map(const karst_terrain_desc *desc) {
    karst_box map = karst_world_defaults().map;
    if (fabsf(desc->base_height) + 1.5F * desc->amplitude + KARST_CHUNK_SIZE > (float)map.max.y) {
        const int32_t middle = (int32_t)desc->base_height / KARST_CHUNK_SIZE * KARST_CHUNK_SIZE;
        map.min.y = middle - KARST_HEIGHT_LIMIT / 2;
        map.max.y = middle + KARST_HEIGHT_LIMIT / 2;
    }
    return map;
}

static karst_result open_generated(const options *opts, source *out, karst_error *error) {
    generated *state = out->state = calloc(1, sizeof *state);
    if (!state) {
        return out_of_memory(error);
    }
    karst_biomes_desc *settings = &state->settings;
    const int row = opts->values[OPTION_GENERATOR].choice;
    karst_terrain_desc *desc = &settings->terrain;
    *settings = karst_biomes_defaults();
    out->settings = desc;
    out->biomes = generators[row].create ? NULL : settings;
    if (!out->biomes) {
        *desc = generators[row].defaults();
    }
    apply_options(opts, desc);
    desc->layer = out->layer;
    if (!out->biomes) {
        TRY(options_refuse(opts, OPTION(STRUCTURE), "any generator but biomes", error));
    } else if (option_given(opts, OPTION_STRUCTURE)) {
        TRY(scatter_model(opts->values[OPTION_STRUCTURE].text, &state->structure,
                          &settings->structures, error));
        out->blocks = &state->structure.blocks;
    }
    out->generator = out->biomes ? karst_generator_biomes(settings) : generators[row].create(desc);
    if (out->generator.check(out->generator.context, out->blocks, error) < 0) {
        return WRONG_USAGE;
    }
    out->landscape = true;
    out->finite = option_given(opts, OPTION_SIZE);
    if (!out->finite) {
        out->map = endless_map(desc);
        return options_refuse(opts, OPTION(ORIGIN), "endless terrain: give --size too", error);
    }
    TRY(source_box_of_size(opts, &out->map, error));
    out->subject = out->map;
    return KARST_OK;
}

static void close_generated(void *state) {
    karst_model_destroy(((generated *)state)->structure.model);
    free(state);
}

const source_kind generated_source = {
    .noun = "generated terrain",
    .takes = ANY_SOURCE_OPTIONS | GENERATOR_OPTIONS | OPTION(SIZE),
    .open = open_generated,
    .close = close_generated,
};
