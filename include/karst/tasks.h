// Where background work runs.
#ifndef KARST_TASKS_H
#define KARST_TASKS_H

#include "karst/base.h"

enum {
    KARST_THREAD_LIMIT = 256,
    KARST_THREADS_AUTO = -1, ///< One fewer than karst_processor_count, and at least one.
};

/// How many processors this process may run on, which is at least 1. Safe on any thread.
KARST_API int32_t karst_processor_count(void);

/// The host's task system, in place of Karst's own threads.
typedef struct karst_task_system {
    /// Has `run(argument)` called once, on any thread, now or later.
    void (*submit)(void *context, void (*run)(void *argument), void *argument);
    /// Returns when every submitted task has finished. Called when a world is destroyed, and by a
    /// loader that has submitted some, so do not load from within a task.
    void (*drain)(void *context);
    void *context;
} karst_task_system;

#endif
