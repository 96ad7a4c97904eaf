#include "base/workers.h"

#include "base/coordinates.h"
#include "base/result.h"

enum { TASKS_PER_THREAD = 8 };

// Some systems' default is less than the generators take. Windows commits all of it at once.
#ifdef _WIN32
enum { STACK_BYTES = 2 << 20 };
#else
enum { STACK_BYTES = 8 << 20 };
#endif

// Called with the lock held, which it lets go of while the task runs.
static bool run_next(workers *pool) {
    list_node *task = node_queue_pop(&pool->queued);
    if (!task) {
        return false;
    }
    list_node *scratch = node_queue_pop(&pool->idle_scratch);
    pool->running++;
    pthread_mutex_unlock(&pool->lock);

    pool->run(pool->context, task, &scratch);

    pthread_mutex_lock(&pool->lock);
    pool->running--;
    if (scratch) {
        node_queue_push(&pool->idle_scratch, scratch);
    }
    node_queue_push(&pool->finished, task);
    pthread_cond_signal(&pool->task_finished);
    return true;
}

static void *work_until_stopped(void *argument) {
    workers *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (!run_next(pool)) {
            pthread_cond_wait(&pool->task_queued, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

// The host's tasks name no task of ours, so ours run in our order whatever the host's order is.
static void run_for_host(void *pool) {
    karst_workers_help(pool);
}

karst_result karst_workers_start(workers *pool, int32_t threads, const karst_task_system *host,
                                 run_task *run, void *context, karst_error *error) {
    *pool = (workers){.run = run, .context = context, .host = *host};
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->task_queued, NULL);
    pthread_cond_init(&pool->task_finished, NULL);
    if (host->submit) {
        return KARST_OK;
    }
    if (threads == KARST_THREADS_AUTO) {
        threads = clamp_i32(karst_processor_count() - 1, 1, KARST_THREAD_LIMIT);
    }
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (pool->thread_count < threads && !pthread_create(&pool->threads[pool->thread_count],
                                                           &attributes, work_until_stopped, pool)) {
        pool->thread_count++;
    }
    pthread_attr_destroy(&attributes);
    if (pool->thread_count < threads) {
        return FAIL(error, KARST_ERROR_SYSTEM, "cannot start worker thread %d of %d",
                    pool->thread_count + 1, threads);
    }
    return KARST_OK;
}

void karst_workers_stop(workers *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->finished = node_queue_joined(pool->finished, pool->queued);
    pool->queued = (node_queue){0};
    pool->stopping = true;
    pthread_cond_broadcast(&pool->task_queued);
    pthread_mutex_unlock(&pool->lock);

    for (int32_t i = 0; i < pool->thread_count; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    if (pool->host.drain) {
        pool->host.drain(pool->host.context);
    }
    pthread_cond_destroy(&pool->task_finished);
    pthread_cond_destroy(&pool->task_queued);
    pthread_mutex_destroy(&pool->lock);
}

void karst_workers_submit(workers *pool, node_queue tasks, task_order order) {
    const size_t count = tasks.count;
    if (count == 0) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->queued = order == TASKS_FIRST ? node_queue_joined(tasks, pool->queued)
                                        : node_queue_joined(pool->queued, tasks);
    pthread_mutex_unlock(&pool->lock);

    pthread_cond_broadcast(&pool->task_queued);
    for (size_t i = 0; pool->host.submit && i < count; i++) {
        pool->host.submit(pool->host.context, run_for_host, pool);
    }
}

node_queue karst_workers_take_finished(workers *pool) {
    pthread_mutex_lock(&pool->lock);
    const node_queue finished = pool->finished;
    pool->finished = (node_queue){0};
    pthread_mutex_unlock(&pool->lock);
    return finished;
}

size_t karst_workers_appetite(workers *pool) {
    pthread_mutex_lock(&pool->lock);
    const bool hungry = pool->queued.count <= TASKS_PER_THREAD / 2 * pool->running;
    const size_t appetite = hungry ? TASKS_PER_THREAD * (pool->running + 1) : 0;
    pthread_mutex_unlock(&pool->lock);
    return appetite;
}

bool karst_workers_help(workers *pool) {
    pthread_mutex_lock(&pool->lock);
    const bool helped = run_next(pool);
    pthread_mutex_unlock(&pool->lock);
    return helped;
}

void karst_workers_lend_a_hand(workers *pool) {
    pthread_mutex_lock(&pool->lock);
    const bool helped = run_next(pool);
    while (!helped && pool->running > 0 && pool->finished.count == 0) {
        pthread_cond_wait(&pool->task_finished, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}
