// The world's records: a table of columns, each holding its chunks.
#ifndef KARST_WORLD_COLUMNS_H
#define KARST_WORLD_COLUMNS_H

#include "world/job.h"
#include "world/table.h"
#include "world/viewers.h"

typedef struct chunk_record {
    job *work; // The job under way for it, if any.
    // Only a cache, unless it has PRODUCT_QUERIES. Unknown while the chunk is awake for edits.
    voxels contents;
    uint32_t products; // What it has.
    uint32_t stale;    // What edits have left for the next batch to make again.
    chunk_mesh *mesh;  // With PRODUCT_MESH, unless it has no faces.
    karst_light light; // With PRODUCT_QUERIES. Its arrays are buffers.
} chunk_record;

// Chunk heights, both included.
typedef struct height_range {
    int32_t lowest, highest;
} height_range;

static const height_range no_heights = {INT32_MAX, INT32_MIN};

static inline height_range heights_union(height_range a, height_range b) {
    return (height_range){min_i32(a.lowest, b.lowest), max_i32(a.highest, b.highest)};
}

typedef struct column {
    table_entry entry; // Its Y is 0.
    job *work;
    uint32_t plan;      // The last plan that had a viewer near it,
    viewer_set viewers; // and which viewers those were.
    uint32_t round;     // The last round of detail levels that needed it, or 0.
    bool has_span;
    karst_span span;         // Of the generator's terrain.
    height_range near_edits; // With a span: holds its chunks that are edited or touch one that is.
    const karst_sky *sky;    // A buffer. Only a cache.
    karst_box new_shadows;   // Holds the edited cells that its sky has yet to allow for.
    bool is_unsettled;       // It is in the list of those whose sky lags behind edits.
    height_range recorded;   // It has no chunk records outside these.
    chunk_record **chunks;   // A slot for each height of the map, once it has any record.
} column;

typedef struct column_table {
    table records;
    karst_box extent; // The map, in chunks.
} column_table;

// Finds a record, or adds an empty one. NULL if memory runs out. The place must be in the map.
column *karst_column_obtain(column_table *columns, int32_t x, int32_t z);
chunk_record *karst_chunk_obtain(const column_table *columns, column *stack, int32_t y);

// The chunk must hold nothing.
void karst_chunk_remove(const column_table *columns, column *stack, int32_t y);

static inline bool map_has_column(const column_table *columns, int32_t x, int32_t z) {
    return box_holds(columns->extent, (karst_int3){x, columns->extent.min.y, z});
}

// Each gives NULL if there is no such record.
static inline column *column_find(const column_table *columns, int32_t x, int32_t z) {
    return table_find(&columns->records, (karst_int3){x, 0, z}, 0);
}

static inline chunk_record *chunk_find(const column_table *columns, const column *stack,
                                       int32_t y) {
    return y >= stack->recorded.lowest && y <= stack->recorded.highest
               ? stack->chunks[y - columns->extent.min.y]
               : NULL;
}

static inline chunk_record *chunk_find_at(const column_table *columns, karst_int3 place) {
    const column *stack = column_find(columns, place.x, place.z);
    return stack ? chunk_find(columns, stack, place.y) : NULL;
}

static inline karst_int3 chunk_place(const column *stack, int32_t y) {
    return (karst_int3){stack->entry.place.x, y, stack->entry.place.z};
}

#endif
