// A hash table of records that are named by a place and a detail level.
#ifndef KARST_WORLD_TABLE_H
#define KARST_WORLD_TABLE_H

#include "karst/base.h"

// The first member of each record.
typedef struct table_entry {
    struct table_entry *next;
    karst_int3 place;
    int32_t level;
} table_entry;

typedef struct table {
    const karst_allocator *allocator;
    table_entry **buckets;
    size_t bucket_count; // 0 or a power of two.
    size_t count;
} table;

static inline table_entry **table_bucket(const table *records, karst_int3 place, int32_t level) {
    // Multiplying by 2^64 over the golden ratio spreads neighbouring keys through the high bits.
    const uint64_t key = (uint64_t)(uint32_t)place.x << 25 ^ (uint32_t)place.z ^
                         (uint64_t)(uint32_t)place.y << 12 ^ (uint64_t)(uint32_t)level << 20;
    return &records->buckets[key * 0x9E3779B97F4A7C15U >> 40 & (records->bucket_count - 1)];
}

// NULL if there is no such record.
static inline void *table_find(const table *records, karst_int3 place, int32_t level) {
    table_entry *entry = records->count ? *table_bucket(records, place, level) : NULL;
    while (entry && (entry->place.x != place.x || entry->place.y != place.y ||
                     entry->place.z != place.z || entry->level != level)) {
        entry = entry->next;
    }
    return entry;
}

// Finds a record, or adds one of `size` bytes of zeros. NULL if memory runs out.
void *karst_table_obtain(table *records, karst_int3 place, int32_t level, size_t size);

void karst_table_remove(table *records, table_entry *entry);

// Removes each record for which `keep` returns false. It must add and remove none itself.
void karst_table_filter(table *records, bool (*keep)(void *context, void *record), void *context);

// The table must be empty.
void karst_table_finish(table *records);

#endif
