// Sharing a loader's work between the caller and the host's tasks.
#ifndef KARST_IO_SHARE_H
#define KARST_IO_SHARE_H

#include "base/tasks.h"

typedef karst_result shared_step(void *context, size_t index, karst_error *error);

// Runs `step` for each index below `count`, and gives the first failure, after which no more start.
// With no task system they run in order.
karst_result karst_share_steps(const karst_task_system *tasks, size_t count, shared_step *step,
                               void *context, karst_error *error);

#endif
