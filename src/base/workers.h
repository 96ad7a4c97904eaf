// Runs tasks in the order given: on its own threads, on the host's, or on whoever helps.
#ifndef KARST_BASE_WORKERS_H
#define KARST_BASE_WORKERS_H

#include "karst/tasks.h"

#include <pthread.h>

// The first member of anything that the workers keep in a list.
typedef struct list_node {
    struct list_node *next;
} list_node;

typedef struct node_queue {
    list_node *first, *last;
    size_t count;
} node_queue;

static inline void node_queue_push(node_queue *queue, list_node *node) {
    node->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = node;
    queue->last = node;
    queue->count++;
}

// `earlier` is ignored if the queue is empty.
static inline void node_queue_insert(node_queue *queue, list_node *earlier, list_node *node) {
    if (!queue->first || earlier == queue->last) {
        node_queue_push(queue, node);
        return;
    }
    node->next = earlier->next;
    earlier->next = node;
    queue->count++;
}

static inline node_queue node_queue_joined(node_queue front, node_queue back) {
    if (!front.first || !back.first) {
        return front.first ? front : back;
    }
    front.last->next = back.first;
    return (node_queue){front.first, back.last, front.count + back.count};
}

// NULL if the queue is empty.
static inline list_node *node_queue_pop(node_queue *queue) {
    list_node *node = queue->first;
    if (node) {
        queue->first = node->next;
        queue->count--;
    }
    return node;
}

// Runs one task. `*scratch` is what an earlier call left there, or NULL, and no other running task
// has it: so there is only as much scratch as tasks have ever run at once, on whatever threads.
typedef void run_task(void *context, list_node *task, list_node **scratch);

typedef struct workers {
    run_task *run;
    void *context;
    karst_task_system host;
    pthread_t threads[KARST_THREAD_LIMIT];
    int32_t thread_count;

    pthread_mutex_t lock; // Guards all that follows.
    pthread_cond_t task_queued, task_finished;
    node_queue queued, finished, idle_scratch;
    size_t running;
    bool stopping;
} workers;

// With a host's task system, `threads` is ignored. Stop the workers even if this fails.
karst_result karst_workers_start(workers *pool, int32_t threads, const karst_task_system *host,
                                 run_task *run, void *context, karst_error *error);

// Waits for the tasks that are running, and ends the threads. `finished`, which then has those that
// never ran too, and `idle_scratch` are left to the caller.
void karst_workers_stop(workers *pool);

// Where new tasks go among those that are waiting.
typedef enum task_order { TASKS_LAST, TASKS_FIRST } task_order;

void karst_workers_submit(workers *pool, node_queue tasks, task_order order);
node_queue karst_workers_take_finished(workers *pool);

// How many tasks to submit so that no thread soon stands idle; 0 while enough are queued.
size_t karst_workers_appetite(workers *pool);

// Runs one queued task on this thread, if there is one.
bool karst_workers_help(workers *pool);

// The same or, with none queued, sleeps until a finished task can be taken, unless none is running.
void karst_workers_lend_a_hand(workers *pool);

static inline bool workers_have_threads(const workers *pool) {
    return pool->thread_count > 0 || pool->host.submit;
}

#endif
