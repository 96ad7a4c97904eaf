#include "world/events.h"

#include "base/memory.h"

static void enqueue(notice_queue *queue, notice *added, bool in_batch) {
    *added = (notice){queue->last, NULL, queue, added->mesh, in_batch};
    *(queue->last ? &queue->last->next : &queue->first) = added;
    queue->last = added;
    queue->added++;
}

static void dequeue(notice_queue *queue, notice *taken) {
    *(taken == queue->first ? &queue->first : &taken->previous->next) = taken->next;
    *(taken == queue->last ? &queue->last : &taken->next->previous) = taken->previous;
    taken->queue = NULL;
    queue->taken++;
}

static void free_if_unused(const event_queue *events, chunk_mesh *mesh) {
    if (mesh->is_given_up && !mesh->showing.queue && !mesh->removal.queue) {
        memory_release(events->allocator, mesh->data);
        memory_release(events->allocator, mesh);
    }
}

static void publish(event_queue *events, chunk_mesh *mesh, notice_queue *queue) {
    if (mesh && !mesh->is_published) {
        enqueue(queue, &mesh->showing, queue == &events->batches);
        mesh->is_published = true;
        events->meshes++;
        events->level_meshes[mesh->event.chunk.level]++;
        events->triangles += mesh->triangles;
    }
}

void karst_events_publish(event_queue *events, chunk_mesh *mesh) {
    publish(events, mesh, &events->streamed);
}

// The triangles that a host makes of samples take about a quarter of their room.
static size_t bytes_in_host(const chunk_mesh *mesh) {
    return mesh->event.ground.samples ? mesh->bytes / 4 : mesh->bytes;
}

// False if the host has not heard of the mesh, and now never will.
static bool retract(event_queue *events, chunk_mesh *mesh) {
    mesh->is_given_up = true;
    if (!mesh->is_published) {
        return false;
    }
    events->meshes--;
    events->level_meshes[mesh->event.chunk.level]--;
    events->triangles -= mesh->triangles;
    events->host_bytes -= mesh->data ? 0 : bytes_in_host(mesh);
    if (mesh->showing.queue == &events->streamed) {
        dequeue(&events->streamed, &mesh->showing);
        return false;
    }
    return true;
}

void karst_events_swap(event_queue *events, chunk_mesh *old, chunk_mesh *fresh) {
    publish(events, fresh, &events->batches);
    if (old) {
        if (retract(events, old) && !fresh) {
            enqueue(&events->batches, &old->removal, true);
        }
        free_if_unused(events, old);
    }
}

void karst_events_end_batch(event_queue *events) {
    if (events->batches.last) {
        events->batches.last->batch_continues = false;
    }
}

void karst_events_withdraw(event_queue *events, chunk_mesh *mesh) {
    if (mesh) {
        if (retract(events, mesh)) {
            enqueue(&events->batches, &mesh->removal, false);
        }
        free_if_unused(events, mesh);
    }
}

bool karst_events_poll(event_queue *events, karst_event *event) {
    memory_release(events->allocator, events->polled_data);
    events->polled_data = NULL;
    notice_queue *queue = events->batches.first ? &events->batches : &events->streamed;
    notice *oldest = queue->first;
    if (!oldest) {
        return false;
    }
    dequeue(queue, oldest);
    chunk_mesh *mesh = oldest->mesh;
    if (oldest == &mesh->showing) {
        *event = mesh->event;
        events->polled_data = mesh->data;
        const size_t faded = events->recent_bytes - events->recent_bytes / 16;
        events->recent_bytes = mesh->bytes > faded ? mesh->bytes : faded;
        events->host_bytes += mesh->is_given_up ? 0 : bytes_in_host(mesh);
        mesh->data = NULL;
    } else {
        *event = (karst_event){
            .kind = KARST_EVENT_REMOVE, .chunk = mesh->event.chunk, .origin = mesh->event.origin};
    }
    event->batch_continues = oldest->batch_continues;
    free_if_unused(events, mesh);
    return true;
}

uint32_t karst_events_peek_removals(const event_queue *events, karst_chunk_id *chunks,
                                    uint32_t capacity) {
    uint32_t count = 0;
    for (const notice *next = events->batches.first; next; next = next->next) {
        if (next == &next->mesh->removal && count++ < capacity) {
            chunks[count - 1] = next->mesh->event.chunk;
        }
    }
    return count;
}

void karst_events_finish(event_queue *events) {
    for (karst_event unheard; karst_events_poll(events, &unheard);) {
    }
}
