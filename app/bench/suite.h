// The list of rows and inputs.
#ifndef BENCH_SUITE_H
#define BENCH_SUITE_H

#include "bench.h"
#include "method.h"

typedef struct bench_row {
    const char *name;
    uint32_t input_kind;
    bool is_on_device;
    const bench_method *method;
} bench_row;

typedef karst_result bench_visitor(void *context, const bench_row *row, const bench_input *input,
                                   karst_error *error);

// Calls `visit` for each row and input that the options select, building only those inputs.
// Selecting nothing is a failure.
karst_result bench_for_each(const bench_options *options, bench_visitor *visit, void *context,
                            karst_error *error);

// A trial of Karst's method for a row.
static inline bench_trial bench_trial_of(const bench_row *row, const bench_input *input,
                                         karst_simd simd) {
    return (bench_trial){
        .method = row->method, .input = input, .simd = simd, .is_on_device = row->is_on_device};
}

// Everything starts with a NULL prefix.
bool bench_starts_with(const char *name, const char *prefix);

#endif
