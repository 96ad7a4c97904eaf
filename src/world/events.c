#include "world/events.h"

#include "base/memory.h"

// Copies an array to `*cursor` and moves that past it.
static const void *append(char **cursor, const void *items, size_t size) {
    if (size == 0) {
        return NULL;
    }
    const void *copy = memcpy(*cursor, items, size);
    *cursor += size;
    return copy;
}

chunk_mesh *karst_chunk_mesh_create(const karst_allocator *allocator, const karst_event *event) {
    const karst_quad_mesh *packed = &event->packed;
    const karst_block_triangles *plain = &event->triangles;
    const size_t vertices = plain->vertex_count * sizeof *plain->vertices;
    const size_t indices = plain->index_count * sizeof *plain->indices;
    const size_t quads = packed->quad_count * sizeof *packed->quads;
    const size_t faces = packed->face_count * sizeof *packed->faces;

    chunk_mesh *mesh = memory_allocate(allocator, sizeof *mesh);
    char *data = mesh ? memory_allocate(allocator, vertices + indices + quads + faces) : NULL;
    if (!data) {
        memory_release(allocator, mesh);
        return NULL;
    }
    *mesh = (chunk_mesh){.state = MESH_HELD, .event = *event, .data = data};
    mesh->triangles = plain->index_count ? plain->index_count / 3 : packed->quad_count * 2;
    mesh->event.triangles.vertices = append(&data, plain->vertices, vertices);
    mesh->event.triangles.indices = append(&data, plain->indices, indices);
    mesh->event.packed.quads = append(&data, packed->quads, quads);
    mesh->event.packed.faces = append(&data, packed->faces, faces);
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
    *(mesh->previous ? &mesh->previous->next : &events->first) = mesh->next;
    *(mesh->next ? &mesh->next->previous : &events->last) = mesh->previous;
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
