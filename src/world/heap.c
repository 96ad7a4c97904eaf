#include "world/heap.h"

#include "base/memory.h"
#include "karst/ground.h"
#include "karst/light.h"

enum { TRIMS_PER_UPDATE = 4 };

static const struct {
    size_t size;
    size_t spares_kept; // About what one step of a viewer frees and then needs again.
} kinds[BUFFER_KINDS] = {
    [BUFFER_BLOCKS] = {KARST_CHUNK_VOLUME, 32},
    [BUFFER_GROUND] = {KARST_GROUND_VOLUME * sizeof(karst_ground), 32},
    [BUFFER_BITS] = {sizeof(karst_bits), 64},
    [BUFFER_SKY] = {sizeof(karst_sky), 64},
    [BUFFER_SUN] = {KARST_LIGHT_VOLUME, 8},
    [BUFFER_LAMPLIGHT] = {KARST_LIGHT_VOLUME * sizeof(karst_glow), 8},
};

// Stands just before each buffer, and keeps it aligned.
typedef struct buffer_header {
    _Alignas(MEMORY_ALIGNMENT) list_node node;
    buffer_kind kind;
    uint32_t references;
} buffer_header;

static void *allocate_counted(void *context, size_t size) {
    heap *memory = context;
    void *block = allocator_call(&memory->host, size);
    if (block) {
        const size_t bytes = atomic_fetch_add(&memory->bytes, size) + size;
        size_t peak = memory->peak_bytes;
        while (bytes > peak && !atomic_compare_exchange_weak(&memory->peak_bytes, &peak, bytes)) {
        }
    }
    return block;
}

static void release_counted(void *context, void *block, size_t size) {
    heap *memory = context;
    memory->bytes -= size;
    allocator_return(&memory->host, block, size);
}

void karst_heap_start(heap *memory, const karst_allocator *host, size_t bytes) {
    *memory = (heap){.allocator = {allocate_counted, release_counted, memory},
                     .host = *host,
                     .bytes = bytes,
                     .peak_bytes = bytes};
    pthread_mutex_init(&memory->lock, NULL);
}

// A spare buffer if there are more than `leave`, or NULL.
static buffer_header *take_spare(heap *memory, buffer_kind kind, size_t leave) {
    list_node *spare = NULL;
    pthread_mutex_lock(&memory->lock);
    if (memory->spare_counts[kind] > leave) {
        spare = memory->spares[kind];
        memory->spares[kind] = spare->next;
        memory->spare_counts[kind]--;
    }
    pthread_mutex_unlock(&memory->lock);
    return (buffer_header *)spare;
}

static void release_spares(heap *memory, buffer_kind kind, size_t leave, size_t most) {
    for (buffer_header *spare; most > 0 && (spare = take_spare(memory, kind, leave)); most--) {
        memory_release(&memory->allocator, spare);
    }
}

void karst_heap_trim(heap *memory) {
    for (buffer_kind kind = 0; kind < BUFFER_KINDS; kind++) {
        release_spares(memory, kind, kinds[kind].spares_kept, TRIMS_PER_UPDATE);
    }
}

void karst_heap_drop_spares(heap *memory) {
    for (buffer_kind kind = 0; kind < BUFFER_KINDS; kind++) {
        release_spares(memory, kind, 0, SIZE_MAX);
    }
}

void karst_heap_finish(heap *memory) {
    karst_heap_drop_spares(memory);
    pthread_mutex_destroy(&memory->lock);
}

static void *start_buffer(buffer_header *header, buffer_kind kind) {
    if (!header) {
        return NULL;
    }
    *header = (buffer_header){.kind = kind, .references = 1};
    return header + 1;
}

void *karst_buffer_create(heap *memory, buffer_kind kind) {
    buffer_header *spare = take_spare(memory, kind, 0);
    return start_buffer(
        spare ? spare : memory_allocate(&memory->allocator, sizeof *spare + kinds[kind].size),
        kind);
}

void *karst_buffer_create_sized(heap *memory, size_t size) {
    return start_buffer(memory_allocate(&memory->allocator, sizeof(buffer_header) + size),
                        BUFFER_KINDS);
}

void *karst_buffer_copy_of(heap *memory, const void *bytes, size_t size) {
    void *buffer = karst_buffer_create_sized(memory, size);
    return buffer ? memcpy(buffer, bytes, size) : NULL;
}

static buffer_header *header_of(const void *buffer) {
    return (buffer_header *)buffer - 1;
}

size_t karst_buffer_size(const void *buffer) {
    return buffer ? memory_size(header_of(buffer)) - sizeof(buffer_header) : 0;
}

void *karst_buffer_unshare(heap *memory, const void *buffer) {
    buffer_header *header = header_of(buffer);
    if (header->references == 1) {
        return header + 1;
    }
    void *copy = karst_buffer_create(memory, header->kind);
    if (copy) {
        memcpy(copy, buffer, karst_buffer_size(buffer));
        header->references--;
    }
    return copy;
}

void karst_buffer_retain(const void *buffer) {
    if (buffer) {
        header_of(buffer)->references++;
    }
}

void karst_buffer_release(heap *memory, const void *buffer) {
    if (!buffer || --header_of(buffer)->references > 0) {
        return;
    }
    buffer_header *header = header_of(buffer);
    if (header->kind == BUFFER_KINDS) {
        memory_release(&memory->allocator, header);
        return;
    }
    pthread_mutex_lock(&memory->lock);
    header->node.next = memory->spares[header->kind];
    memory->spares[header->kind] = &header->node;
    memory->spare_counts[header->kind]++;
    pthread_mutex_unlock(&memory->lock);
}
