#include "vulkan/mesher/queue.h"

enum {
    // A lone batch, such as an edit's, is given this long to be counted, so that it shows in the
    // same frame. A device that takes longer is behind, and so the processor has time to spare.
    PATIENCE_NANOSECONDS = 500000,
    // All batches but the first are given back after so many updates with no use.
    IDLE_LIMIT = 600,
};

static uint32_t chunks_in(const queued_batch *entry) {
    return entry->batch ? entry->batch->count : 0;
}

void karst_mesher_queue_destroy(mesher_queue *queue, const karst_device *device) {
    for (uint32_t i = 0; i < QUEUE_BATCHES; i++) {
        karst_batch_destroy(queue->batches[i].batch);
    }
    karst_mesher_kernels_destroy(device, &queue->kernels);
}

karst_result karst_mesher_queue_prepare(mesher_queue *queue, const karst_device *device,
                                        karst_error *error) {
    return queue->kernels.layout ? KARST_OK
                                 : karst_mesher_kernels_create(device, &queue->kernels, error);
}

static karst_result check_on(queued_batch *entry, uint64_t nanoseconds, karst_error *error) {
    if (entry->stage == STAGE_FILLING) {
        return KARST_OK;
    }
    mesh_batch *batch = entry->batch;
    TRY(karst_commands_wait_at_most(batch->device, &batch->commands, nanoseconds, error));
    if (entry->stage == STAGE_WRITING && !batch->commands.is_running) {
        batch_empty(batch);
        entry->stage = STAGE_FILLING;
    }
    return KARST_OK;
}

// The first with room, so that no more are made than are needed.
static karst_result find_room(mesher_queue *queue, queued_batch **found, karst_error *error) {
    for (uint32_t i = 0; i < QUEUE_BATCHES; i++) {
        *found = &queue->batches[i];
        TRY(check_on(*found, 0, error));
        if ((*found)->stage == STAGE_FILLING && chunks_in(*found) < QUEUE_BATCH_CHUNKS) {
            return KARST_OK;
        }
    }
    return KARST_NOT_READY;
}

karst_result karst_mesher_queue_add(mesher_queue *queue, storage *store, const karst_event *event,
                                    const bool *is_water, chunk_mesh **mesh, karst_error *error) {
    const karst_device *device = store->resident.device;
    REQUIRE(event->smooth.index_count == 0, error,
            "an event cannot bring both a smooth mesh and samples");
    queued_batch *entry;
    karst_result result = find_room(queue, &entry, error);
    if (result != KARST_OK) {
        return result;
    }
    TRY(karst_mesher_queue_prepare(queue, device, error));
    if (!entry->batch) {
        result =
            karst_batch_create(device, &queue->kernels, QUEUE_BATCH_CHUNKS, &entry->batch, error);
    }
    if (result != KARST_OK) {
        // Further batches only add speed.
        return result == KARST_ERROR_MEMORY && entry > queue->batches ? KARST_NOT_READY : result;
    }
    chunk_mesh *made;
    TRY(karst_chunk_mesh_upload(store, event, is_water, &made, error));
    result = karst_batch_add_chunk(entry->batch, &event->ground, error);
    if (result != KARST_OK) {
        karst_chunk_mesh_retire(store, made);
        return result;
    }
    const float end = (float)(KARST_CHUNK_SIZE << event->ground.level) + 0.5f;
    made->ground_bounds = (mesh_bounds){{0.5f, 0.5f, 0.5f}, {end, end, end}};
    made->awaits_ground = true;
    *mesh = entry->meshes[chunks_in(entry) - 1] = made;
    return KARST_OK;
}

void karst_mesher_queue_forget(mesher_queue *queue, const chunk_mesh *mesh) {
    for (uint32_t i = 0; i < QUEUE_BATCHES * QUEUE_BATCH_CHUNKS; i++) {
        chunk_mesh **place = &queue->batches[i / QUEUE_BATCH_CHUNKS].meshes[i % QUEUE_BATCH_CHUNKS];
        *place = *place == mesh ? NULL : *place;
    }
}

// After a failure, the chunks that have their room keep it for the next try.
static karst_result start_writing(queued_batch *entry, storage *store, karst_error *error) {
    pool_span spans[QUEUE_BATCH_CHUNKS] = {0};
    for (uint32_t i = 0; i < chunks_in(entry); i++) {
        chunk_mesh *mesh = entry->meshes[i];
        const surface_size size = karst_batch_size(entry->batch, i);
        if (mesh && size.index_count > mesh->ground_size.index_count) {
            TRY(karst_pool_take(&store->resident, surface_bytes(size), &mesh->ground.resident,
                                error));
            mesh->ground_size = size;
            mesh->bytes += surface_bytes(size);
        }
        spans[i] = mesh ? mesh->ground.resident : spans[i];
    }
    TRY(karst_batch_submit_write(entry->batch, &store->resident, spans, error));
    entry->stage = STAGE_WRITING;
    // The queue runs the writing before the next frame, so that frame may draw the meshes already.
    for (uint32_t i = 0; i < chunks_in(entry); i++) {
        if (entry->meshes[i]) {
            storage_note_write(store, &entry->meshes[i]->ground);
            entry->meshes[i]->awaits_ground = false;
            entry->meshes[i] = NULL;
        }
    }
    return KARST_OK;
}

static void give_back_idle_batches(mesher_queue *queue) {
    for (queued_batch *entry = queue->batches + 1; entry < queue->batches + QUEUE_BATCHES;
         entry++) {
        entry->idle_updates = chunks_in(entry) > 0 ? 0 : entry->idle_updates + 1;
        if (entry->idle_updates == IDLE_LIMIT) {
            karst_batch_destroy(entry->batch);
            *entry = (queued_batch){0};
        }
    }
}

karst_result karst_mesher_queue_advance(mesher_queue *queue, storage *store, bool waits,
                                        karst_error *error) {
    give_back_idle_batches(queue);
    queued_batch *const end = queue->batches + QUEUE_BATCHES;
    uint32_t started = 0, counting = 0;
    for (queued_batch *entry = queue->batches; entry < end; entry++) {
        if (entry->stage == STAGE_FILLING && chunks_in(entry) > 0) {
            TRY(karst_batch_submit_count(entry->batch, error));
            entry->stage = STAGE_COUNTING;
            started++;
        }
        counting += entry->stage == STAGE_COUNTING;
    }
    const uint64_t patience = waits                           ? UINT64_MAX
                              : started == 1 && counting == 1 ? PATIENCE_NANOSECONDS
                                                              : 0;
    for (queued_batch *entry = queue->batches; entry < end; entry++) {
        TRY(check_on(entry, entry->stage == STAGE_COUNTING ? patience : 0, error));
        if (entry->stage == STAGE_COUNTING && !entry->batch->commands.is_running) {
            TRY(start_writing(entry, store, error));
        }
    }
    for (queued_batch *entry = queue->batches; waits && entry < end; entry++) {
        TRY(check_on(entry, UINT64_MAX, error));
    }
    return KARST_OK;
}

uint64_t karst_mesher_queue_bytes(const mesher_queue *queue) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < QUEUE_BATCHES; i++) {
        const mesh_batch *batch = queue->batches[i].batch;
        for (uint32_t binding = 0; batch && binding < MESHER_BINDING_COUNT; binding++) {
            bytes += batch->buffers[binding].size;
        }
        bytes += batch ? batch->staging.size : 0;
    }
    return bytes;
}
