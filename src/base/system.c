// Neither count is part of POSIX.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#endif
#define _DARWIN_C_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "karst/tasks.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

int32_t karst_processor_count(void) {
#ifdef _WIN32
    return pthread_num_processors_np();
#else
#ifdef __linux__
    cpu_set_t allowed; // In a container, often far fewer than the machine has.
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (int32_t)online : 1;
#endif
}
