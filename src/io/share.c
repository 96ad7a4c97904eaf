#include "io/share.h"

#include <stdatomic.h>

enum { MOST_HELPERS = 7 }; // With more, loading would only wait for memory.

typedef struct shared_work {
    shared_step *step;
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_bool has_failed;
    karst_error failure; // Written by whoever sets has_failed.
} shared_work;

static void take_steps(void *argument) {
    shared_work *work = argument;
    for (size_t index; !work->has_failed && (index = work->next++) < work->count;) {
        karst_error error;
        if (work->step(work->context, index, &error) < 0 &&
            !atomic_exchange(&work->has_failed, true)) {
            work->failure = error;
        }
    }
}

karst_result karst_share_steps(const karst_task_system *tasks, size_t count, shared_step *step,
                               void *context, karst_error *error) {
    shared_work work = {.step = step, .context = context, .count = count};
    size_t helpers = 0;
    for (; tasks->submit && helpers + 1 < count && helpers < MOST_HELPERS; helpers++) {
        tasks->submit(tasks->context, take_steps, &work);
    }
    take_steps(&work);
    if (helpers > 0) {
        tasks->drain(tasks->context);
    }
    if (work.has_failed && error) {
        *error = work.failure;
    }
    return work.failure.code;
}
