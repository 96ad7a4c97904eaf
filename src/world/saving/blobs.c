// The host's own data, from when it is set until it is durable.
#include "base/memory.h"
#include "karst/saving.h"
#include "world/saving/reading.h"
#include "world/world.h"

// Where a name is, or would go.
static size_t position_of(const blob_list *blobs, const char *name) {
    size_t low = 0;
    for (size_t high = blobs->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(blobs->items[middle].latest, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static blob *find(const blob_list *blobs, const char *name) {
    const size_t at = position_of(blobs, name);
    return at < blobs->count && !strcmp(blobs->items[at].latest, name) ? &blobs->items[at] : NULL;
}

static karst_result check_name(const char *name, karst_error *error) {
    REQUIRE(name && name[0], error, "a blob needs a name");
    if (strnlen(name, KARST_BLOB_NAME_LIMIT + 1) > KARST_BLOB_NAME_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "a blob's name is past the limit of %d bytes",
                    KARST_BLOB_NAME_LIMIT);
    }
    return KARST_OK;
}

static const char *make_version(heap *memory, const char *name, const void *bytes, size_t size) {
    const size_t name_size = strlen(name) + 1;
    char *version = karst_buffer_create_sized(memory, name_size + size);
    if (version) {
        memcpy(version, name, name_size);
        memcpy(version + name_size, size ? bytes : "", size);
    }
    return version;
}

static void replace(karst_world *world, const char **slot, const char *version) {
    karst_buffer_retain(version);
    karst_buffer_release(&world->memory, *slot);
    *slot = version;
}

// A blob is saved no sooner than the edits made before it.
static void offer(karst_world *world, blob *own, const char *version) {
    karst_hold_for_queue(world);
    world->saving.blobs.unsealed += !own->unsealed;
    replace(world, &own->unsealed, version);
}

static void pass_on(karst_world *world, blob *own) {
    if (world->saving.defers_blobs) {
        replace(world, &own->deferred, own->latest);
    } else {
        offer(world, own, own->latest);
    }
}

void karst_blobs_end_group(karst_world *world) {
    blob_list *blobs = &world->saving.blobs;
    for (blob *next = blobs->items; blobs->in_group > 0; next++) {
        if (next->is_in_group) {
            next->is_in_group = false;
            blobs->in_group--;
            pass_on(world, next);
        }
    }
}

void karst_blobs_catch_up(karst_world *world) {
    blob_list *blobs = &world->saving.blobs;
    for (size_t i = 0; i < blobs->count; i++) {
        blob *own = &blobs->items[i];
        if (own->deferred) {
            offer(world, own, own->deferred);
            replace(world, &own->deferred, NULL);
        }
    }
}

// The list must have room.
static void put(karst_world *world, const char *version) {
    blob_list *blobs = &world->saving.blobs;
    blob *own = find(blobs, version);
    if (!own) {
        const size_t at = position_of(blobs, version);
        own = &blobs->items[at];
        memmove(own + 1, own, (blobs->count++ - at) * sizeof *own);
        *own = (blob){0};
    }
    karst_buffer_release(&world->memory, own->latest);
    own->latest = version;
    if (world->edits.past.group_depth == 0) {
        pass_on(world, own);
    } else if (!own->is_in_group) {
        own->is_in_group = true;
        blobs->in_group++;
    }
}

karst_result karst_world_set_blob(karst_world *world, const char *name, const void *bytes,
                                  size_t size, karst_error *error) {
    REQUIRE(world && (bytes || !size), error, "the world or the blob's bytes are NULL");
    TRY(check_name(name, error));
    if (size > KARST_BLOB_BYTES_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "the blob \"%s\" is past the limit of %d bytes", name,
                    KARST_BLOB_BYTES_LIMIT);
    }
    blob_list *blobs = &world->saving.blobs;
    const char *version = MEMORY_RESERVE(&world->memory.allocator, blobs->items, blobs->count + 1)
                              ? make_version(&world->memory, name, bytes, size)
                              : NULL;
    if (!version) {
        return out_of_memory(error);
    }
    put(world, version);
    return KARST_OK;
}

static karst_result read_stored(const karst_world *world, const char *name, byte_list *stored,
                                karst_error *error) {
    const karst_record_key key = {.kind = KARST_RECORD_BLOB, .name = name};
    return karst_store_read(&world->desc.store, key, &world->memory.allocator, stored, error);
}

karst_result karst_world_get_blob(const karst_world *world, const char *name, void *bytes,
                                  size_t capacity, size_t *size, karst_error *error) {
    REQUIRE(world && size && (bytes || !capacity), error,
            "the world or the place for the blob or its size is NULL");
    *size = 0;
    TRY(check_name(name, error));
    const blob *own = find(&world->saving.blobs, name);
    byte_list stored = {0};
    TRY(own ? KARST_OK : read_stored(world, name, &stored, error));
    *size = own ? blob_size(own->latest) : stored.size;
    if (*size > 0 && *size <= capacity) {
        memcpy(bytes, own ? (const void *)blob_bytes(own->latest) : stored.bytes, *size);
    }
    memory_release(&world->memory.allocator, stored.bytes);
    return capacity == 0 || *size <= capacity
               ? KARST_OK
               : FAIL(error, KARST_ERROR_LIMIT, "the blob \"%s\" has %llu bytes, which do not fit",
                      name, (unsigned long long)*size);
}

karst_result karst_blob_fetch(karst_world *world, const char *name, const char **version,
                              karst_error *error) {
    const blob *own = find(&world->saving.blobs, name);
    if (own) {
        karst_buffer_retain(*version = own->latest);
        return KARST_OK;
    }
    byte_list stored;
    TRY(read_stored(world, name, &stored, error));
    *version = make_version(&world->memory, name, stored.bytes, stored.size);
    memory_release(&world->memory.allocator, stored.bytes);
    return *version ? KARST_OK : out_of_memory(error);
}

void karst_blobs_seal(karst_world *world) {
    blob_list *blobs = &world->saving.blobs;
    for (blob *next = blobs->items; blobs->unsealed > 0; next++) {
        if (next->unsealed) {
            blobs->sealed += !next->sealed;
            karst_buffer_release(&world->memory, next->sealed);
            next->sealed = next->unsealed;
            next->unsealed = NULL;
            blobs->unsealed--;
        }
    }
}

void karst_blobs_take_sealed(blob_list *blobs, job *write) {
    for (blob *next = blobs->items; blobs->sealed > 0; next++) {
        if (next->sealed) {
            write->blobs[write->blob_count++] = next->sealed;
            next->sealed = NULL;
            blobs->sealed--;
        }
    }
}

void karst_blobs_forget_saved(karst_world *world, const job *write) {
    blob_list *blobs = &world->saving.blobs;
    size_t kept = 0, saved = 0;
    for (size_t i = 0; i < blobs->count; i++) {
        const blob next = blobs->items[i];
        // Both lists are in the order of their names.
        const bool was_written =
            saved < write->blob_count && !strcmp(write->blobs[saved], next.latest);
        if (was_written && write->blobs[saved++] == next.latest) {
            karst_buffer_release(&world->memory, next.latest);
        } else {
            blobs->items[kept++] = next;
        }
    }
    blobs->count = kept;
}

void karst_blobs_seal_again(blob_list *blobs, const job *write) {
    for (size_t i = 0; i < write->blob_count; i++) {
        blob *own = find(blobs, write->blobs[i]);
        if (!own->sealed) {
            karst_buffer_retain(own->sealed = write->blobs[i]);
            blobs->sealed++;
        }
    }
}

void karst_blobs_finish(karst_world *world) {
    blob_list *blobs = &world->saving.blobs;
    for (size_t i = 0; i < blobs->count; i++) {
        karst_buffer_release(&world->memory, blobs->items[i].latest);
        karst_buffer_release(&world->memory, blobs->items[i].deferred);
        karst_buffer_release(&world->memory, blobs->items[i].unsealed);
        karst_buffer_release(&world->memory, blobs->items[i].sealed);
    }
    memory_release(&world->memory.allocator, blobs->items);
    *blobs = (blob_list){0};
}
