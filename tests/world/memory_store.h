// A store in memory, which can fail, stall and be spoiled on demand.
#ifndef WORLD_MEMORY_STORE_H
#define WORLD_MEMORY_STORE_H

#include "support/test.h"

#include <pthread.h>
#include <stdatomic.h>

enum { STORE_RECORD_LIMIT = 4096 };

typedef struct kept_record {
    karst_record_kind kind;
    karst_int3 chunk;
    char name[KARST_BLOB_NAME_LIMIT + 1];
    uint32_t summary;
    uint8_t *bytes;
    size_t size;
} kept_record;

typedef struct memory_store {
    pthread_mutex_t lock;
    kept_record records[STORE_RECORD_LIMIT];
    size_t count;
    atomic_size_t writes, voxel_reads, set_aside;
    atomic_bool fails_writes, fails_reads;
    size_t record_limit;  // A write with a larger record fails, unless this is 0.
    pthread_mutex_t gate; // A write waits while a test holds it.
} memory_store;

memory_store *memory_store_create(void);
memory_store *memory_store_copy(memory_store *store);
void memory_store_destroy(memory_store *store);

karst_store store_of(memory_store *store);

// NULL if there is none. No world may be using the store.
kept_record *memory_store_find(memory_store *store, karst_record_kind kind, karst_int3 chunk);

#endif
