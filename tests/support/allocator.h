// An allocator that counts, and that can fail on demand.
#ifndef SUPPORT_ALLOCATOR_H
#define SUPPORT_ALLOCATOR_H

#include "karst/base.h"

#include <stdatomic.h>

typedef struct allocation_log {
    atomic_size_t bytes; // Held now.
    atomic_size_t calls;
    size_t failing_call; // This call returns NULL, counting from 1; 0 is none.
    size_t byte_limit;   // So does one that would hold more than this; 0 is no limit.
} allocation_log;

// Where only one allocation fails, a second try must work.
#define INSIST(call)                                                                               \
    do {                                                                                           \
        const karst_result first = (call);                                                         \
        assert_true(first >= 0 || (first == KARST_ERROR_MEMORY && (call) >= 0));                   \
    } while (0)

// Its blocks start at odd addresses, since an allocator promises no alignment.
karst_allocator logging_allocator(allocation_log *log);

#endif
