#include "arena.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

void *bench_allocate(bench_arena *arena, size_t size) {
    // Each allocation begins with a pointer to the one before.
    void **link = calloc(1, sizeof *link + CACHE_LINE + size);
    if (!link) {
        return NULL;
    }
    *link = arena->newest;
    arena->newest = link;
    char *memory = (char *)(link + 1);
    return memory + -(uintptr_t)memory % CACHE_LINE;
}

void *bench_copy(bench_arena *arena, const void *data, size_t size) {
    void *copy = bench_allocate(arena, size);
    return copy && size ? memcpy(copy, data, size) : copy;
}

void bench_arena_release(bench_arena *arena) {
    while (arena->newest) {
        void **link = arena->newest;
        arena->newest = *link;
        free(link);
    }
}
