// A task system that gives every task a thread.
#ifndef IO_SUPPORT_TASKS_H
#define IO_SUPPORT_TASKS_H

#include "karst/tasks.h"

#include <pthread.h>

typedef struct thread_per_task {
    struct threaded_task {
        pthread_t thread;
        void (*run)(void *argument);
        void *argument;
    } tasks[16];
    size_t running, submitted;
} thread_per_task;

// `system` starts as zeros.
karst_task_system threaded_tasks(thread_per_task *system);

#endif
