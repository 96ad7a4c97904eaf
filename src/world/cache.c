// Generated voxels and sky heights can always be made again, so they are kept only while a build is
// likely to want them.
#include "world/world.h"

static void remove_entry(array_cache *arrays, size_t index) {
    karst_int3 *entry = &arrays->chunks[index];
    memmove(entry, entry + 1, (--arrays->count - index) * sizeof *entry);
}

static void drop_arrays(karst_world *world, karst_int3 place) {
    chunk_record *record = chunk_find_at(&world->columns, place);
    if (record && !(record->products & PRODUCT_QUERIES)) {
        karst_voxels_drop_arrays(&world->memory, &record->contents);
    }
}

void karst_cache_arrays(karst_world *world, karst_int3 place) {
    // Outside the map it has only a sliver of border, which costs less to make again than to keep.
    if (box_is_empty(box_intersection(box_of_chunk(place), world->desc.map))) {
        drop_arrays(world, place);
        return;
    }
    array_cache *arrays = &world->arrays;
    if (arrays->count == arrays->capacity) {
        drop_arrays(world, arrays->chunks[0]);
        remove_entry(arrays, 0);
    }
    arrays->chunks[arrays->count++] = place;
}

void karst_uncache_arrays(karst_world *world, karst_int3 place) {
    array_cache *arrays = &world->arrays;
    for (size_t i = arrays->count; i-- > 0;) {
        if (int3_equal(arrays->chunks[i], place)) {
            remove_entry(arrays, i);
            return;
        }
    }
}

static bool is_meshed(const karst_world *world, int32_t x, int32_t z) {
    if (!map_has_column(&world->columns, x, z)) {
        return true;
    }
    const column *stack = column_find(&world->columns, x, z);
    return stack && karst_column_is_meshed(world, stack);
}

static void release_column(karst_world *world, column *stack) {
    if (!stack || stack->is_unsettled ||
        karst_column_distance_squared(world, stack) <= world->plan.queries.near) {
        return;
    }
    karst_buffer_release(&world->memory, stack->sky);
    stack->sky = NULL;
    for (int32_t y = stack->recorded.lowest; y <= stack->recorded.highest; y++) {
        chunk_record *record = chunk_find(&world->columns, stack, y);
        if (!record || voxels_are_uniform(&record->contents)) {
            continue;
        }
        // A chunk with nothing to show must stay known, or each plan would generate it again.
        if (voxels_may_show(&record->contents)) {
            karst_voxels_release(&world->memory, &record->contents);
        } else {
            karst_voxels_drop_arrays(&world->memory, &record->contents);
        }
    }
}

void karst_cache_release_around(karst_world *world, const column *stack) {
    if (world->levels.are_on || !karst_column_is_meshed(world, stack)) {
        return;
    }
    // Bit 5 * z + x for the 5 x 5 columns around this one; the mask picks out 3 x 3 of them.
    const uint32_t square = 7 | 7 << 5 | 7 << 10;
    uint32_t meshed = 0;
    for (int32_t i = 0; i < 25; i++) {
        meshed |= (uint32_t)is_meshed(world, stack->entry.place.x + i % 5 - 2,
                                      stack->entry.place.z + i / 5 - 2)
                  << i;
    }
    for (int32_t z = 0; z < 3; z++) {
        for (int32_t x = 0; x < 3; x++) {
            if ((meshed >> (5 * z + x) & square) == square) {
                release_column(world, column_find(&world->columns, stack->entry.place.x + x - 1,
                                                  stack->entry.place.z + z - 1));
            }
        }
    }
}
