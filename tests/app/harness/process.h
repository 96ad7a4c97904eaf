// Runs the real command, and other programs.
#ifndef HARNESS_PROCESS_H
#define HARNESS_PROCESS_H

#include "support/test.h"

#include <stdio.h>
#include <sys/types.h>
#include <time.h>

#define FORMATTED(index) __attribute__((format(printf, index, (index) + 1)))

typedef struct process {
    pid_t id;
    FILE *out, *err;
} process;

typedef struct outcome {
    int status; // The exit status, or minus the signal that ended it.
    char out[16384];
    char err[16384];
} outcome;

// Set-ups for a group of tests, each of which includes the one before.
int with_validation(void **state);
int without_display(void **state);
int without_gpu(void **state);

// Starts a line of shell, in which `karst` is the command under test. A line that starts with
// `exec` can be signalled. It is killed if the test ends first.
FORMATTED(1) process start(const char *format, ...);

outcome finish(process *running);

FORMATTED(1) outcome run(const char *format, ...);

// The same, for a line that must succeed with nothing on standard error.
FORMATTED(1) outcome run_ok(const char *format, ...);

void assert_contains(const char *text, const char *words);

// Checks for that status, no standard output, and one line of error that has `words` in it.
void assert_refused(const outcome *result, int status, const char *words);

// Pauses between two looks at a condition, and fails the test once it has waited for minutes.
void keep_waiting(time_t since, const char *condition);

#define WAIT_UNTIL(condition)                                                                      \
    for (const time_t since = time(NULL); !(condition);) {                                         \
        keep_waiting(since, #condition);                                                           \
    }

#endif
