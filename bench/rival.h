// What a rival gives to karst-compare, whether it is built in or a plug-in. Compiles as C++ too.
#ifndef BENCH_RIVAL_H
#define BENCH_RIVAL_H

#include "bench/method.h"

typedef struct bench_rival {
    const char *name; // NULL ends a list.
    const char *row;  // The whole name of the row that it runs beside.
    const bench_method *method;
} bench_rival;

// Changes with the size of the shared types, which catches most plug-ins built for other headers.
#define BENCH_LAYOUT                                                                               \
    (sizeof(bench_chunk) + sizeof(bench_input) + sizeof(bench_trial) + sizeof(karst_bits))

typedef struct bench_plugin {
    size_t layout; // BENCH_LAYOUT.
    const bench_rival *rivals;
} bench_plugin;

// The one function that a plug-in defines. It cannot call Karst's, apart from inline ones.
KARST_API bench_plugin karst_bench_plugin(void);

#endif
