#include "options.h"

#include "failure.h"
#include "names.h"
#include "source/generated.h"
#include "values.h"

#include <math.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>

#define FARTHEST (KARST_COORDINATE_LIMIT - 1)
#define WHOLE(least, most) .format = {1, '\0', true, least, most}
#define REAL(least, most) .format = {1, '\0', false, least, most}
#define SIZE(count, most) .format = {count, 'x', true, 1, most}
#define POSITION(whole) .format = {3, ',', whole, -FARTHEST, FARTHEST}

typedef struct option_spec {
    const char *name;
    const char *placeholder; // NULL for a switch.
    const char *help;
    number_format format; // If the value is numbers.
    name_table *choices;  // If it is one of these names.
    char letter;
} option_spec;

static const char *terrain_name(int row) {
    static const char *const names[] = {
        [TERRAIN_BLOCKS] = "blocks", [TERRAIN_SMOOTH] = "smooth", NULL};
    return names[row];
}

static const char *mesher_name(int row) {
    static const char *const names[] = {[MESHER_CPU] = "cpu", [MESHER_GPU] = "gpu", NULL};
    return names[row];
}

// In the order of karst_quality.
static const char *quality_name(int row) {
    static const char *const names[] = {"low", "medium", "high", NULL};
    return names[row];
}

static const option_spec specs[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", "FILE", "the file to write", .letter = 'o'},
    [OPTION_SAVE] = {"save", .placeholder = "FILE.karst",
                     .help = "open or create this world, and keep edits in it"},
    [OPTION_TERRAIN] = {"terrain", "blocks|smooth", "blocks by default, but smooth for a volume",
                        .choices = terrain_name},
    [OPTION_GENERATOR] = {"generator", "NAME", "biomes, hills, ridged or caves, without a SOURCE",
                          .choices = generator_name},
    [OPTION_SEED] = {"seed", "N", "picks another landscape", WHOLE(0, UINT32_MAX)},
    [OPTION_BASE_HEIGHT] = {"base-height", "Y", "sea level, or the mean height of the surface",
                            REAL(-100000, 100000)},
    [OPTION_AMPLITUDE] = {"amplitude", "N", "how far the surface rises and sinks",
                          REAL(0, AMPLITUDE_LIMIT)},
    [OPTION_FREQUENCY] = {"frequency", "F", "of the broadest features, per voxel", REAL(1e-6, 1)},
    [OPTION_OCTAVES] = {"octaves", "N", "layers of ever finer detail",
                        WHOLE(1, KARST_OCTAVE_LIMIT)},
    [OPTION_STRUCTURE] = {"structure", .placeholder = "FILE.vox",
                          .help = "a model to scatter over the biomes"},
    [OPTION_ISO] = {"iso", "V", "the surface's level; a volume is solid above it",
                    REAL(0, 254.999)},
    [OPTION_HEIGHT_SCALE] = {"height-scale", "S", "a heightmap's voxels for each unit of value",
                             REAL(1e-6, 10000)},
    [OPTION_SIZE] = {"size", "XxYxZ", "the size of a finite map, a volume or a crop",
                     SIZE(3, KARST_WHOLE_MAP_LIMIT)},
    [OPTION_ORIGIN] = {"origin", "X,Y,Z", "the lowest corner of a map, a file or a crop",
                       POSITION(true)},
    [OPTION_CAMERA] = {"camera", "X,Y,Z", "where the camera is", POSITION(false)},
    [OPTION_LOOK_AT] = {"look-at", "X,Y,Z", "the point that it faces", POSITION(false)},
    [OPTION_RESOLUTION] = {"resolution", "WxH", "in pixels", SIZE(2, 16384)},
    [OPTION_TIME] = {"time", "HOURS", "of day: the sun rises at 6 and sets at 18", REAL(0, 24)},
    [OPTION_QUALITY] = {"quality", "low|medium|high", "of shadows, clouds and water",
                        .choices = quality_name},
    [OPTION_VIEW_DISTANCE] = {"view-distance", "N", "how far terrain reaches, in voxels",
                              REAL(1, KARST_VIEW_DISTANCE_LIMIT)},
    [OPTION_DETAIL_DISTANCE] = {"detail-distance", "N", "how far full detail reaches, in voxels",
                                REAL(32, KARST_DETAIL_DISTANCE_LIMIT)},
    [OPTION_MEMORY_BUDGET] = {"memory-budget", "MIB", "detail drops to keep terrain within this",
                              WHOLE(16, 1 << 24)},
    [OPTION_PALETTE] = {"palette", .placeholder = "FILE.png",
                        .help = "colours of smooth ground, a pixel a material"},
    [OPTION_TEXTURES] = {"textures", .placeholder = "DIRECTORY",
                         .help = "block textures: stone.png, grass_top.png and so on"},
    [OPTION_BAKE_LIGHT] = {"bake-light", .help = "multiply occlusion and light into colours"},
    [OPTION_AO_STRENGTH] = {"ao-strength", "S", "of ambient occlusion, from 0 to 1", REAL(0, 1)},
    [OPTION_MESHER] = {"mesher", "cpu|gpu", "where smooth ground is meshed",
                       .choices = mesher_name},
    [OPTION_THREADS] = {"threads", "N", "threads that build terrain", WHOLE(0, KARST_THREAD_LIMIT)},
    [OPTION_JOBS_PER_FRAME] = {"jobs-per-frame", "N", "the most jobs to start at a time",
                               WHOLE(1, 65536)},
    [OPTION_STATS] = {"stats", .help = "print counts, times and memory as JSON"},
    [OPTION_FILTER] = {"filter", .placeholder = "PREFIX", .help = "only rows that start with this"},
    [OPTION_JSON] = {"json", .help = "print JSON"},
    [OPTION_HELP] = {"help", .help = "print this help", .letter = 'h'},
};

