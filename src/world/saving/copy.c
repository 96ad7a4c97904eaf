// Writing a whole world to another store.
#include "base/memory.h"
#include "karst/edit.h"
#include "karst/saving.h"
#include "world/saving/reading.h"
#include "world/world.h"

enum { CHUNKS_PER_WRITE = 1024 };

typedef struct copier {
    karst_world *world;
    const karst_store *to;
    list_node *scratch;
    karst_error *error;
} copier;

// Runs a job on this thread, unless it could not be made ready, and destroys it.
static karst_result run(copier *copy, job *write, karst_result ready) {
    karst_world *world = copy->world;
    if (ready == KARST_OK && write->source_count + write->blob_count > 0) {
        karst_job_run(&world->jobs, &write->node, &copy->scratch);
        karst_adopt_damage(world, write);
        ready = karst_job_failure(write, copy->error);
    }
    karst_job_destroy(&world->memory, &world->events, write);
    return ready;
}

static karst_result copy_chunks(copier *copy) {
    karst_world *world = copy->world;
    archive *chunks = &world->edits.chunks;
    if (!karst_catalogue_enter(&world->saving.stored, chunks, world->columns.extent, 0)) {
        return out_of_memory(copy->error);
    }
    archive_walk walk;
    karst_archive_walk(chunks, world->columns.extent, &walk);
    for (const edited_chunk *chunk = karst_archive_next(&walk); chunk;) {
        job *write = karst_save_job_create(&world->memory, copy->to, CHUNKS_PER_WRITE, 0);
        if (!write) {
            return out_of_memory(copy->error);
        }
        for (; chunk && write->source_count < CHUNKS_PER_WRITE; chunk = karst_archive_next(&walk)) {
            write->sources[write->source_count++] = karst_archive_latest(chunk);
        }
        TRY(run(copy, write, KARST_OK));
    }
    return KARST_OK;
}

static karst_result add_blob(copier *copy, job *write, const char *name) {
    if (!MEMORY_RESERVE(&copy->world->memory.allocator, write->blobs, write->blob_count + 1)) {
        return out_of_memory(copy->error);
    }
    TRY(karst_blob_fetch(copy->world, name, &write->blobs[write->blob_count], copy->error));
    write->blob_count++;
    return KARST_OK;
}

// One that is both stored and set anew is added twice, as it is now.
static karst_result add_blobs(copier *copy, job *write, byte_list stored_names) {
    const char *name = (const char *)stored_names.bytes;
    for (size_t left = stored_names.size, length; left && (length = strnlen(name, left)) < left;
         name += length + 1, left -= length + 1) {
        TRY(add_blob(copy, write, name));
    }
    const blob_list *blobs = &copy->world->saving.blobs;
    for (size_t i = 0; i < blobs->count; i++) {
        TRY(add_blob(copy, write, blobs->items[i].latest));
    }
    return KARST_OK;
}

static karst_result copy_blobs(copier *copy) {
    heap *memory = &copy->world->memory;
    const karst_store *own = &copy->world->desc.store;
    byte_list names;
    TRY(karst_store_list(own, own->list_blobs, &memory->allocator, &names, copy->error));
    job *write = karst_save_job_create(memory, copy->to, 0, 0);
    const karst_result result =
        write ? run(copy, write, add_blobs(copy, write, names)) : out_of_memory(copy->error);
    memory_release(&memory->allocator, names.bytes);
    return result;
}

karst_result karst_world_copy_to(karst_world *world, const karst_store *other, karst_error *error) {
    REQUIRE(world && other && other->write, error, "the world or the store to write to is NULL");
    REQUIRE(other->context != world->desc.store.context || other->write != world->desc.store.write,
            error, "cannot copy a world to its own store");
    REQUIRE(world->edits.past.group_depth == 0, error, "cannot save inside a group of edits");
    TRY(karst_store_check_claim(other, error));
    TRY(karst_insist_on_edits(world, error));
    TRY(karst_store_claim(other, &world->desc, error));
    copier copy = {world, other, NULL, error};
    karst_result result = copy_chunks(&copy);
    result = result < 0 ? result : copy_blobs(&copy);
    karst_job_scratch_destroy(&world->memory, (job_scratch *)copy.scratch);
    karst_store_release(other);
    return result;
}
