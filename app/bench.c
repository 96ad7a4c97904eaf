// karst bench: hands the options to the benchmark in bench/.
#include "bench/bench.h"
#include "commands.h"
#include "failure.h"
#include "worlds.h"

static karst_result check_bench(const options *opts, karst_error *error) {
    if (opts->source || option_given(opts, OPTION_SIZE)) {
        return KARST_OK;
    }
    return options_refuse(opts, SOURCE_OPTIONS, "the built-in inputs: give --size too", error);
}

static karst_result run_bench(const options *opts, const source *terrain, karst_error *error) {
    karst_world_desc world;
    TRY(world_describe(opts, terrain, WORLD_FOR_BATCH, &world, error));
    const bench_options bench = {
        .filter = opts->values[OPTION_FILTER].text,
        .json = option_given(opts, OPTION_JSON),
        .simd = opts->simd,
        .source = terrain->finite ? &world : NULL,
        .source_name = source_name(terrain),
    };
    const karst_result result = bench_run(&bench, stdout, error);
    return result == KARST_ERROR_ARGUMENT ? WRONG_USAGE : result;
}

const command bench_command = {
    .name = "bench",
    .arguments = "[SOURCE]",
    .summary = "time the library",
    .details = "Times each stage on built-in inputs, or on a file or a map of --size.\n",
    .takes = SOURCE_OPTIONS | OPTION(FILTER) | OPTION(JSON),
    .check = check_bench,
    .run = run_bench,
};
