// Allocation through the host's allocator. Inline, so that all three libraries can use it while
// exporting nothing.
#ifndef KARST_BASE_MEMORY_H
#define KARST_BASE_MEMORY_H

#include "base/result.h"

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Every block starts on a cache line, which is also the widest vector.
enum { MEMORY_ALIGNMENT = 64 };

// Stands just before each block.
typedef struct memory_header {
    void *start;
    size_t size;
} memory_header;

enum { MEMORY_OVERHEAD = sizeof(memory_header) + MEMORY_ALIGNMENT - 1 };

// The copy that an object keeps of an optional allocator.
static inline karst_allocator allocator_or_default(const karst_allocator *allocator) {
    return allocator ? *allocator : (karst_allocator){0};
}

static inline karst_result check_allocator(const karst_allocator *allocator, karst_error *error) {
    REQUIRE(!allocator || !allocator->allocate == !allocator->release, error,
            "an allocator needs both allocate and release");
    return KARST_OK;
}

static inline void *allocator_call(const karst_allocator *allocator, size_t size) {
    return allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
}

static inline void allocator_return(const karst_allocator *allocator, void *start, size_t size) {
    if (allocator->release) {
        allocator->release(allocator->context, start, size);
    } else {
        free(start);
    }
}

// The block of `size` bytes within an allocation, which may be NULL.
static inline void *memory_block_in(char *start, size_t size) {
    if (!start) {
        return NULL;
    }
    char *block = start + sizeof(memory_header);
    block += -(uintptr_t)block % MEMORY_ALIGNMENT;
    memcpy(block - sizeof(memory_header), &(memory_header){start, size}, sizeof(memory_header));
    return block;
}

static inline void *memory_allocate(const karst_allocator *allocator, size_t size) {
    return size > PTRDIFF_MAX - MEMORY_OVERHEAD
               ? NULL
               : memory_block_in(allocator_call(allocator, size + MEMORY_OVERHEAD), size);
}

static inline void *memory_allocate_zeroed(const karst_allocator *allocator, size_t size) {
    void *block = memory_allocate(allocator, size);
    return block ? memset(block, 0, size) : NULL;
}

// The same, but calloc can leave each page's fault to the thread that first writes there.
static inline void *memory_allocate_untouched(const karst_allocator *allocator, size_t size) {
    return allocator->allocate || size > PTRDIFF_MAX - MEMORY_OVERHEAD
               ? memory_allocate_zeroed(allocator, size)
               : memory_block_in(calloc(1, size + MEMORY_OVERHEAD), size);
}

// The size that a block was asked for; 0 for NULL.
static inline size_t memory_size(const void *block) {
    return block ? ((const memory_header *)block)[-1].size : 0;
}

// Accepts NULL. The allocator may live inside the block.
static inline void memory_release(const karst_allocator *allocator, void *block) {
    if (!block) {
        return;
    }
    const memory_header header = ((const memory_header *)block)[-1];
    allocator_return(allocator, header.start, header.size + MEMORY_OVERHEAD);
}

// Makes the array that `array_address` points to, which may be NULL, hold at least `count` items,
// keeping its contents. It at least doubles when it grows. On failure it is left as it was.
static inline bool memory_reserve(const karst_allocator *allocator, void *array_address,
                                  size_t count, size_t item_size) {
    void *array;
    memcpy(&array, array_address, sizeof array);
    const size_t size = memory_size(array);
    size_t needed;
    if (__builtin_mul_overflow(count, item_size, &needed)) {
        return false;
    }
    if (array && needed <= size) {
        return true;
    }
    void *grown = memory_allocate(allocator, needed > 2 * size ? needed : 2 * size);
    if (!grown) {
        return false;
    }
    if (array) {
        memcpy(grown, array, size);
    }
    memory_release(allocator, array);
    memcpy(array_address, &grown, sizeof grown);
    return true;
}

#define MEMORY_RESERVE(allocator, array, count)                                                    \
    memory_reserve((allocator), &(array), (count), sizeof *(array))

#endif
