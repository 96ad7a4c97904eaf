#include "io/support/tasks.h"

#include "support/test.h"

static void *run_task(void *argument) {
    const struct threaded_task *task = argument;
    task->run(task->argument);
    return NULL;
}

static void submit(void *context, void (*run)(void *argument), void *argument) {
    thread_per_task *system = context;
    assert_true(system->running < COUNT_OF(system->tasks));
    struct threaded_task *task = &system->tasks[system->running++];
    *task = (struct threaded_task){.run = run, .argument = argument};
    assert_int_equal(pthread_create(&task->thread, NULL, run_task, task), 0);
    system->submitted++;
}

static void drain(void *context) {
    for (thread_per_task *system = context; system->running > 0;) {
        assert_int_equal(pthread_join(system->tasks[--system->running].thread, NULL), 0);
    }
}

karst_task_system threaded_tasks(thread_per_task *system) {
    return (karst_task_system){submit, drain, system};
}
