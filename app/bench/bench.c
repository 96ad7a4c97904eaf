#include "bench.h"

#include "measure.h"
#include "suite.h"

#include <jansson.h>
#include <string.h>

static const double SECONDS_PER_LINE = 0.3;
enum { INPUT_WIDTH = 17 }; // Fits every built-in input's name.

typedef struct report {
    karst_simd simd;
    FILE *output;
    json_t *rows; // NULL when printing a table.
    bool has_heading;
} report;

static void print_line(report *table, const bench_row *row, const bench_trial *trial) {
    const bench_input *input = trial->input;
    const int name_length = (int)strlen(input->name);
    const int width = name_length > INPUT_WIDTH ? name_length : INPUT_WIDTH;
    if (!table->has_heading) {
        fprintf(table->output, "Median CPU time on one thread, with %s kernels.\n\n",
                karst_simd_name(table->simd));
        fprintf(table->output, "%-22s %-*s %5s %10s %10s %10s\n", "row", width, "input", "items",
                "ms in all", "us each", "produced");
        table->has_heading = true;
    }
    fprintf(table->output, "%-22s %-*s %5zu %10.3f %10.2f %10llu %s", row->name, width, input->name,
            input->count, trial->nanoseconds / 1e6, trial->nanoseconds / 1e3 / (double)input->count,
            (unsigned long long)trial->produced, row->method->unit);
    if (row->is_on_device) {
        fprintf(table->output, "; wall time on %s", karst_device_get_info(input->device)->name);
    }
    fputc('\n', table->output);
    fflush(table->output);
}

static karst_result append_object(json_t *rows, const bench_row *row, const bench_trial *trial,
                                  karst_error *error) {
    const char *device =
        row->is_on_device ? karst_device_get_info(trial->input->device)->name : NULL;
    json_error_t cause;
    json_t *object =
        json_pack_ex(&cause, 0, "{ss ss sI ss sI sI ss*}", "name", row->name, "input",
                     trial->input->name, "ns", (json_int_t)trial->nanoseconds, "simd",
                     karst_simd_name(trial->simd), "items", (json_int_t)trial->input->count,
                     row->method->unit, (json_int_t)trial->produced, "device", device);
    if (!object) {
        return karst_fail(error, KARST_ERROR_FORMAT, "%s: cannot be put in JSON: %s",
                          trial->input->name, cause.text);
    }
    return json_array_append_new(rows, object) == 0 ? KARST_OK : bench_out_of_memory(error);
}

static karst_result time_row(void *context, const bench_row *row, const bench_input *input,
                             karst_error *error) {
    report *results = context;
    bench_trial trial = bench_trial_of(row, input, results->simd);
    const karst_result result = bench_measure(&trial, 1, SECONDS_PER_LINE, error);
    if (result != KARST_OK) {
        return result;
    }
    if (results->rows) {
        return append_object(results->rows, row, &trial, error);
    }
    print_line(results, row, &trial);
    return KARST_OK;
}

karst_result bench_run(const bench_options *options, FILE *output, karst_error *error) {
    report results = {.simd = karst_simd_resolve(options->simd), .output = output};
    if (options->json) {
        results.rows = json_array();
        if (!results.rows) {
            return bench_out_of_memory(error);
        }
    }
    karst_result result = bench_for_each(options, time_row, &results, error);
    if (result == KARST_OK && results.rows) {
        json_dumpf(results.rows, output, JSON_INDENT(2));
        fputc('\n', output);
    }
    json_decref(results.rows);
    if (result == KARST_OK && (fflush(output) != 0 || ferror(output))) {
        result = karst_fail(error, KARST_ERROR_SYSTEM, "cannot write the benchmark's results");
    }
    return result;
}
