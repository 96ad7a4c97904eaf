#include "vulkan/meshes/changes.h"

static void cancel(changes *all, storage *store, change *waiting) {
    if (waiting->mesh && waiting->mesh->awaits_ground) {
        karst_mesher_queue_forget(&all->queue, waiting->mesh);
    }
    karst_chunk_mesh_retire(store, waiting->mesh);
    waiting->mesh = NULL;
}

void karst_changes_clear(changes *all, storage *store) {
    for (uint32_t i = 0; i < all->count; i++) {
        cancel(all, store, &all->waiting[i]);
    }
    all->count = all->ready_count = 0;
}

void karst_changes_destroy(changes *all, storage *store) {
    karst_changes_clear(all, store);
    karst_mesher_queue_destroy(&all->queue, store->resident.device);
    memory_release(storage_allocator(store), all->waiting);
}

// Room for every waiting mesh was made as it came, so this cannot fail halfway through a batch.
static void show_whole_batches(changes *all, storage *store, chunk_meshes *shown) {
    uint32_t whole = 0;
    for (; all->ready_count < all->count; all->ready_count++) {
        const change next = all->waiting[all->ready_count];
        if (next.mesh && next.mesh->awaits_ground) {
            break;
        }
        whole = next.ends_batch ? all->ready_count + 1 : whole;
    }
    if (whole == 0) {
        return;
    }
    for (uint32_t i = 0; i < whole; i++) {
        if (all->waiting[i].mesh) {
            karst_chunk_meshes_put(shown, store, all->waiting[i].mesh);
        }
    }
    all->count -= whole;
    all->ready_count -= whole;
    memmove(all->waiting, all->waiting + whole, all->count * sizeof(change));
}

static karst_result take_in(mesher_queue *queue, storage *store, const karst_event *event,
                            const bool *is_water, chunk_mesh **mesh, karst_error *error) {
    if (event->kind == KARST_EVENT_MESH && event->ground.samples) {
        return karst_mesher_queue_add(queue, store, event, is_water, mesh, error);
    }
    const bool is_known = event->kind == KARST_EVENT_MESH || event->kind == KARST_EVENT_REMOVE;
    return is_known ? karst_chunk_mesh_upload(store, event, is_water, mesh, error) : KARST_OK;
}

karst_result karst_changes_add(changes *all, storage *store, chunk_meshes *shown,
                               const karst_event *event, const bool *is_water, karst_error *error) {
    if (!MEMORY_RESERVE(storage_allocator(store), all->waiting, all->count + 1)) {
        return out_of_memory(error);
    }
    TRY(karst_chunk_meshes_reserve(shown, store, all->count + 1, error));
    change next = {.ends_batch = !event->batch_continues};
    const karst_result result = take_in(&all->queue, store, event, is_water, &next.mesh, error);
    if (result == KARST_OK) {
        all->waiting[all->count++] = next;
        show_whole_batches(all, store, shown);
    }
    return result;
}

karst_result karst_changes_advance(changes *all, storage *store, chunk_meshes *shown, bool waits,
                                   karst_error *error) {
    const karst_result result = karst_mesher_queue_advance(&all->queue, store, waits, error);
    show_whole_batches(all, store, shown);
    return result;
}

// Drops all that a chunk has, up to the change numbered `end`.
static void evict(changes *all, storage *store, chunk_meshes *shown, karst_chunk_id chunk,
                  uint32_t end) {
    karst_chunk_meshes_remove(shown, store, chunk);
    for (uint32_t i = 0; i < end; i++) {
        if (all->waiting[i].mesh && is_same_chunk(all->waiting[i].mesh->id, chunk)) {
            cancel(all, store, &all->waiting[i]);
        }
    }
}

void karst_changes_evict(changes *all, storage *store, chunk_meshes *shown,
                         const karst_chunk_id *chunks, uint32_t count) {
    for (uint32_t i = 0; i < all->count; i++) {
        const chunk_mesh *mesh = all->waiting[i].mesh;
        if (mesh && mesh->bytes == 0 && !mesh->awaits_ground) {
            evict(all, store, shown, mesh->id, i + 1);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        evict(all, store, shown, chunks[i], all->count);
    }
    show_whole_batches(all, store, shown);
}
