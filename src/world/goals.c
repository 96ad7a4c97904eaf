#include "world/goals.h"

#include "base/memory.h"
#include "base/places.h"

// Ties go by place, so that the order does not depend on when goals were added.
static bool comes_first(const goal *a, const goal *b) {
    if (a->distance_squared != b->distance_squared) {
        return a->distance_squared < b->distance_squared;
    }
    if (a->stack == b->stack) {
        return a->y > b->y;
    }
    const karst_int3 p = a->stack->entry.place, q = b->stack->entry.place;
    const int by_square = compare_places(coarser(p, SQUARE_LEVEL), coarser(q, SQUARE_LEVEL));
    return (by_square ? by_square : compare_places(p, q)) < 0;
}

bool karst_goals_add(goal_queue *queue, const karst_allocator *allocator, goal added) {
    if (!MEMORY_RESERVE(allocator, queue->heap, queue->waiting + 1)) {
        return false;
    }
    size_t hole = queue->waiting++;
    for (; hole > 0 && comes_first(&added, &queue->heap[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        queue->heap[hole] = queue->heap[(hole - 1) / 2];
    }
    queue->heap[hole] = added;
    return true;
}

static goal take_nearest(goal_queue *queue) {
    goal *goals = queue->heap;
    const goal nearest = goals[0];
    const goal last = goals[--queue->waiting];
    size_t hole = 0;
    for (size_t child = 1; child < queue->waiting; hole = child, child = 2 * hole + 1) {
        child += child + 1 < queue->waiting && comes_first(&goals[child + 1], &goals[child]);
        if (!comes_first(&goals[child], &last)) {
            break;
        }
        goals[hole] = goals[child];
    }
    goals[hole] = last;
    return nearest;
}

void karst_goals_admit(goal_queue *queue, const goal *limit) {
    while (queue->waiting > 0 && goals_active(queue) < GOAL_WINDOW &&
           (!limit || comes_first(&queue->heap[0], limit))) {
        queue->window[queue->admitted++ % GOAL_WINDOW] = take_nearest(queue);
    }
}
