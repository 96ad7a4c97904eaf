// The meshes that a world has made, and the queues that tell the host of them.
#ifndef KARST_WORLD_EVENTS_H
#define KARST_WORLD_EVENTS_H

#include "karst/world.h"

typedef struct notice {
    struct notice *previous, *next;
    struct notice_queue *queue; // NULL unless it is waiting to be polled.
    struct chunk_mesh *mesh;
    bool batch_continues;
} notice;

typedef struct notice_queue {
    notice *first, *last;
    uint64_t added, taken;
} notice_queue;

// A mesh carries its own notices, so that showing and removing it never allocate.
typedef struct chunk_mesh {
    notice showing, removal;
    bool is_published; // The host has it, or will.
    bool is_given_up;  // It lasts only until its notices are polled.
    karst_event event;
    void *data; // All that the event points to, until it is polled.
    uint32_t triangles;
    size_t bytes; // Of `data`.
} chunk_mesh;

typedef struct event_queue {
    const karst_allocator *allocator;
    notice_queue batches;  // Polled first, and never thinned out, so each batch stays whole.
    notice_queue streamed; // Meshes of chunks that have none yet.
    void *polled_data;     // The host may still be reading it.
    size_t recent_bytes;   // About those of the largest mesh that was polled lately.
    uint64_t meshes, triangles;
    uint64_t level_meshes[KARST_LEVEL_LIMIT + 1];
    uint64_t host_bytes; // An estimate, of the meshes that it has polled and still has.
} event_queue;

// chunk_mesh.c
// An unpublished mesh with its own copy of what the event points to, or NULL. Safe on any thread.
chunk_mesh *karst_chunk_mesh_create(const karst_allocator *allocator, const karst_event *event);

// events.c
// Queues a mesh on its own, unless it is published already. Accepts NULL.
void karst_events_publish(event_queue *events, chunk_mesh *mesh);

// Gives up a chunk's old mesh and publishes its new one, as part of a batch. Either may be NULL.
void karst_events_swap(event_queue *events, chunk_mesh *old, chunk_mesh *fresh);
void karst_events_end_batch(event_queue *events);

// Gives a mesh up on its own. If the host has it, it is told. Accepts NULL.
void karst_events_withdraw(event_queue *events, chunk_mesh *mesh);

bool karst_events_poll(event_queue *events, karst_event *event);
uint32_t karst_events_peek_removals(const event_queue *events, karst_chunk_id *chunks,
                                    uint32_t capacity);

// Call after every mesh is given up.
void karst_events_finish(event_queue *events);

static inline size_t events_waiting(const event_queue *events) {
    return (size_t)(events->batches.added - events->batches.taken + events->streamed.added -
                    events->streamed.taken);
}

#endif
