// Queues of things to load. A goal waits in a heap, nearest first, and then moves through a window
// where its jobs run. It leaves the window only from the front, so goals finish in a fixed order
// however their jobs race.
#ifndef KARST_WORLD_GOALS_H
#define KARST_WORLD_GOALS_H

#include "world/columns.h"

enum { GOAL_WINDOW = 128 };

// Building a chunk generates its neighbours, which must then be kept until their turn or generated
// again. Going by distance alone, a whole ring of them waits, and far rings outgrow any cache. So
// past a distance goals go by squares of columns, each in rows.
enum { NEAREST_FIRST_DISTANCE = 512, SQUARE_LEVEL = 3 };

typedef struct goal {
    double distance_squared; // Its own, or its square's.
    column *stack;
    int32_t y;         // For a chunk.
    uint32_t products; // Wanted of a chunk.
} goal;

typedef struct goal_queue {
    goal *heap;
    size_t waiting;
    goal window[GOAL_WINDOW];
    size_t admitted, retired; // Since it was last cleared.
} goal_queue;

bool karst_goals_add(goal_queue *queue, const karst_allocator *allocator, goal added);

// Fills the window with the nearest waiting goals that come before `limit`, if given.
void karst_goals_admit(goal_queue *queue, const goal *limit);

static inline void goals_clear(goal_queue *queue) {
    queue->waiting = queue->admitted = queue->retired = 0;
}

static inline size_t goals_active(const goal_queue *queue) {
    return queue->admitted - queue->retired;
}

static inline size_t goals_left(const goal_queue *queue) {
    return queue->waiting + goals_active(queue);
}

// Counts from the front of the window.
static inline const goal *goal_active(const goal_queue *queue, size_t index) {
    return &queue->window[(queue->retired + index) % GOAL_WINDOW];
}

// The nearest goal not yet retired, or NULL.
static inline const goal *goal_nearest(const goal_queue *queue) {
    return goals_active(queue) ? goal_active(queue, 0) : queue->waiting ? queue->heap : NULL;
}

#endif
