// Memory that is released all at once, so that set-up code has no unwinding to do.
#ifndef BENCH_ARENA_H
#define BENCH_ARENA_H

#include "karst/base.h"

// Starts as all zeros.
typedef struct bench_arena {
    void *newest;
} bench_arena;

// Zeroed memory on a cache line, or NULL.
void *bench_allocate(bench_arena *arena, size_t size);

// A copy of `size` bytes, or NULL.
void *bench_copy(bench_arena *arena, const void *data, size_t size);

void bench_arena_release(bench_arena *arena);

static inline karst_result bench_out_of_memory(karst_error *error) {
    karst_fail(error, KARST_ERROR_MEMORY, "out of memory for the benchmark");
    return KARST_ERROR_MEMORY;
}

#endif
