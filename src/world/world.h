// A world's state, shared by the files that stream it. Each update runs them in this order:
//
//     plan.c      when viewers have moved: decides what is wanted, and has unload.c drop the rest
//     collect.c   takes the results of finished jobs into the records
//     levels/     where the view reaches past full detail: decides which meshes are shown
//     edits/      catches up with edits, ahead of all streaming
//     saving/     writes them to the store
//     schedule.c  walks the nearest goals, starting the jobs for whatever they lack
//
// Jobs pull in what they depend on, so anything that cache.c throws away simply comes back.
#ifndef KARST_WORLD_WORLD_H
#define KARST_WORLD_WORLD_H

#include "world/edits/edits.h"
#include "world/goals.h"
#include "world/levels/levels.h"
#include "world/saving/saving.h"

// Distances from viewers, squared. Negative where nothing is wanted.
typedef struct reach {
    double load; // Chunks this near are wanted,
    double keep; // and are let go only beyond this, so that a wavering viewer reloads nothing.
    double near; // Their neighbours lie within this.
} reach;

typedef struct plan {
    bool outdated;
    bool has_leftovers; // Detail levels have let go of columns since it was made.
    uint32_t number;
    reach view, queries;
    goal_queue columns; // Each needs its span, and then gives goals for its chunks.
    goal_queue chunks;
} plan;

enum { ARRAYS_CACHED = 160 };

// The chunks that hold their arrays for a build that has yet to start, oldest first.
typedef struct array_cache {
    karst_int3 chunks[ARRAYS_CACHED];
    size_t count, capacity;
} array_cache;

typedef struct job_quota {
    size_t jobs;
    size_t goals; // How many of the nearest chunks they may be for.
} job_quota;

struct karst_world {
    karst_world_desc desc;
    karst_world_desc job_desc; // As at creation, but its generator may have been lent `memo`.
    void *memo;
    karst_block_table blocks;
    heap memory;
    workers pool;
    job_context jobs;
    viewer_list viewers;
    column_table columns;
    plan plan;
    array_cache arrays;
    event_queue events;
    edits edits;
    level_tree levels;
    saving saving;
    uint64_t jobs_running, jobs_started, jobs_cancelled;
    stage_seconds seconds;
    _Alignas(64) char generator_context[];
};

// For when the viewers, or what they see, have changed.
static inline void replan(karst_world *world) {
    world->plan.outdated = world->levels.outdated = world->levels.may_regain_detail = true;
}

// With detail levels, rounds publish the meshes instead.
static inline void stream_mesh(karst_world *world, chunk_mesh *mesh) {
    karst_events_publish(&world->events, world->levels.are_on ? NULL : mesh);
}

// plan.c
karst_result karst_plan_renew(karst_world *world, karst_error *error);
// Adds a goal for each chunk of a column with a span that lacks something wanted of it.
karst_result karst_plan_chunks(karst_world *world, column *stack, karst_error *error);
// What its record, its edits or else its column's span say of a chunk. The references are only
// borrowed.
voxels karst_known_voxels(const karst_world *world, const column *stack, int32_t y);
// Whether the present plan would ask for a chunk's mesh, if it had faces.
bool karst_wants_mesh(const karst_world *world, const column *stack, int32_t y);
// False if its column's span and edits rule them out.
bool karst_may_have_faces(const karst_world *world, const column *stack, int32_t y);
// The chunks of the map that may lie within `radius` of a point.
karst_box karst_chunks_around(const karst_world *world, karst_vec3 centre, double radius);
// Which of `products` a chunk has yet to get.
uint32_t karst_products_lacking(const karst_world *world, const column *stack, int32_t y,
                                uint32_t products);
// Whether a column has the mesh of every chunk that it is likely ever to be asked for.
bool karst_column_is_meshed(const karst_world *world, const column *stack);
double karst_chunk_distance_squared(const karst_world *world, const column *stack, int32_t y);
double karst_column_distance_squared(const karst_world *world, const column *stack);

// unload.c
// Drops, and cancels the jobs of, all that the present plan has no use for.
void karst_unload_unwanted(karst_world *world);
// Takes from a chunk all but `kept`.
void karst_drop_products(karst_world *world, chunk_record *record, uint32_t kept);
// Empties a slot. Its job still comes back from the workers, and is then thrown away.
void karst_cancel_job(karst_world *world, job **work);

// collect.c
// Returns the first failure among the jobs, having taken them all in.
karst_result karst_collect_jobs(karst_world *world, karst_error *error);
void karst_adopt_build(karst_world *world, chunk_record *record, job *work);

// schedule.c
// Moves on past the goals that are met, and publishes their meshes.
karst_result karst_retire_goals(karst_world *world, karst_error *error);
// Starts no more than `most`, nor than the settings allow.
karst_result karst_start_jobs(karst_world *world, job_quota most, karst_error *error);

// cache.c
void karst_cache_arrays(karst_world *world, karst_int3 place);
void karst_uncache_arrays(karst_world *world, karst_int3 place);
// Frees what only the builds around a column needed, if they are all done.
void karst_cache_release_around(karst_world *world, const column *stack);

#endif
