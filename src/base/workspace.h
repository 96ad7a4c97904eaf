// Making the working memory of a mesher or a lighter.
#ifndef KARST_BASE_WORKSPACE_H
#define KARST_BASE_WORKSPACE_H

#include "base/dispatch.h"
#include "base/memory.h"

// Checks the arguments that they are all made with, and gives `size` bytes of zeros.
static inline karst_result allocate_workspace(const karst_allocator *allocator, karst_simd simd,
                                              size_t size, void **memory, karst_error *error) {
    TRY(check_allocator(allocator, error));
    TRY(karst_simd_check(simd, error));
    const karst_allocator chosen = allocator_or_default(allocator);
    *memory = memory_allocate_zeroed(&chosen, size);
    return *memory ? KARST_OK : out_of_memory(error);
}

#endif
