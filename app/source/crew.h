// The task system that loads a file, before there is a world and its workers.
#ifndef APP_SOURCE_CREW_H
#define APP_SOURCE_CREW_H

#include "karst/tasks.h"
#include "options.h"

#include <pthread.h>

typedef struct crew_member {
    pthread_t thread;
    void (*run)(void *argument);
    void *argument;
} crew_member;

typedef struct crew {
    crew_member members[KARST_THREAD_LIMIT];
    int busy, size;
} crew;

// With the caller, it has as many threads as --threads. They last only as long as their tasks.
karst_task_system crew_tasks(crew *team, const options *opts);

#endif
