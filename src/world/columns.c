#include "world/columns.h"

#include "base/memory.h"

column *karst_column_obtain(column_table *columns, int32_t x, int32_t z) {
    column *stack = karst_table_obtain(&columns->records, (karst_int3){x, 0, z}, 0, sizeof *stack);
    if (stack && !stack->chunks) {
        stack->recorded = no_heights;
    }
    return stack;
}

chunk_record *karst_chunk_obtain(const column_table *columns, column *stack, int32_t y) {
    const karst_allocator *allocator = columns->records.allocator;
    if (!stack->chunks) {
        const size_t height = (size_t)box_size(columns->extent).y;
        stack->chunks = memory_allocate_zeroed(allocator, height * sizeof *stack->chunks);
    }
    if (!stack->chunks) {
        return NULL;
    }
    chunk_record **slot = &stack->chunks[y - columns->extent.min.y];
    if (!*slot) {
        *slot = memory_allocate_zeroed(allocator, sizeof(chunk_record));
        stack->recorded = heights_union(stack->recorded, (height_range){y, y});
    }
    return *slot;
}

void karst_chunk_remove(const column_table *columns, column *stack, int32_t y) {
    chunk_record **slot = &stack->chunks[y - columns->extent.min.y];
    memory_release(columns->records.allocator, *slot);
    *slot = NULL;
}
