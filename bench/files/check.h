// Whatever goes wrong ends the benchmark.
#ifndef BENCH_FILES_CHECK_H
#define BENCH_FILES_CHECK_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(bool succeeded, const char *step) {
    if (!succeeded) {
        fprintf(stderr, "karst-files: could not %s\n", step);
        exit(EXIT_FAILURE);
    }
}

#endif