// popt returns a row's `val`, which may not be 0: it is the option's id plus one.
typedef struct popt_table {
    struct poptOption rows[OPTION_COUNT + 1];
} popt_table;

static popt_table make_table(option_set set) {
    popt_table table = {0};
    struct poptOption *row = table.rows;
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (set >> id & 1) {
            *row++ = (struct poptOption){
                .longName = specs[id].name,
                .shortName = specs[id].letter,
                .argInfo = specs[id].placeholder ? POPT_ARG_STRING : POPT_ARG_NONE,
                .val = id + 1,
                .descrip = specs[id].help,
                .argDescrip = specs[id].placeholder,
            };
        }
    }
    return table;
}

static karst_result read_value(const option_spec *spec, option_value *value, karst_error *error) {
    if (spec->format.count) {
        return values_read(spec->name, value->text, &spec->format, value->numbers, error);
    }
    if (spec->choices) {
        value->choice = names_find(spec->choices, value->text);
        if (value->choice < 0) {
            return karst_fail(error, WRONG_USAGE, "--%s takes %s, not '%s'", spec->name,
                              names_list(spec->choices).text, value->text);
        }
    }
    return KARST_OK;
}

static karst_result read_arguments(poptContext parser, options *out, karst_error *error) {
    int found;
    while ((found = poptGetNextOpt(parser)) > 0) {
        const int id = found - 1;
        out->given |= (option_set)1 << id;
        free(out->values[id].text);
        out->values[id].text = poptGetOptArg(parser);
        TRY(read_value(&specs[id], &out->values[id], error));
    }
    if (found < -1) {
        return karst_fail(error, WRONG_USAGE, "%s: %s", poptBadOption(parser, 0),
                          poptStrerror(found));
    }
    const char *path = poptGetArg(parser);
    if (poptPeekArg(parser)) {
        return karst_fail(error, WRONG_USAGE, "only one SOURCE is taken, but '%s' follows '%s'",
                          poptPeekArg(parser), path);
    }
    out->source = path ? strdup(path) : NULL;
    return path && !out->source ? out_of_memory(error) : KARST_OK;
}

