// Work that is put off until some thread first needs it. Unlike pthread_once, it takes a context.
#ifndef KARST_BASE_ONCE_H
#define KARST_BASE_ONCE_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct once {
    pthread_mutex_t lock;
    atomic_bool is_done;
} once;

static inline void once_start(once *work) {
    pthread_mutex_init(&work->lock, NULL);
    atomic_init(&work->is_done, false);
}

static inline void once_finish(once *work) {
    pthread_mutex_destroy(&work->lock);
}

// Returns when `run` has run, in this call or in another.
static inline void once_run(once *work, void (*run)(void *context), void *context) {
    if (work->is_done) {
        return;
    }
    pthread_mutex_lock(&work->lock);
    if (!work->is_done) {
        run(context);
        work->is_done = true;
    }
    pthread_mutex_unlock(&work->lock);
}

#endif
