// The command line. Each option is one row of the table in options.c; commands and kinds of source
// list the options that they take.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "karst/base.h"

typedef enum option_id {
    OPTION_OUTPUT,
    OPTION_SAVE,
    OPTION_TERRAIN,
    OPTION_GENERATOR,
    OPTION_SEED,
    OPTION_BASE_HEIGHT,
    OPTION_AMPLITUDE,
    OPTION_FREQUENCY,
    OPTION_OCTAVES,
    OPTION_STRUCTURE,
    OPTION_ISO,
    OPTION_HEIGHT_SCALE,
    OPTION_SIZE,
    OPTION_ORIGIN,
    OPTION_CAMERA,
    OPTION_LOOK_AT,
    OPTION_RESOLUTION,
    OPTION_TIME,
    OPTION_QUALITY,
    OPTION_VIEW_DISTANCE,
    OPTION_DETAIL_DISTANCE,
    OPTION_MEMORY_BUDGET,
    OPTION_PALETTE,
    OPTION_TEXTURES,
    OPTION_BAKE_LIGHT,
    OPTION_AO_STRENGTH,
    OPTION_MESHER,
    OPTION_THREADS,
    OPTION_JOBS_PER_FRAME,
    OPTION_STATS,
    OPTION_FILTER,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_COUNT,
} option_id;

typedef uint64_t option_set;
#define OPTION(name) ((option_set)1 << OPTION_##name)

#define GENERATOR_OPTIONS                                                                          \
    (OPTION(GENERATOR) | OPTION(SEED) | OPTION(BASE_HEIGHT) | OPTION(AMPLITUDE) |                  \
     OPTION(FREQUENCY) | OPTION(OCTAVES) | OPTION(STRUCTURE))
#define ANY_SOURCE_OPTIONS (OPTION(TERRAIN) | OPTION(ISO) | OPTION(ORIGIN))
#define SOURCE_OPTIONS                                                                             \
    (ANY_SOURCE_OPTIONS | GENERATOR_OPTIONS | OPTION(SIZE) | OPTION(HEIGHT_SCALE))
#define REACH_OPTIONS                                                                              \
    (OPTION(CAMERA) | OPTION(VIEW_DISTANCE) | OPTION(DETAIL_DISTANCE) | OPTION(MEMORY_BUDGET))
#define WORLD_OPTIONS                                                                              \
    (REACH_OPTIONS | OPTION(AO_STRENGTH) | OPTION(THREADS) | OPTION(JOBS_PER_FRAME) |              \
     OPTION(STATS) | OPTION(PALETTE) | OPTION(MESHER))
#define PICTURE_OPTIONS                                                                            \
    (OPTION(LOOK_AT) | OPTION(RESOLUTION) | OPTION(TIME) | OPTION(QUALITY) | OPTION(TEXTURES))

// The choices of --terrain and of --mesher.
enum { TERRAIN_BLOCKS, TERRAIN_SMOOTH };
enum { MESHER_CPU, MESHER_GPU };

// All zeros for an option that was not given. Numbers are finite and within the option's range.
typedef struct option_value {
    char *text;
    double numbers[3];
    int choice; // The row named, for an option that names a row of a table.
} option_value;

typedef struct options {
    char *source; // The path of SOURCE, or NULL.
    option_set given;
    option_value values[OPTION_COUNT];
    karst_simd simd;
} options;

// Reads the arguments that follow argv[0], and KARST_SIMD. Call options_free even if it fails.
karst_result options_read(int argc, const char **argv, options *out, karst_error *error);

void options_free(options *opts);

// Prints a line of usage and describes the options of `set`, on standard output.
karst_result options_print_help(const char *usage, option_set set, karst_error *error);

// Fails with WRONG_USAGE if any of `set` was given, saying that it does not apply to `what`.
karst_result options_refuse(const options *opts, option_set set, const char *what,
                            karst_error *error);

const char *option_name(option_id id);

// Whether two values of an option, both given, make the same terrain.
bool options_agree(const options *a, const options *b, option_id id);

typedef struct spelling {
    char text[96];
} spelling;

// A value of numbers or a choice, as it would be typed.
spelling option_spell(const options *opts, option_id id);

static inline void option_set_number(options *opts, option_id id, double number) {
    opts->given |= (option_set)1 << id;
    opts->values[id].numbers[0] = number;
}

static inline bool option_given(const options *opts, option_id id) {
    return opts->given >> id & 1;
}

static inline double option_number(const options *opts, option_id id, double otherwise) {
    return option_given(opts, id) ? opts->values[id].numbers[0] : otherwise;
}

static inline karst_vec3 option_vec3(const options *opts, option_id id) {
    const double *numbers = opts->values[id].numbers;
    return (karst_vec3){numbers[0], numbers[1], numbers[2]};
}

static inline bool option_asks_for_gpu(const options *opts) {
    return opts->values[OPTION_MESHER].choice == MESHER_GPU;
}

#endif
