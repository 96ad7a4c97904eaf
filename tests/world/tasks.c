#include "world/tasks.h"

void submit_task(void *stack, void (*run)(void *argument), void *argument) {
    task_stack *own = stack;
    assert_true(own->count < COUNT_OF(own->tasks));
    own->tasks[own->count].run = run;
    own->tasks[own->count++].argument = argument;
}

void run_tasks(task_stack *stack, size_t most) {
    for (; stack->count > 0 && most > 0; most--) {
        stack->count--;
        stack->tasks[stack->count].run(stack->tasks[stack->count].argument);
    }
}

void drain_tasks(void *stack) {
    run_tasks(stack, SIZE_MAX);
}

void run_at_once(void *context, void (*run)(void *argument), void *argument) {
    (void)context;
    run(argument);
}
