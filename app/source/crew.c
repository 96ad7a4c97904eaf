#include "source/crew.h"

#include "geometry.h"

static void *work(void *argument) {
    const crew_member *member = argument;
    member->run(member->argument);
    return NULL;
}

static void submit(void *context, void (*run)(void *argument), void *argument) {
    crew *team = context;
    crew_member *member = &team->members[team->busy];
    *member = (crew_member){.run = run, .argument = argument};
    if (team->busy < team->size && pthread_create(&member->thread, NULL, work, member) == 0) {
        team->busy++;
    } else {
        run(argument);
    }
}

static void drain(void *context) {
    crew *team = context;
    while (team->busy > 0) {
        pthread_join(team->members[--team->busy].thread, NULL);
    }
}

karst_task_system crew_tasks(crew *team, const options *opts) {
    const double threads = option_number(opts, OPTION_THREADS, karst_processor_count());
    team->busy = 0;
    team->size = MIN((int)threads, KARST_THREAD_LIMIT) - 1;
    return (karst_task_system){submit, drain, team};
}
