// A world's memory: counted, and with its large buffers shared by reference and recycled.
#ifndef KARST_WORLD_HEAP_H
#define KARST_WORLD_HEAP_H

#include "base/workers.h"

#include <stdatomic.h>

typedef enum buffer_kind {
    BUFFER_BLOCKS,
    BUFFER_GROUND,
    BUFFER_BITS,
    BUFFER_SKY,
    BUFFER_SUN,
    BUFFER_LAMPLIGHT,
    BUFFER_KINDS, // Also the kind of those that have a size of their own, and are not recycled.
} buffer_kind;

typedef struct heap {
    karst_allocator allocator; // The host's, counted.
    karst_allocator host;
    atomic_size_t bytes, peak_bytes;
    pthread_mutex_t lock;
    list_node *spares[BUFFER_KINDS]; // Stacks, so that the buffer still in cache is used first.
    size_t spare_counts[BUFFER_KINDS];
} heap;

// `bytes` is what the world holds besides.
void karst_heap_start(heap *memory, const karst_allocator *host, size_t bytes);
void karst_heap_finish(heap *memory);

// Hands a few surplus buffers back. Only a few, since the system may take long over each.
void karst_heap_trim(heap *memory);
void karst_heap_drop_spares(heap *memory);

// A buffer with one reference, or NULL. Once it is shared, it is never written again, and only the
// world's thread may count references to it.
void *karst_buffer_create(heap *memory, buffer_kind kind);
void *karst_buffer_create_sized(heap *memory, size_t size);
void *karst_buffer_copy_of(heap *memory, const void *bytes, size_t size);

// The buffer itself if it has one reference; otherwise a copy, which takes over that reference.
// NULL if memory runs out.
void *karst_buffer_unshare(heap *memory, const void *buffer);

// All accept NULL.
size_t karst_buffer_size(const void *buffer);
void karst_buffer_retain(const void *buffer);
void karst_buffer_release(heap *memory, const void *buffer);

#endif
