// Letting go of what viewers have left behind.
#include "base/memory.h"
#include "world/world.h"

#include <math.h>

void karst_cancel_job(karst_world *world, job **work) {
    if (*work) {
        (*work)->cancelled = true;
        *work = NULL;
        world->jobs_cancelled++;
    }
}

void karst_drop_products(karst_world *world, chunk_record *record, uint32_t kept) {
    if (record->work && record->work->kind == JOB_BUILD && !(record->work->wanted &= kept)) {
        karst_cancel_job(world, &record->work);
    }
    record->stale &= kept;
    const uint32_t dropped = record->products & ~kept;
    record->products &= kept;
    if (dropped & PRODUCT_MESH) {
        karst_events_withdraw(&world->events, record->mesh);
        record->mesh = NULL;
    }
    if (dropped & PRODUCT_QUERIES) {
        karst_light_release(&world->memory, &record->light);
        karst_voxels_drop_arrays(&world->memory, &record->contents);
    }
}

static void unload_chunk(karst_world *world, column *stack, int32_t y, bool claimed) {
    chunk_record *record = chunk_find(&world->columns, stack, y);
    if (!record) {
        return;
    }
    const plan *present = &world->plan;
    // No comparison holds for NaN, not even with an infinite view distance.
    const double distance = claimed ? karst_chunk_distance_squared(world, stack, y) : NAN;
    const level_tree *tree = &world->levels;
    const bool is_seen = tree->are_on ? node_find(tree, chunk_place(stack, y), 0) != NULL
                                      : distance <= present->view.keep;
    karst_drop_products(world, record,
                        (is_seen ? PRODUCT_MESH : 0) |
                            (distance <= present->queries.keep ? PRODUCT_QUERIES : 0U));
    if (distance <= present->view.near || distance <= present->queries.near ||
        levels_hold(tree, stack)) {
        // The goal that was holding this mesh for its turn went with the old plan.
        stream_mesh(world, record->mesh);
        return;
    }
    karst_cancel_job(world, &record->work);
    karst_voxels_release(&world->memory, &record->contents);
    karst_chunk_remove(&world->columns, stack, y);
}

static bool unload_column(void *context, void *record) {
    column *stack = record;
    karst_world *world = context;
    const bool claimed = stack->plan == world->plan.number;
    for (int32_t y = stack->recorded.lowest; y <= stack->recorded.highest; y++) {
        unload_chunk(world, stack, y, claimed);
    }
    const bool stays = claimed || levels_hold(&world->levels, stack);
    if (!stays) {
        karst_cancel_job(world, &stack->work);
        karst_buffer_release(&world->memory, stack->sky);
        memory_release(&world->memory.allocator, stack->chunks);
    }
    return stays;
}

void karst_unload_unwanted(karst_world *world) {
    karst_table_filter(&world->columns.records, unload_column, world);
}
