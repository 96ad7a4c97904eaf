// The meshes that a world has made, and the queue that tells the host of them.
#ifndef KARST_WORLD_EVENTS_H
#define KARST_WORLD_EVENTS_H

#include "karst/world.h"

typedef enum mesh_state {
    MESH_HELD,    // Made, and waiting for its turn.
    MESH_QUEUED,  // The host has yet to take it.
    MESH_SHOWN,   // The host has it, so its data is gone from here.
    MESH_REMOVED, // The host has yet to hear that it is gone.
} mesh_state;

// A mesh is its own event, first to show it and then to remove it, so removing never allocates.
typedef struct chunk_mesh {
    struct chunk_mesh *previous, *next;
    mesh_state state;
    karst_event event;
    void *data; // All that the event points to.
    uint32_t triangles;
} chunk_mesh;

typedef struct event_queue {
    const karst_allocator *allocator;
    chunk_mesh *first, *last;
    size_t count;
    void *polled_data; // The host may still be reading it.
    uint64_t meshes, triangles;
} event_queue;

// A held mesh with its own copy of what the event points to, or NULL. Safe on any thread.
chunk_mesh *karst_chunk_mesh_create(const karst_allocator *allocator, const karst_event *event);

// Queues a mesh if it is held. Accepts NULL.
void karst_events_publish(event_queue *events, chunk_mesh *mesh);

// Gives a mesh up. If the host has it, it is told; if not, it never hears of it. Accepts NULL.
void karst_events_withdraw(event_queue *events, chunk_mesh *mesh);

bool karst_events_poll(event_queue *events, karst_event *event);

// Call after every mesh is withdrawn.
void karst_events_finish(event_queue *events);

#endif
