// Making the working memory of a mesher or a lighter.
#ifndef KARST_BASE_WORKSPACE_H
#define KARST_BASE_WORKSPACE_H

#include "base/dispatch.h"
#include "base/memory.h"

typedef struct workspace_type {
    const char *name;
    size_t size, allocator_offset, simd_offset;
} workspace_type;

// Describes a struct that has the members `allocator` and `simd`.
#define WORKSPACE_TYPE(type)                                                                       \
    ((workspace_type){#type, sizeof(type), offsetof(type, allocator), offsetof(type, simd)})

// Checks the arguments that they are all made with. The pointer at `place` then gets a struct of
// zeros but for those two members, or NULL on failure.
static inline karst_result create_workspace(workspace_type type, const karst_allocator *allocator,
                                            karst_simd simd, void *place, karst_error *error) {
    REQUIRE(place, error, "the place for the %s is NULL", type.name);
    char *made = NULL;
    memcpy(place, &made, sizeof made);
    TRY(check_allocator(allocator, error));
    TRY(karst_simd_check(simd, error));
    const karst_allocator chosen = allocator_or_default(allocator);
    made = memory_allocate_zeroed(&chosen, type.size);
    if (!made) {
        return out_of_memory(error);
    }
    *(karst_allocator *)(made + type.allocator_offset) = chosen;
    *(karst_simd *)(made + type.simd_offset) = karst_simd_resolve(simd);
    memcpy(place, &made, sizeof made);
    return KARST_OK;
}

#endif
