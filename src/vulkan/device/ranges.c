#include "vulkan/device/ranges.h"

#include "base/memory.h"

bool karst_ranges_create(const karst_allocator *allocator, uint64_t size, range_set *set) {
    *set = (range_set){0};
    if (!MEMORY_RESERVE(allocator, set->gaps, 1)) {
        return false;
    }
    set->gaps[set->gap_count++] = (range){0, size};
    return true;
}

void karst_ranges_destroy(const karst_allocator *allocator, range_set *set) {
    memory_release(allocator, set->gaps);
    *set = (range_set){0};
}

static void remove_gap(range_set *set, uint32_t index) {
    set->gap_count--;
    memmove(&set->gaps[index], &set->gaps[index + 1], (set->gap_count - index) * sizeof(range));
}

karst_result karst_ranges_take(const karst_allocator *allocator, range_set *set, uint64_t size,
                               range *taken) {
    uint32_t best = 0;
    uint64_t best_size = UINT64_MAX;
    for (uint32_t i = 0; i < set->gap_count; i++) {
        if (set->gaps[i].size >= size && set->gaps[i].size < best_size) {
            best = i;
            best_size = set->gaps[i].size;
        }
    }
    if (best_size == UINT64_MAX) {
        return KARST_ERROR_LIMIT;
    }
    // Taken ranges part the gaps, so there is never more than one gap for each, and one besides.
    if (!MEMORY_RESERVE(allocator, set->gaps, set->taken_count + 2)) {
        return KARST_ERROR_MEMORY;
    }
    set->taken_count++;
    range *gap = &set->gaps[best];
    *taken = (range){gap->offset, size};
    *gap = (range){gap->offset + size, gap->size - size};
    if (gap->size == 0) {
        remove_gap(set, best);
    }
    return KARST_OK;
}

static void join_with_next(range_set *set, uint32_t index) {
    range *gap = &set->gaps[index];
    if (index + 1 < set->gap_count && gap->offset + gap->size == gap[1].offset) {
        gap->size += gap[1].size;
        remove_gap(set, index + 1);
    }
}

void karst_ranges_give_back(range_set *set, range taken) {
    uint32_t index = set->gap_count++;
    for (; index > 0 && set->gaps[index - 1].offset > taken.offset; index--) {
        set->gaps[index] = set->gaps[index - 1];
    }
    set->gaps[index] = taken;
    set->taken_count--;
    join_with_next(set, index);
    if (index > 0) {
        join_with_next(set, index - 1);
    }
}
