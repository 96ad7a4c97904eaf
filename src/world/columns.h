// The world's records: a table of columns, each holding its chunks.
#ifndef KARST_WORLD_COLUMNS_H
#define KARST_WORLD_COLUMNS_H

#include "world/job.h"
#include "world/viewers.h"

typedef struct chunk_record {
    job *work;         // The job under way for it, if any.
    voxels contents;   // Only a cache, unless it has PRODUCT_QUERIES.
    uint32_t products; // What it has.
    chunk_mesh *mesh;  // With PRODUCT_MESH, unless it has no faces.
    karst_light light; // With PRODUCT_QUERIES. Its array is a buffer.
} chunk_record;

typedef struct column {
    struct column *next_in_bucket;
    int32_t x, z;
    job *work;
    uint32_t plan;      // The last plan that had a viewer near it,
    viewer_set viewers; // and which viewers those were.
    bool has_span;
    karst_span span;
    const karst_sky *sky;        // A buffer. Only a cache.
    int32_t lowest_y, highest_y; // It has no chunk records outside these.
    chunk_record **chunks;       // A slot for each height of the map, once it has any record.
} column;

typedef struct column_table {
    const karst_allocator *allocator;
    karst_box extent; // The map, in chunks.
    column **buckets;
    size_t bucket_count; // 0 or a power of two.
    size_t count;
} column_table;

// NULL if there is no such record.
column *karst_column_find(const column_table *table, int32_t x, int32_t z);

// Finds a record, or adds an empty one. NULL if memory runs out. The place must be in the map.
column *karst_column_obtain(column_table *table, int32_t x, int32_t z);
chunk_record *karst_chunk_obtain(const column_table *table, column *stack, int32_t y);

// The chunk must hold nothing.
void karst_chunk_remove(const column_table *table, column *stack, int32_t y);

// Removes each column for which `keep` returns false, having emptied it.
void karst_columns_filter(column_table *table, bool (*keep)(void *context, column *stack),
                          void *context);

// The table must be empty.
void karst_columns_finish(column_table *table);

static inline bool map_has_column(const column_table *table, int32_t x, int32_t z) {
    return x >= table->extent.min.x && x < table->extent.max.x && z >= table->extent.min.z &&
           z < table->extent.max.z;
}

// NULL if there is no such record.
static inline chunk_record *chunk_find(const column_table *table, const column *stack, int32_t y) {
    return y >= stack->lowest_y && y <= stack->highest_y ? stack->chunks[y - table->extent.min.y]
                                                         : NULL;
}

static inline karst_int3 chunk_place(const column *stack, int32_t y) {
    return (karst_int3){stack->x, y, stack->z};
}

#endif
