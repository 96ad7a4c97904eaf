// Starting the jobs that the nearest goals lack. A chunk's build needs the sky heights of 3 x 3
// columns, each of which needs its span, and then the bits of 3 x 3 x 3 chunks.
#include "base/coordinates.h"
#include "base/memory.h"
#include "base/result.h"
#include "world/world.h"

// A short queue keeps the workers on what is nearest now, not what was nearest when it formed.
enum { MOST_RUNNING = 2 * GOAL_WINDOW };

// The most chunks of ground samples that are being made or are waiting to be polled.
enum { SAMPLE_BACKLOG = 48 };

// The jobs of one update. The `need` functions return KARST_OK when the thing is there, and
// KARST_NOT_READY when it is not, having started its job if they could.
typedef struct batch {
    karst_world *world;
    node_queue jobs;
    size_t limit;
    karst_error *error;
} batch;

// NULL for those outside the map.
typedef struct column_square {
    column *at[3][3];
} column_square;

static bool is_full(const batch *started) {
    return started->jobs.count >= started->limit;
}

// Puts a new job in `*slot`, unless one is there or the batch is full. KARST_OK if it did.
static karst_result start(batch *started, job_kind kind, const column *stack, int32_t y,
                          job **slot) {
    if (*slot || is_full(started)) {
        return KARST_NOT_READY;
    }
    job *work = memory_allocate_zeroed(&started->world->memory.allocator, sizeof *work);
    if (!work) {
        return out_of_memory(started->error);
    }
    work->kind = kind;
    work->chunk = chunk_place(stack, y);
    work->plan = started->world->plan.number;
    work->span = stack->span;
    node_queue_push(&started->jobs, &work->node);
    *slot = work;
    return KARST_OK;
}

static karst_result need_span(batch *started, column *stack) {
    if (stack->has_span) {
        return KARST_OK;
    }
    TRY(start(started, JOB_BOUND, stack, 0, &stack->work));
    return KARST_NOT_READY;
}

static karst_result need_sky(batch *started, column *stack) {
    if (stack->sky) {
        return KARST_OK;
    }
    TRY(start(started, stack->has_span ? JOB_SKY : JOB_BOUND, stack, 0, &stack->work));
    return KARST_NOT_READY;
}

static karst_result need_bits(batch *started, column *stack, int32_t y) {
    if (!stack || karst_known_voxels(started->world, stack, y).detail != VOXELS_UNKNOWN) {
        return KARST_OK;
    }
    chunk_record *record = karst_chunk_obtain(&started->world->columns, stack, y);
    if (!record) {
        return out_of_memory(started->error);
    }
    TRY(start(started, JOB_GENERATE, stack, y, &record->work));
    return KARST_NOT_READY;
}

static karst_result need_skies(batch *started, const column *centre, column_square *square) {
    column_table *table = &started->world->columns;
    karst_result all = KARST_OK;
    *square = (column_square){0};
    for (int32_t i = 0; i < 9; i++) {
        const int32_t x = centre->x + i % 3 - 1;
        const int32_t z = centre->z + i / 3 - 1;
        if (!map_has_column(table, x, z)) {
            continue;
        }
        column *stack = square->at[i / 3][i % 3] = karst_column_obtain(table, x, z);
        const karst_result one = stack ? need_sky(started, stack) : out_of_memory(started->error);
        TRY(one);
        all = max_i32(all, one);
    }
    return all;
}

static karst_result need_neighbours(batch *started, const column_square *square, int32_t y) {
    karst_result all = KARST_OK;
    for (int32_t i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        const karst_result one = need_bits(started, square->at[i / 3 % 3][i % 3], y + i / 9 - 1);
        TRY(one);
        all = max_i32(all, one);
    }
    return all;
}

static void share_inputs(const karst_world *world, const column_square *square, job *build) {
    for (int32_t i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        const column *stack = square->at[i / 3 % 3][i % 3];
        if (!stack) {
            continue;
        }
        const voxels contents = karst_known_voxels(world, stack, build->chunk.y + i / 9 - 1);
        build->around[i] = karst_voxels_share(&contents);
        if (i < 9) {
            build->skies[i / 3][i % 3] = stack->sky;
            karst_buffer_retain(stack->sky);
        }
    }
}

// Starts whichever jobs come next on the way to a goal.
static karst_result pursue(batch *started, const goal *wanted, bool may_build) {
    karst_world *world = started->world;
    chunk_record *record = chunk_find(&world->columns, wanted->stack, wanted->y);
    const uint32_t lacking =
        karst_products_lacking(world, wanted->stack, wanted->y, wanted->products);
    if (!lacking || (record && record->work)) {
        return KARST_OK;
    }
    // The chunk itself comes before its neighbours, which are not needed if it turns out empty.
    column_square square;
    karst_result ready = need_skies(started, wanted->stack, &square);
    ready = ready == KARST_OK ? need_bits(started, wanted->stack, wanted->y) : ready;
    ready = ready == KARST_OK ? need_neighbours(started, &square, wanted->y) : ready;
    if (ready != KARST_OK || !may_build) {
        return ready;
    }
    record = karst_chunk_obtain(&world->columns, wanted->stack, wanted->y);
    if (!record) {
        return out_of_memory(started->error);
    }
    ready = start(started, JOB_BUILD, wanted->stack, wanted->y, &record->work);
    if (ready == KARST_OK) {
        record->work->products = lacking;
        share_inputs(world, &square, record->work);
    }
    return ready;
}

static karst_result fill_batch(batch *started) {
    const karst_world *world = started->world;
    const plan *present = &world->plan;
    const bool bulky =
        has_ground(&world->desc) && world->desc.outputs & KARST_OUTPUT_GROUND_SAMPLES;
    for (size_t i = 0; i < goals_active(&present->chunks) && !is_full(started); i++) {
        const bool may_build = !bulky || world->events.count + i < SAMPLE_BACKLOG;
        TRY(pursue(started, goal_active(&present->chunks, i), may_build));
    }
    for (size_t i = 0; i < goals_active(&present->columns) && !is_full(started); i++) {
        TRY(need_span(started, goal_active(&present->columns, i)->stack));
    }
    return KARST_OK;
}

karst_result karst_start_jobs(karst_world *world, size_t most, karst_error *error) {
    const int32_t room =
        min_i32(world->desc.jobs_per_frame, MOST_RUNNING - (int32_t)world->jobs_running);
    batch started = {
        .world = world, .limit = (size_t)room < most ? (size_t)room : most, .error = error};

    const karst_result result = fill_batch(&started);
    world->jobs_running += started.jobs.count;
    world->jobs_started += started.jobs.count;
    karst_workers_submit(&world->pool, started.jobs);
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
        karst_events_publish(&world->events, record ? record->mesh : NULL);
        karst_cache_release_around(world, front->stack);
    }
    // A column whose span is unknown may yet turn out to hold a nearer chunk.
    karst_goals_admit(chunks, goal_nearest(&world->plan.columns));
    return KARST_OK;
}
