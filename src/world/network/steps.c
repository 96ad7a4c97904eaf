// The chunks that an undo or a redo will change.
#include "karst/network.h"

#include "base/memory.h"
#include "base/places.h"
#include "world/world.h"

static size_t give_each_once(place_list list, karst_int3 *chunks, size_t capacity) {
    qsort(list.places, list.count, sizeof *list.places, compare_placed);
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (i > 0 && int3_equal(list.places[i - 1], list.places[i])) {
            continue;
        }
        if (count < capacity) {
            chunks[count] = list.places[i];
        }
        count++;
    }
    return count;
}

static karst_result list_step(const karst_world *world, bool forward, karst_int3 *chunks,
                              size_t capacity, size_t *count, karst_error *error) {
    REQUIRE(world && count && (chunks || !capacity), error,
            "the world, the chunks or the place for their count is NULL");
    *count = 0;
    if (world->edits.queue.count > 0) {
        return KARST_NOT_READY;
    }
    place_list list = {0};
    const byte_list patches = karst_history_next_patches(&world->edits.past, forward);
    const bool is_listed = karst_list_patched(patches, &list, &world->memory.allocator);
    if (is_listed && list.count > 0) {
        *count = give_each_once(list, chunks, capacity);
    }
    memory_release(&world->memory.allocator, list.places);
    return is_listed ? KARST_OK : out_of_memory(error);
}

karst_result karst_world_list_undo(const karst_world *world, karst_int3 *chunks, size_t capacity,
                                   size_t *count, karst_error *error) {
    return list_step(world, false, chunks, capacity, count, error);
}

karst_result karst_world_list_redo(const karst_world *world, karst_int3 *chunks, size_t capacity,
                                   size_t *count, karst_error *error) {
    return list_step(world, true, chunks, capacity, count, error);
}
