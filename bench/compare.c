// karst-compare: times Karst's rows and their rivals by turns, on the same inputs.
#include "bench/measure.h"
#include "bench/suite.h"
#include "roster.h"

#include <popt.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

typedef struct comparison {
    char *filter, *input_filter, *rival_filter;
    double seconds;
    karst_simd lowest, highest;
    roster roster;
    bench_trial trials[1 + ROSTER_LIMIT]; // Karst's, then its rivals'.
    bool has_heading;
} comparison;

static void print_heading(void) {
    printf(
        "Median CPU time for one item. \"time\" and \"output\" are the rival's over Karst's.\n\n");
    printf("%-22s %-16s %-8s %-12s %9s %7s %7s %10s %-9s %10s\n", "row", "input", "simd", "method",
           "us", "time", "output", "produced", "", "check");
}

// Leaves the column blank when there is nothing to divide by.
static void print_ratio(double rival, double karst) {
    if (karst > 0) {
        printf("%6.2fx ", rival / karst);
    } else {
        printf("%8s", "");
    }
}

static void print_trial(const bench_row *row, const char *name, const bench_trial *trial,
                        const bench_trial *karst) {
    printf("%-22s %-16s %-8s %-12s %9.2f ", row->name, trial->input->name,
           karst_simd_name(trial->simd), name,
           trial->nanoseconds / 1e3 / (double)trial->input->count);
    const bool is_rival = trial != karst;
    print_ratio(trial->nanoseconds, is_rival ? karst->nanoseconds : 0);
    print_ratio((double)trial->produced, is_rival ? (double)karst->produced : 0);
    printf("%10llu %-9s", (unsigned long long)trial->produced, trial->method->unit);
    if (trial->check) {
        printf(" %10llu", (unsigned long long)trial->check);
    }
    putchar('\n');
}

static karst_result compare_with(comparison *run, const bench_row *row, bench_trial karst,
                                 karst_error *error) {
    bench_trial *trials = run->trials;
    trials[0] = karst;
    const char *names[1 + ROSTER_LIMIT] = {"karst"};
    size_t count = 1;
    for (size_t i = 0; i < run->roster.count; i++) {
        const bench_rival *rival = &run->roster.rivals[i];
        if (strcmp(rival->row, row->name) == 0 &&
            bench_starts_with(karst.input->name, run->roster.inputs[i]) &&
            bench_starts_with(rival->name, run->rival_filter)) {
            names[count] = rival->name;
            trials[count] = karst;
            trials[count++].method = rival->method;
        }
    }
    const karst_result result = bench_measure(trials, count, run->seconds, error);
    for (size_t i = 0; i < count && result == KARST_OK; i++) {
        print_trial(row, names[i], &trials[i], &trials[0]);
    }
    fflush(stdout);
    return result;
}

static karst_result compare_row(void *context, const bench_row *row, const bench_input *input,
                                karst_error *error) {
    comparison *run = context;
    if (!run->has_heading) {
        print_heading();
        run->has_heading = true;
    }
    if (row->is_on_device) {
        printf("Wall time on %s:\n", karst_device_get_info(input->device)->name);
        return compare_with(run, row, bench_trial_of(row, input, run->highest), error);
    }
    karst_result result = KARST_OK;
    for (karst_simd simd = run->highest; simd >= run->lowest && result == KARST_OK; simd--) {
        const bench_trial karst = bench_trial_of(row, input, simd);
        result = compare_with(run, row, karst, error);
    }
    return result;
}

static karst_result choose_simd(comparison *run, const char *name, karst_error *error) {
    for (karst_simd simd = KARST_SIMD_BEST; simd <= karst_simd_resolve(KARST_SIMD_BEST); simd++) {
        if (strcmp(name, karst_simd_name(simd)) == 0) {
            run->lowest = run->highest = karst_simd_resolve(simd);
            return KARST_OK;
        }
    }
    return karst_fail(error, KARST_ERROR_ARGUMENT,
                      "--simd: this processor has no instruction set \"%s\"", name);
}

static karst_result read_options(comparison *run, int argc, const char **argv, karst_error *error) {
    enum { SIMD = 1, PLUGIN };
    const struct poptOption options[] = {
        {"filter", 0, POPT_ARG_STRING, &run->filter, 0, "only these rows", "PREFIX"},
        {"input", 0, POPT_ARG_STRING, &run->input_filter, 0, "only these inputs", "PREFIX"},
        {"rival", 0, POPT_ARG_STRING, &run->rival_filter, 0, "only these rivals", "PREFIX"},
        {"simd", 0, POPT_ARG_STRING, NULL, SIMD, "only one of baseline, avx2, avx512, best",
         "NAME"},
        {"plugin", 0, POPT_ARG_STRING, NULL, PLUGIN, "add its rivals; may be repeated",
         "./FILE.so"},
        {"seconds", 0, POPT_ARG_DOUBLE | POPT_ARGFLAG_SHOW_DEFAULT, &run->seconds, 0,
         "CPU time for each comparison", "S"},
        POPT_AUTOHELP POPT_TABLEEND};
    poptContext parser = poptGetContext(NULL, argc, argv, options, 0);
    karst_result result = KARST_OK;
    int option = 0;
    while (result == KARST_OK && (option = poptGetNextOpt(parser)) > 0) {
        char *value = poptGetOptArg(parser);
        result = option == SIMD ? choose_simd(run, value, error)
                                : roster_load(&run->roster, value, error);
        free(value);
    }
    if (option < -1) {
        result = karst_fail(error, KARST_ERROR_ARGUMENT, "%s: %s", poptBadOption(parser, 0),
                            poptStrerror(option));
    } else if (result == KARST_OK && poptPeekArg(parser)) {
        result = karst_fail(error, KARST_ERROR_ARGUMENT, "%s: not an option", poptPeekArg(parser));
    }
    poptFreeContext(parser);
    return result;
}

int main(int argc, const char **argv) {
    comparison run = {
        .seconds = 0.5,
        .lowest = KARST_SIMD_BASELINE,
        .highest = karst_simd_resolve(KARST_SIMD_BEST),
        .roster = roster_built_in(),
    };
    karst_error error;
    karst_result result = read_options(&run, argc, argv, &error);
    if (result == KARST_OK) {
        const bench_options options = {.filter = run.filter, .input_filter = run.input_filter};
        result = bench_for_each(&options, compare_row, &run, &error);
    }
    free(run.filter);
    free(run.input_filter);
    free(run.rival_filter);
    if (result != KARST_OK) {
        fprintf(stderr, "karst-compare: %s\n", error.message);
        return result == KARST_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
