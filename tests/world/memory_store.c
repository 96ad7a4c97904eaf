#include "world/memory_store.h"

#include <stdio.h>

memory_store *memory_store_create(void) {
    memory_store *store = test_memory(sizeof *store);
    pthread_mutex_init(&store->lock, NULL);
    pthread_mutex_init(&store->gate, NULL);
    return store;
}

static uint8_t *copy_of(const void *bytes, size_t size) {
    return memcpy(test_memory(size), bytes, size);
}

memory_store *memory_store_copy(memory_store *store) {
    memory_store *copy = memory_store_create();
    pthread_mutex_lock(&store->lock);
    for (; copy->count < store->count; copy->count++) {
        kept_record *record = &copy->records[copy->count];
        *record = store->records[copy->count];
        record->bytes = copy_of(record->bytes, record->size);
    }
    pthread_mutex_unlock(&store->lock);
    return copy;
}

void memory_store_destroy(memory_store *store) {
    for (size_t i = 0; i < store->count; i++) {
        free(store->records[i].bytes);
    }
    pthread_mutex_destroy(&store->lock);
    pthread_mutex_destroy(&store->gate);
    free(store);
}

static kept_record *find(memory_store *store, const karst_record_key *key) {
    for (size_t i = 0; i < store->count; i++) {
        kept_record *record = &store->records[i];
        if (record->kind == key->kind && !memcmp(&record->chunk, &key->chunk, sizeof key->chunk) &&
            !strcmp(record->name, key->name ? key->name : "")) {
            return record;
        }
    }
    return NULL;
}

kept_record *memory_store_find(memory_store *store, karst_record_kind kind, karst_int3 chunk) {
    return find(store, &(karst_record_key){kind, chunk, NULL});
}

static bool give(const karst_receiver *to, const void *bytes, size_t size) {
    void *room = to->extend(to->context, size);
    return room && memcpy(room, bytes, size);
}

static karst_result list_kind(memory_store *store, karst_record_kind kind,
                              const karst_receiver *to) {
    bool given = true;
    pthread_mutex_lock(&store->lock);
    for (size_t i = 0; i < store->count && given; i++) {
        const kept_record *record = &store->records[i];
        const karst_stored_chunk entry = {record->chunk, record->summary};
        if (record->kind == kind) {
            given = kind == KARST_RECORD_BLOB ? give(to, record->name, strlen(record->name) + 1)
                                              : give(to, &entry, sizeof entry);
        }
    }
    pthread_mutex_unlock(&store->lock);
    return given ? KARST_OK : KARST_ERROR_MEMORY;
}

static karst_result list_chunks(void *store, const karst_receiver *to, karst_error *error) {
    (void)error;
    return list_kind(store, KARST_RECORD_VOXELS, to);
}

static karst_result list_blobs(void *store, const karst_receiver *to, karst_error *error) {
    (void)error;
    return list_kind(store, KARST_RECORD_BLOB, to);
}

static karst_result read_record(void *context, const karst_record_key *key,
                                const karst_receiver *to, karst_error *error) {
    memory_store *store = context;
    if (store->fails_reads) {
        return karst_fail(error, KARST_ERROR_SYSTEM, "the disk is unplugged");
    }
    store->voxel_reads += key->kind == KARST_RECORD_VOXELS;
    pthread_mutex_lock(&store->lock);
    const kept_record *record = find(store, key);
    const bool given = !record || give(to, record->bytes, record->size);
    pthread_mutex_unlock(&store->lock);
    return given ? KARST_OK : KARST_ERROR_MEMORY;
}

static void keep(memory_store *store, const karst_record *record) {
    kept_record *old = find(store, &record->key);
    if (old) {
        store->set_aside += record->replaces_damaged != 0;
        free(old->bytes);
        *old = store->records[--store->count];
    }
    if (record->size > 0) {
        assert_true(store->count < STORE_RECORD_LIMIT);
        kept_record *kept = &store->records[store->count++];
        *kept = (kept_record){record->key.kind,
                              record->key.chunk,
                              "",
                              record->summary,
                              copy_of(record->bytes, record->size),
                              record->size};
        (void)snprintf(kept->name, sizeof kept->name, "%s",
                       record->key.name ? record->key.name : "");
    }
}

static karst_result write_records(void *context, const karst_record *records, size_t count,
                                  karst_error *error) {
    memory_store *store = context;
    pthread_mutex_lock(&store->gate);
    pthread_mutex_unlock(&store->gate);
    bool fits = true;
    for (size_t i = 0; i < count && store->record_limit; i++) {
        fits &= records[i].size <= store->record_limit;
    }
    if (store->fails_writes || !fits) {
        return karst_fail(error, KARST_ERROR_SYSTEM, "the disk is full");
    }
    pthread_mutex_lock(&store->lock);
    for (size_t i = 0; i < count; i++) {
        keep(store, &records[i]);
    }
    store->writes++;
    pthread_mutex_unlock(&store->lock);
    return KARST_OK;
}

karst_store store_of(memory_store *store) {
    return (karst_store){.list = list_chunks,
                         .read = read_record,
                         .write = write_records,
                         .list_blobs = list_blobs,
                         .context = store,
                         .has_fixed_terrain = true};
}
