// The host's task system.
#ifndef KARST_BASE_TASKS_H
#define KARST_BASE_TASKS_H

#include "base/result.h"
#include "karst/tasks.h"

static inline karst_result check_tasks(const karst_task_system *tasks, karst_error *error) {
    REQUIRE(!tasks->submit == !tasks->drain, error, "a task system needs both submit and drain");
    return KARST_OK;
}

#endif
