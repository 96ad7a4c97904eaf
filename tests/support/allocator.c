#include "support/allocator.h"

#include <stdlib.h>

static void *allocate(void *context, size_t size) {
    allocation_log *log = context;
    char *memory = ++log->calls == log->failing_call ? NULL : malloc(size + 1);
    if (!memory) {
        return NULL;
    }
    log->bytes += size;
    return memory + 1;
}

static void release(void *context, void *memory, size_t size) {
    allocation_log *log = context;
    log->bytes -= size;
    free((char *)memory - 1);
}

karst_allocator logging_allocator(allocation_log *log) {
    return (karst_allocator){allocate, release, log};
}
