// The timing loop.
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "method.h"

#include <time.h>

// Times trials whose method, input and instruction set are filled in, by this thread's CPU time.
// They take turns, a pass each, for five rounds or about `seconds` in all, whichever is longer.
karst_result bench_measure(bench_trial *trials, size_t count, double seconds, karst_error *error);

double bench_nanoseconds(clockid_t clock);

// Sorts one or more values, and gives the one that `fraction` of them lie below.
double bench_quantile(double *values, size_t count, double fraction);

#endif
