// Hands out ranges of a fixed space, and joins those that come back.
#ifndef KARST_VULKAN_RANGES_H
#define KARST_VULKAN_RANGES_H

#include "karst/base.h"

typedef struct range {
    uint64_t offset, size;
} range;

typedef struct range_set {
    range *gaps; // What is free, in order; no two touch.
    uint32_t gap_count;
    uint32_t taken_count;
} range_set;

// False if memory ran out.
bool karst_ranges_create(const karst_allocator *allocator, uint64_t size, range_set *set);
void karst_ranges_destroy(const karst_allocator *allocator, range_set *set);

// Takes the start of the smallest gap that fits, the lowest among equals. Gives KARST_OK,
// KARST_ERROR_LIMIT if none fits, or KARST_ERROR_MEMORY.
karst_result karst_ranges_take(const karst_allocator *allocator, range_set *set, uint64_t size,
                               range *taken);

// Never allocates, and so cannot fail.
void karst_ranges_give_back(range_set *set, range taken);

#endif
