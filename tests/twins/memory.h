// Memory for twins, which have no failures to report.
#ifndef TWINS_MEMORY_H
#define TWINS_MEMORY_H

#include <stdlib.h>

// Never NULL, even for no items. Release it with free.
static inline __attribute__((returns_nonnull)) void *twin_zeroed(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory) {
        abort();
    }
    return memory;
}

#endif
