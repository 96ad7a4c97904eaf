// `karst bench`: times Karst's kernels and prints the results.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "karst/world.h"

#include <stdio.h>

// All zeros runs every row on the built-in inputs and prints a table.
typedef struct bench_options {
    const char *filter;       // Only the rows whose names start with this; NULL is all of them.
    const char *input_filter; // The same for built-in inputs.
    bool json;
    karst_simd simd;
    const karst_world_desc *source; // A world with a finite map to run on, or NULL.
    const char *source_name;        // What the results call it.
    // If the source has a store: its voxels with the edits, for the rows that make no world.
    const karst_generator *edited;
} bench_options;

// Fails with KARST_ERROR_ARGUMENT if the filter matches no row. JSON is written only on success.
karst_result bench_run(const bench_options *options, FILE *output, karst_error *error);

#endif
