#include "vulkan/mesher/queue.h"

static queued_batch *batch_at(mesher_queue *queue, uint32_t age) {
    return &queue->ring[(queue->oldest + age) % QUEUE_BATCHES];
}

static uint32_t chunks_in(const queued_batch *entry) {
    return entry->batch ? entry->batch->count : 0;
}

void karst_mesher_queue_destroy(mesher_queue *queue, storage *store) {
    for (queued_batch *entry = queue->ring; entry < queue->ring + QUEUE_BATCHES; entry++) {
        for (uint32_t i = 0; i < chunks_in(entry); i++) {
            karst_chunk_mesh_retire(store, entry->meshes[i]);
        }
        karst_batch_destroy(entry->batch);
    }
    karst_mesher_kernels_destroy(store->resident.device, &queue->kernels);
}

karst_result karst_mesher_queue_prepare(mesher_queue *queue, const karst_device *device,
                                        karst_error *error) {
    return queue->kernels.layout ? KARST_OK
                                 : karst_mesher_kernels_create(device, &queue->kernels, error);
}

karst_result karst_mesher_queue_add(mesher_queue *queue, storage *store, const karst_event *event,
                                    karst_error *error) {
    const karst_device *device = store->resident.device;
    REQUIRE(event->smooth.index_count == 0, error,
            "an event cannot bring both a smooth mesh and samples");
    queued_batch *entry = batch_at(queue, queue->running);
    const uint32_t place = chunks_in(entry);
    if (queue->running == QUEUE_BATCHES || place == QUEUE_BATCH_CHUNKS) {
        return KARST_NOT_READY;
    }
    TRY(karst_mesher_queue_prepare(queue, device, error));
    if (!entry->batch) {
        TRY(karst_batch_create(device, &queue->kernels, QUEUE_BATCH_CHUNKS, &entry->batch, error));
    }
    TRY(karst_chunk_mesh_upload(store, event, &entry->meshes[place], error));
    const karst_result result = karst_batch_add_chunk(entry->batch, &event->ground, error);
    if (result != KARST_OK) {
        karst_chunk_mesh_retire(store, entry->meshes[place]);
        return result;
    }
    entry->is_dropped[place] = false;
    queue->pending++;
    return KARST_OK;
}

void karst_mesher_queue_drop(mesher_queue *queue, const karst_chunk_id *id) {
    for (queued_batch *entry = queue->ring; entry < queue->ring + QUEUE_BATCHES; entry++) {
        for (uint32_t i = 0; i < chunks_in(entry); i++) {
            if (!entry->is_dropped[i] && (!id || same_chunk(*id, entry->meshes[i]->id))) {
                entry->is_dropped[i] = true;
                queue->pending--;
            }
        }
    }
}

// After a failure, the chunks that have their room keep it for the next try.
static karst_result start_writing(queued_batch *entry, storage *store, karst_error *error) {
    pool_span spans[QUEUE_BATCH_CHUNKS];
    for (uint32_t i = 0; i < chunks_in(entry); i++) {
        chunk_mesh *mesh = entry->meshes[i];
        const surface_size size = karst_batch_size(entry->batch, i);
        if (!entry->is_dropped[i] && size.index_count > mesh->ground_size.index_count) {
            TRY(karst_pool_take(&store->resident, surface_bytes(size), &mesh->ground.resident,
                                error));
            mesh->ground_size = size;
        }
        spans[i] = mesh->ground.resident;
    }
    TRY(karst_batch_submit_write(entry->batch, &store->resident, spans, error));
    entry->is_writing = true;
    return KARST_OK;
}

static karst_result show_oldest(mesher_queue *queue, storage *store, chunk_meshes *shown,
                                karst_error *error) {
    queued_batch *entry = batch_at(queue, 0);
    TRY(karst_chunk_meshes_reserve(shown, store, chunks_in(entry), error));
    for (uint32_t i = 0; i < chunks_in(entry); i++) {
        if (entry->is_dropped[i]) {
            karst_chunk_mesh_retire(store, entry->meshes[i]);
        } else {
            karst_chunk_meshes_put(shown, store, entry->meshes[i]);
            queue->pending--;
        }
    }
    batch_empty(entry->batch);
    entry->is_writing = false;
    queue->oldest = (queue->oldest + 1) % QUEUE_BATCHES;
    queue->running--;
    return KARST_OK;
}

static karst_result check_on(const queued_batch *entry, bool waits, karst_error *error) {
    mesh_batch *batch = entry->batch;
    return (waits ? karst_commands_wait : karst_commands_poll)(batch->device, &batch->commands,
                                                               error);
}

karst_result karst_mesher_queue_advance(mesher_queue *queue, storage *store, chunk_meshes *shown,
                                        bool waits, karst_error *error) {
    queued_batch *filling = batch_at(queue, queue->running);
    if (queue->running < QUEUE_BATCHES && chunks_in(filling) > 0) {
        TRY(karst_batch_submit_count(filling->batch, error));
        queue->running++;
    }
    for (uint32_t age = 0; age < queue->running; age++) {
        queued_batch *entry = batch_at(queue, age);
        TRY(check_on(entry, waits, error));
        if (!entry->is_writing && !entry->batch->commands.is_running) {
            TRY(start_writing(entry, store, error));
        }
    }
    while (queue->running > 0) {
        const queued_batch *entry = batch_at(queue, 0);
        TRY(check_on(entry, waits, error));
        if (!entry->is_writing || entry->batch->commands.is_running) {
            break;
        }
        TRY(show_oldest(queue, store, shown, error));
    }
    return KARST_OK;
}

uint64_t karst_mesher_queue_bytes(const mesher_queue *queue) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < QUEUE_BATCHES; i++) {
        const mesh_batch *batch = queue->ring[i].batch;
        for (uint32_t binding = 0; batch && binding < MESHER_BINDING_COUNT; binding++) {
            bytes += batch->buffers[binding].size;
        }
        bytes += batch ? batch->staging.size : 0;
    }
    return bytes;
}
