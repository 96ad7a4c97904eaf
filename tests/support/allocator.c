#include "support/allocator.h"

#include <stdlib.h>

static void *allocate(void *context, size_t size) {
    allocation_log *log = context;
    const bool is_too_much = log->byte_limit && log->bytes + size > log->byte_limit;
    char *memory = ++log->calls == log->failing_call || is_too_much ? NULL : malloc(size + 1);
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
