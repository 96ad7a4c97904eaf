// A host's task system that runs its tasks only when told, last first.
#ifndef WORLD_TASKS_H
#define WORLD_TASKS_H

#include "support/test.h"

typedef struct task_stack {
    struct {
        void (*run)(void *argument);
        void *argument;
    } tasks[4096];
    size_t count;
} task_stack;

void submit_task(void *stack, void (*run)(void *argument), void *argument);
void run_tasks(task_stack *stack, size_t most);
void drain_tasks(void *stack);

// In place of submit_task, for a system that is never behind.
void run_at_once(void *context, void (*run)(void *argument), void *argument);

#endif
