#include "world/events.h"

#include "base/memory.h"

// Lays arrays end to end. With no `data`, it only adds up their sizes.
typedef struct packer {
    char *data;
    size_t size;
} packer;

static const void *pack(packer *to, const void *items, size_t count, size_t item_size) {
    if (!items || count == 0) {
        return NULL;
    }
    const void *copy = to->data ? memcpy(to->data + to->size, items, count * item_size) : items;
    to->size += count * item_size;
    return copy;
}

#define PACK(to, array, count) ((array) = pack((to), (array), (count), sizeof *(array)))

// Points an event to copies of its arrays. The widest items go first, which keeps all aligned.
static size_t pack_event(karst_event *event, void *data) {
    packer to = {data, 0};
    PACK(&to, event->packed.lamps, event->packed.face_count);
    PACK(&to, event->triangles.vertices, event->triangles.vertex_count);
    PACK(&to, event->smooth.vertices, event->smooth.vertex_count);
    PACK(&to, event->packed.quads, event->packed.quad_count);
    PACK(&to, event->far_blocks.quads, event->far_blocks.quad_count);
    PACK(&to, event->packed.faces, event->packed.face_count);
    PACK(&to, event->triangles.indices, event->triangles.index_count);
    PACK(&to, event->smooth.indices, event->smooth.index_count);
    PACK(&to, event->ground.samples, KARST_GROUND_VOLUME);
    PACK(&to, event->ground.light.lamps, KARST_LIGHT_VOLUME);
    PACK(&to, event->ground.light.sun, KARST_LIGHT_VOLUME);
    return to.size;
}

static uint32_t count_triangles(const karst_event *event) {
    const uint32_t plain = event->triangles.index_count / 3;
    return (plain ? plain : (event->packed.quad_count + event->far_blocks.quad_count) * 2) +
           event->smooth.index_count / 3;
}

chunk_mesh *karst_chunk_mesh_create(const karst_allocator *allocator, const karst_event *event) {
    chunk_mesh *mesh = memory_allocate(allocator, sizeof *mesh);
    if (!mesh) {
        return NULL;
    }
    *mesh = (chunk_mesh){.showing.mesh = mesh,
                         .removal.mesh = mesh,
                         .event = *event,
                         .triangles = count_triangles(event)};
    mesh->bytes = pack_event(&mesh->event, NULL);
    mesh->data = memory_allocate(allocator, mesh->bytes);
    if (!mesh->data) {
        memory_release(allocator, mesh);
        return NULL;
    }
    pack_event(&mesh->event, mesh->data);
    return mesh;
}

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
