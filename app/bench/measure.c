#include "measure.h"

#include <stdlib.h>

enum { FEWEST_ROUNDS = 5, MOST_ROUNDS = 1001 };

double bench_nanoseconds(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double bench_quantile(double *values, size_t count, double fraction) {
    qsort(values, count, sizeof *values, ascending);
    const size_t rank = (size_t)(fraction * (double)count);
    return values[rank < count ? rank : count - 1];
}

// Prepares a trial and makes its untimed pass, which also grows its buffers.
static karst_result warm_up(bench_trial *trial, karst_error *error) {
    const bench_method *method = trial->method;
    trial->state = bench_allocate(&trial->arena, method->state_size);
    if (!trial->state) {
        return bench_out_of_memory(error);
    }
    karst_result result = method->prepare ? method->prepare(trial, error) : KARST_OK;
    if (result == KARST_OK) {
        trial->checking = true;
        result = method->run(trial, error);
        trial->checking = false;
    }
    return result;
}

static karst_result take_turns(bench_trial *trials, size_t count, double seconds,
                               karst_error *error) {
    double(*times)[MOST_ROUNDS] = bench_allocate(&trials->arena, count * sizeof *times);
    if (!times) {
        return bench_out_of_memory(error);
    }
    const clockid_t clock = trials->is_on_device ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    size_t rounds = 0;
    for (double left = seconds * 1e9; rounds < (left > 0 ? MOST_ROUNDS : FEWEST_ROUNDS); rounds++) {
        for (size_t i = 0; i < count; i++) {
            trials[i].produced = 0;
            trials[i].own_nanoseconds = 0;
            const double start = bench_nanoseconds(clock);
            const karst_result result = trials[i].method->run(&trials[i], error);
            const double elapsed = bench_nanoseconds(clock) - start;
            times[i][rounds] = trials[i].own_nanoseconds > 0 ? trials[i].own_nanoseconds : elapsed;
            if (result != KARST_OK) {
                return result;
            }
            left -= times[i][rounds];
        }
    }
    for (size_t i = 0; i < count; i++) {
        trials[i].nanoseconds = bench_quantile(times[i], rounds, 0.5);
    }
    return KARST_OK;
}

karst_result bench_measure(bench_trial *trials, size_t count, double seconds, karst_error *error) {
    karst_result result = KARST_OK;
    for (size_t i = 0; i < count && result == KARST_OK; i++) {
        result = warm_up(&trials[i], error);
    }
    if (result == KARST_OK) {
        result = take_turns(trials, count, seconds, error);
    }
    for (size_t i = 0; i < count; i++) {
        if (trials[i].state && trials[i].method->release) {
            trials[i].method->release(&trials[i]);
        }
        bench_arena_release(&trials[i].arena);
    }
    return result;
}
