// Marking the chunks that the next batch is to build again.
#include "base/result.h"
#include "world/world.h"

static karst_result mark(karst_world *world, karst_int3 place, chunk_record *record,
                         uint32_t products, karst_error *error) {
    if (!products) {
        return KARST_OK;
    }
    if (!record->stale &&
        !karst_places_add(&world->edits.repairs.stale, &world->memory.allocator, place)) {
        return out_of_memory(error);
    }
    record->stale |= products;
    if (record->work && record->work->kind == JOB_BUILD && !record->work->in_batch) {
        record->stale |= record->work->wanted;
        karst_cancel_job(world, &record->work);
    }
    return KARST_OK;
}

static uint32_t products_coming(const chunk_record *record) {
    return record->work ? record->work->wanted : 0;
}

karst_result karst_mark_stale(karst_world *world, karst_int3 place, uint32_t products,
                              karst_error *error) {
    chunk_record *record = chunk_find_at(&world->columns, place);
    if (!record) {
        return KARST_OK;
    }
    // Light alone gives no faces to a chunk that has none.
    const uint32_t held = record->products & (record->mesh ? UINT32_MAX : PRODUCT_QUERIES);
    return mark(world, place, record, products & (held | products_coming(record)), error);
}

karst_result karst_mark_reshaped(karst_world *world, karst_int3 place, karst_error *error) {
    column *stack = column_find(&world->columns, place.x, place.z);
    if (!stack || !stack->has_span || !box_holds(world->columns.extent, place)) {
        return KARST_OK;
    }
    chunk_record *record = chunk_find(&world->columns, stack, place.y);
    const voxels contents = karst_known_voxels(world, stack, place.y);
    // One whose bits lag behind may seem to have nothing to show, but then its own turn will come.
    const bool is_wanted =
        (record && (record->products | products_coming(record)) & PRODUCT_MESH) ||
        karst_wants_mesh(world, stack, place.y);
    if (!is_wanted || !voxels_may_show(&contents)) {
        return karst_mark_stale(world, place, PRODUCT_MESH, error);
    }
    record = karst_chunk_obtain(&world->columns, stack, place.y);
    return record ? mark(world, place, record, PRODUCT_MESH, error) : out_of_memory(error);
}