static karst_result read_simd(karst_simd *simd, karst_error *error) {
    const char *name = getenv("KARST_SIMD");
    *simd = name && *name ? names_find(karst_simd_name, name) : KARST_SIMD_BEST;
    if (*simd < 0) {
        return karst_fail(error, WRONG_USAGE, "KARST_SIMD takes %s, not '%s'",
                          names_list(karst_simd_name).text, name);
    }
    return KARST_OK;
}

// popt would put the next argument in the place of these letters, and so name another file.
static karst_result refuse_substitution(const char **argv, karst_error *error) {
    for (; *argv; argv++) {
        if (strstr(*argv, "!#:+")) {
            return karst_fail(error, WRONG_USAGE, "%s: no argument may contain '!#:+'", *argv);
        }
    }
    return KARST_OK;
}

karst_result options_read(int argc, const char **argv, options *out, karst_error *error) {
    *out = (options){0};
    TRY(read_simd(&out->simd, error));
    TRY(refuse_substitution(argv, error));
    const popt_table table = make_table(~(option_set)0);
    poptContext parser = poptGetContext("karst", argc, argv, table.rows, POPT_CONTEXT_NO_EXEC);
    if (!parser) {
        return out_of_memory(error);
    }
    const karst_result result = read_arguments(parser, out, error);
    poptFreeContext(parser);
    return result;
}

void options_free(options *opts) {
    free(opts->source);
    for (int id = 0; id < OPTION_COUNT; id++) {
        free(opts->values[id].text);
    }
}

karst_result options_print_help(const char *usage, option_set set, karst_error *error) {
    const popt_table table = make_table(set);
    const char *argv[] = {"karst", NULL};
    poptContext parser = poptGetContext("karst", 1, argv, table.rows, 0);
    if (!parser) {
        return out_of_memory(error);
    }
    poptSetOtherOptionHelp(parser, usage);
    poptPrintHelp(parser, stdout, 0);
    poptFreeContext(parser);
    return KARST_OK;
}

karst_result options_refuse(const options *opts, option_set set, const char *what,
                            karst_error *error) {
    const option_set refused = opts->given & set;
    if (refused) {
        return karst_fail(error, WRONG_USAGE, "--%s does not apply to %s",
                          specs[__builtin_ctzll(refused)].name, what);
    }
    return KARST_OK;
}

const char *option_name(option_id id) {
    return specs[id].name;
}

// The libraries keep in single precision what is not whole, and only the floor of an iso level.
static double as_it_acts(option_id id, double number) {
    return id == OPTION_ISO ? floor(number) : specs[id].format.whole ? number : (float)number;
}

bool options_agree(const options *a, const options *b, option_id id) {
    const option_value *first = &a->values[id], *second = &b->values[id];
    bool agree = first->choice == second->choice;
    for (int i = 0; i < specs[id].format.count; i++) {
        agree &= as_it_acts(id, first->numbers[i]) == as_it_acts(id, second->numbers[i]);
    }
    return agree;
}

spelling option_spell(const options *opts, option_id id) {
    const option_spec *spec = &specs[id];
    spelling out = {""};
    if (spec->choices) {
        snprintf(out.text, sizeof out.text, "%s", spec->choices(opts->values[id].choice));
    }
    for (int i = 0; i < spec->format.count; i++) {
        const double number = opts->values[id].numbers[i];
        char *end = strchr(out.text, '\0');
        if (i > 0) {
            *end++ = spec->format.separator;
        }
        // With the fewest digits that would agree.
        int digits = spec->format.whole ? 10 : 6;
        do {
            snprintf(end, sizeof out.text / 4, "%.*g", digits, number);
        } while (as_it_acts(id, strtod(end, NULL)) != as_it_acts(id, number) && ++digits <= 10);
    }
    return out;
}
