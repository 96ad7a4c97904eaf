// karst bench: hands the options to the benchmark in bench/.
#include "bench/bench.h"
#include "commands.h"
#include "failure.h"
#include "geometry.h"
#include "view/sights.h"
#include "worlds.h"

#define SAMPLE_REACH 128 // Voxels around the edits of an endless saved world.

static karst_result check_bench(const options *opts, karst_error *error) {
    if (opts->source || option_given(opts, OPTION_SIZE)) {
        return KARST_OK;
    }
    return options_refuse(opts, SOURCE_OPTIONS, "the built-in inputs: give --size too", error);
}

static karst_result time_rows(const options *opts, const source *terrain, const source *seen,
                              karst_error *error) {
    karst_world_desc world;
    TRY(world_describe(opts, terrain, WORLD_FOR_BATCH, &world, error));
    if (terrain->saved && !terrain->finite) {
        const karst_vec3 middle = box_centre(seen->changes);
        const karst_box around =
            box_moved(box_grown((karst_box){0}, SAMPLE_REACH), karst_voxel_at(middle));
        world.map = box_intersection(world.map, around);
    }
    karst_generator with_edits = seen->generator;
    with_edits.layers = terrain->generator.layers;
    const bench_options bench = {
        .filter = opts->values[OPTION_FILTER].text,
        .json = option_given(opts, OPTION_JSON),
        .simd = opts->simd,
        .source = terrain->finite || terrain->saved ? &world : NULL,
        .edited = terrain->saved ? &with_edits : NULL,
        .source_name = source_name(terrain),
    };
    const karst_result result = bench_run(&bench, stdout, error);
    return result == KARST_ERROR_ARGUMENT ? WRONG_USAGE : result;
}

static karst_result run_bench(const options *opts, const source *terrain, karst_error *error) {
    sights seen;
    karst_result result = sights_open(terrain, opts->simd, false, &seen, error);
    result = result < 0 ? result : time_rows(opts, terrain, &seen.terrain, error);
    sights_close(&seen);
    return result;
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
