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
    PACK(&to, event->packed.faces, event->packed.face_count);
    PACK(&to, event->triangles.indices, event->triangles.index_count);
    PACK(&to, event->smooth.indices, event->smooth.index_count);
    PACK(&to, event->ground.samples, KARST_GROUND_VOLUME);
    PACK(&to, event->ground.light.sun, KARST_LIGHT_VOLUME);
    return to.size;
}

static uint32_t count_triangles(const karst_event *event) {
    const uint32_t plain = event->triangles.index_count / 3;
    return (plain ? plain : event->packed.quad_count * 2) + event->smooth.index_count / 3;
}

chunk_mesh *karst_chunk_mesh_create(const karst_allocator *allocator, const karst_event *event) {
    chunk_mesh *mesh = memory_allocate(allocator, sizeof *mesh);
    if (!mesh) {
        return NULL;
    }
    *mesh = (chunk_mesh){.state = MESH_HELD, .event = *event, .triangles = count_triangles(event)};
    mesh->data = memory_allocate(allocator, pack_event(&mesh->event, NULL));
    if (!mesh->data) {
        memory_release(allocator, mesh);
        return NULL;
    }
    pack_event(&mesh->event, mesh->data);
    return mesh;
}

static void enqueue(event_queue *events, chunk_mesh *mesh, mesh_state state) {
    mesh->state = state;
    mesh->previous = events->last;
    mesh->next = NULL;
    *(events->last ? &events->last->next : &events->first) = mesh;
    events->last = mesh;
    events->count++;
}

static void dequeue(event_queue *events, chunk_mesh *mesh) {
    *(mesh == events->first ? &events->first : &mesh->previous->next) = mesh->next;
    *(mesh == events->last ? &events->last : &mesh->next->previous) = mesh->previous;
    events->count--;
}

void karst_events_publish(event_queue *events, chunk_mesh *mesh) {
    if (mesh && mesh->state == MESH_HELD) {
        enqueue(events, mesh, MESH_QUEUED);
        events->meshes++;
        events->triangles += mesh->triangles;
    }
}

void karst_events_withdraw(event_queue *events, chunk_mesh *mesh) {
    if (!mesh) {
        return;
    }
    if (mesh->state != MESH_HELD) {
        events->meshes--;
        events->triangles -= mesh->triangles;
    }
    if (mesh->state == MESH_SHOWN) {
        mesh->event = (karst_event){
            .kind = KARST_EVENT_REMOVE, .chunk = mesh->event.chunk, .origin = mesh->event.origin};
        enqueue(events, mesh, MESH_REMOVED);
        return;
    }
    if (mesh->state == MESH_QUEUED) {
        dequeue(events, mesh);
    }
    memory_release(events->allocator, mesh->data);
    memory_release(events->allocator, mesh);
}

bool karst_events_poll(event_queue *events, karst_event *event) {
    memory_release(events->allocator, events->polled_data);
    events->polled_data = NULL;
    chunk_mesh *mesh = events->first;
    if (!mesh) {
        return false;
    }
    dequeue(events, mesh);
    *event = mesh->event;
    if (mesh->state == MESH_REMOVED) {
        memory_release(events->allocator, mesh);
    } else {
        events->polled_data = mesh->data;
        mesh->data = NULL;
        mesh->state = MESH_SHOWN;
    }
    return true;
}

void karst_events_finish(event_queue *events) {
    for (karst_event unheard; karst_events_poll(events, &unheard);) {
    }
}
