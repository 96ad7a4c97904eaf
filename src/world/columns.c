#include "world/columns.h"

#include "base/coordinates.h"
#include "base/memory.h"

enum { FIRST_BUCKET_COUNT = 1024 };

static column **bucket_of(const column_table *table, int32_t x, int32_t z) {
    // Multiplying by 2^64 over the golden ratio spreads neighbouring keys through the high bits.
    const uint64_t key = (uint64_t)(uint32_t)x << 25 ^ (uint32_t)z;
    return &table->buckets[key * 0x9E3779B97F4A7C15U >> 40 & (table->bucket_count - 1)];
}

static void insert(column_table *table, column *stack) {
    column **bucket = bucket_of(table, stack->x, stack->z);
    stack->next_in_bucket = *bucket;
    *bucket = stack;
}

static bool grow(column_table *table) {
    column_table grown = *table;
    grown.bucket_count = table->bucket_count ? 2 * table->bucket_count : FIRST_BUCKET_COUNT;
    grown.buckets = memory_allocate_zeroed(table->allocator, grown.bucket_count * sizeof(column *));
    if (!grown.buckets) {
        return false;
    }
    for (size_t i = 0; i < table->bucket_count; i++) {
        for (column *stack = table->buckets[i], *next; stack; stack = next) {
            next = stack->next_in_bucket;
            insert(&grown, stack);
        }
    }
    memory_release(table->allocator, table->buckets);
    *table = grown;
    return true;
}

column *karst_column_find(const column_table *table, int32_t x, int32_t z) {
    column *stack = table->count ? *bucket_of(table, x, z) : NULL;
    while (stack && (stack->x != x || stack->z != z)) {
        stack = stack->next_in_bucket;
    }
    return stack;
}

column *karst_column_obtain(column_table *table, int32_t x, int32_t z) {
    column *stack = karst_column_find(table, x, z);
    if (stack) {
        return stack;
    }
    if (table->count == table->bucket_count && !grow(table)) {
        return NULL;
    }
    stack = memory_allocate_zeroed(table->allocator, sizeof *stack);
    if (stack) {
        stack->x = x;
        stack->z = z;
        stack->lowest_y = INT32_MAX;
        stack->highest_y = INT32_MIN;
        insert(table, stack);
        table->count++;
    }
    return stack;
}

chunk_record *karst_chunk_obtain(const column_table *table, column *stack, int32_t y) {
    if (!stack->chunks) {
        const size_t height = (size_t)box_size(table->extent).y;
        stack->chunks = memory_allocate_zeroed(table->allocator, height * sizeof *stack->chunks);
    }
    if (!stack->chunks) {
        return NULL;
    }
    chunk_record **slot = &stack->chunks[y - table->extent.min.y];
    if (!*slot) {
        *slot = memory_allocate_zeroed(table->allocator, sizeof(chunk_record));
        stack->lowest_y = min_i32(stack->lowest_y, y);
        stack->highest_y = max_i32(stack->highest_y, y);
    }
    return *slot;
}

void karst_chunk_remove(const column_table *table, column *stack, int32_t y) {
    chunk_record **slot = &stack->chunks[y - table->extent.min.y];
    memory_release(table->allocator, *slot);
    *slot = NULL;
}

void karst_columns_filter(column_table *table, bool (*keep)(void *context, column *stack),
                          void *context) {
    for (size_t i = 0; i < table->bucket_count; i++) {
        for (column **link = &table->buckets[i]; *link;) {
            column *stack = *link;
            if (keep(context, stack)) {
                link = &stack->next_in_bucket;
            } else {
                *link = stack->next_in_bucket;
                memory_release(table->allocator, stack->chunks);
                memory_release(table->allocator, stack);
                table->count--;
            }
        }
    }
}

void karst_columns_finish(column_table *table) {
    memory_release(table->allocator, table->buckets);
}
