// Starting the jobs that the nearest goals lack, and moving on past those that are met.
#include "base/result.h"
#include "world/launch.h"

// A short queue keeps the workers on what is nearest now, not what was nearest when it formed.
enum { MOST_RUNNING = 2 * GOAL_WINDOW };

// The most chunks of ground samples that are being made or are waiting to be polled.
enum { SAMPLE_BACKLOG = 48 };

static karst_result pursue_goals(launch *started, size_t most) {
    const karst_world *world = started->world;
    const plan *present = &world->plan;
    const bool bulky = gives_samples(&world->desc) && !world->levels.are_on;
    for (size_t i = 0; i < goals_active(&present->chunks) && i < most && !launch_is_full(started);
         i++) {
        const bool may_build = !bulky || events_waiting(&world->events) + i < SAMPLE_BACKLOG;
        const goal *wanted = goal_active(&present->chunks, i);
        TRY(karst_pursue_chunk(started, wanted->stack, wanted->y, wanted->products, may_build));
    }
    for (size_t i = 0; i < goals_active(&present->columns) && !launch_is_full(started); i++) {
        TRY(karst_need_span(started, goal_active(&present->columns, i)->stack));
    }
    return KARST_OK;
}

karst_result karst_start_jobs(karst_world *world, job_quota most, karst_error *error) {
    const size_t room = (size_t)clamp_i32(MOST_RUNNING - (int32_t)world->jobs_running, 0,
                                          world->desc.jobs_per_frame);
    launch started = {.world = world, .limit = room < most.jobs ? room : most.jobs, .error = error};
    karst_result result = pursue_goals(&started, most.goals);
    result = result < 0 ? result : karst_pursue_nodes(&started);
    karst_launch_submit(&started, TASKS_LAST);
    return result;
}

static karst_result retire_columns(karst_world *world, karst_error *error) {
    goal_queue *columns = &world->plan.columns;
    for (; goals_active(columns) && goal_active(columns, 0)->stack->has_span; columns->retired++) {
        TRY(karst_plan_chunks(world, goal_active(columns, 0)->stack, error));
    }
    karst_goals_admit(columns, NULL);
    return KARST_OK;
}

karst_result karst_retire_goals(karst_world *world, karst_error *error) {
    TRY(retire_columns(world, error));
    goal_queue *chunks = &world->plan.chunks;
    for (; goals_active(chunks); chunks->retired++) {
        const goal *front = goal_active(chunks, 0);
        if (karst_products_lacking(world, front->stack, front->y, front->products)) {
            break;
        }
        const chunk_record *record = chunk_find(&world->columns, front->stack, front->y);
        stream_mesh(world, record ? record->mesh : NULL);
        karst_cache_release_around(world, front->stack);
    }
    // A column whose span is unknown may yet turn out to hold a nearer chunk.
    karst_goals_admit(chunks, goal_nearest(&world->plan.columns));
    return KARST_OK;
}
