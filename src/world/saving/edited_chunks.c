// Listing and encoding edited chunks for the host. Several threads may be here at once, so nothing
// enters the archive and no reference of the world's is counted.
#include "base/memory.h"
#include "karst/network.h"
#include "world/saving/reading.h"
#include "world/world.h"

static void add_place(karst_int3 place, karst_int3 *chunks, size_t capacity, size_t *count) {
    if (*count < capacity) {
        chunks[*count] = place;
    }
    ++*count;
}

karst_result karst_world_list_edited(const karst_world *world, karst_box box, karst_int3 *chunks,
                                     size_t capacity, size_t *count, karst_error *error) {
    REQUIRE(world && count && (chunks || !capacity), error,
            "the world or the place for the chunks or their count is NULL");
    *count = 0;
    box = box_intersection(box, world->desc.map);
    if (box_is_empty(box)) {
        return KARST_OK;
    }
    box = chunks_of_box(box);
    archive_walk walk;
    karst_archive_walk(&world->edits.chunks, box, &walk);
    for (const edited_chunk *chunk; (chunk = karst_archive_next(&walk));) {
        add_place(chunk->entry.place, chunks, capacity, count);
    }
    size_t cursor = 0;
    for (const karst_stored_chunk *next;
         (next = karst_catalogue_next(&world->saving.stored, box, &cursor));) {
        add_place(next->chunk, chunks, capacity, count);
    }
    return KARST_OK;
}

static karst_result encode(const karst_world *world, const edited_chunk *chunk,
                           const voxels *contents, void *bytes, size_t *size, karst_error *error) {
    const karst_allocator *allocator = &world->memory.allocator;
    uint8_t *spare = NULL;
    *size = karst_record_write(contents, chunk->entry.place, chunk->layers, world->desc.simd,
                               allocator, &spare, bytes);
    memory_release(allocator, spare);
    return *size ? KARST_OK : out_of_memory(error);
}

// The store has dropped it, but whoever was sent its edits needs to learn that they are undone.
static karst_result encode_undone(const karst_world *world, const edited_chunk *chunk, void *bytes,
                                  size_t *size, karst_error *error) {
    heap *memory = world->jobs.memory;
    voxels generated;
    TRY(karst_voxels_load(memory, &world->desc, chunk->entry.place, &(record_parts){0}, &generated,
                          error));
    const karst_result result = encode(world, chunk, &generated, bytes, size, error);
    karst_voxels_release(memory, &generated);
    return result;
}

// Chunks are sent whole, so that the receiver gets the same voxels whatever its generator.
static karst_result copy_whole(const karst_world *world, karst_int3 place, byte_list record,
                               void *bytes, size_t *size, karst_error *error) {
    record_parts parts;
    const bool is_framed = karst_is_record_of(record, place, 0, &parts);
    if (is_framed && !has_differences(&parts)) {
        memcpy(bytes, record.bytes, *size = record.size);
    } else if (is_framed) {
        TRY(karst_record_expand(&parts, world->jobs.memory, &world->desc, bytes, size, error));
    }
    return *size ? KARST_OK
                 : FAIL(error, KARST_ERROR_FORMAT, "the saved chunk %d, %d, %d is damaged", place.x,
                        place.y, place.z);
}

static karst_result read_stored(const karst_world *world, karst_int3 place, void *bytes,
                                size_t *size, karst_error *error) {
    const karst_record_key key = {KARST_RECORD_VOXELS, place, NULL};
    byte_list record;
    karst_result result =
        karst_store_read(&world->desc.store, key, &world->memory.allocator, &record, error);
    if (result == KARST_OK) {
        result = copy_whole(world, place, record, bytes, size, error);
    }
    memory_release(&world->memory.allocator, record.bytes);
    return result == KARST_DONE ? KARST_OK : result;
}

karst_result karst_world_encode_chunk(const karst_world *world, karst_int3 chunk, void *bytes,
                                      size_t *size, karst_error *error) {
    REQUIRE(world && bytes && size, error, "the world or the place for the bytes or size is NULL");
    *size = 0;
    if (!box_holds(world->columns.extent, chunk)) {
        return KARST_OK;
    }
    const edited_chunk *edited = archive_find(&world->edits.chunks, chunk);
    if (edited && edited->layers && is_awake(edited)) {
        return encode(world, edited, &edited->awake, bytes, size, error);
    }
    if (edited && edited->packed.record) {
        const uint8_t *record = edited->packed.record;
        return copy_whole(world, chunk, (byte_list){(uint8_t *)record, karst_buffer_size(record)},
                          bytes, size, error);
    }
    if (edited && edited->layers && !edited->packed.layers && !edited->damage) {
        return encode_undone(world, edited, bytes, size, error);
    }
    const bool is_stored = edited ? edited->packed.layers != 0
                                  : karst_catalogue_next(&world->saving.stored, box_of_voxel(chunk),
                                                         &(size_t){0}) != NULL;
    return is_stored ? read_stored(world, chunk, bytes, size, error) : KARST_OK;
}
