#include "world/table.h"

#include "base/memory.h"

enum { FIRST_BUCKET_COUNT = 1024, PREFETCH_BUCKETS = 24 };

static void insert(table *records, table_entry *entry) {
    table_entry **bucket = table_bucket(records, entry->place, entry->level);
    entry->next = *bucket;
    *bucket = entry;
}

static bool grow(table *records) {
    table grown = *records;
    grown.bucket_count = records->bucket_count ? 2 * records->bucket_count : FIRST_BUCKET_COUNT;
    grown.buckets =
        memory_allocate_zeroed(records->allocator, grown.bucket_count * sizeof *grown.buckets);
    if (!grown.buckets) {
        return false;
    }
    for (size_t i = 0; i < records->bucket_count; i++) {
        for (table_entry *entry = records->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            insert(&grown, entry);
        }
    }
    memory_release(records->allocator, records->buckets);
    *records = grown;
    return true;
}

void *karst_table_obtain(table *records, karst_int3 place, int32_t level, size_t size) {
    table_entry *entry = table_find(records, place, level);
    if (entry) {
        return entry;
    }
    if (records->count == records->bucket_count && !grow(records)) {
        return NULL;
    }
    entry = memory_allocate_zeroed(records->allocator, size);
    if (entry) {
        *entry = (table_entry){.place = place, .level = level};
        insert(records, entry);
        records->count++;
    }
    return entry;
}

static void remove_at(table *records, table_entry **link) {
    table_entry *entry = *link;
    *link = entry->next;
    memory_release(records->allocator, entry);
    records->count--;
}

void karst_table_remove(table *records, table_entry *entry) {
    table_entry **link = table_bucket(records, entry->place, entry->level);
    while (*link != entry) {
        link = &(*link)->next;
    }
    remove_at(records, link);
}

void karst_table_filter(table *records, bool (*keep)(void *context, void *record), void *context) {
    for (size_t i = 0; i < records->bucket_count; i++) {
        __builtin_prefetch(records->buckets[(i + PREFETCH_BUCKETS) & (records->bucket_count - 1)]);
        for (table_entry **link = &records->buckets[i]; *link;) {
            if (keep(context, *link)) {
                link = &(*link)->next;
            } else {
                remove_at(records, link);
            }
        }
    }
}

void karst_table_finish(table *records) {
    memory_release(records->allocator, records->buckets);
}
