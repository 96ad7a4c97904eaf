// The four kinds of background work. A job holds its own references to all that it reads and makes,
// so it never touches the world's records, and those may be unloaded while it runs.
#ifndef KARST_WORLD_JOB_H
#define KARST_WORLD_JOB_H

#include "base/coordinates.h"
#include "world/events.h"
#include "world/voxels.h"

typedef enum job_kind {
    JOB_BOUND,    // Asks the generator for a column's span.
    JOB_SKY,      // Generates a column from the top until it has the sky heights.
    JOB_GENERATE, // Generates one chunk.
    JOB_BUILD,    // Lights a chunk and meshes it.
} job_kind;

// What can be wanted of a chunk.
enum {
    PRODUCT_MESH = 1 << 0,
    PRODUCT_QUERIES = 1 << 1, // Its blocks and light, kept.
};

enum { SKY_JOB_KEEPS = 8 };

typedef struct stage_seconds {
    double generate, light, mesh;
} stage_seconds;

typedef struct job {
    list_node node;
    job_kind kind;
    karst_int3 chunk; // For a column, Y is unused.
    uint32_t plan;    // The number of the plan that asked for it.
    atomic_bool cancelled;

    // What a build reads, and is to make.
    voxels around[KARST_NEIGHBOURHOOD];
    const karst_sky *skies[3][3];
    uint32_t products;

    karst_span span; // Made by a bound; read, and narrowed, by a sky.
    karst_sky *sky;  // A buffer.
    // A sky keeps the topmost chunks with anything in them, which will be wanted next.
    voxels scanned[SKY_JOB_KEEPS];
    int32_t scanned_y[SKY_JOB_KEEPS];
    int32_t scanned_count;
    voxels generated;  // By a generate, or by a build that was given only the chunk's bits.
    chunk_mesh *mesh;  // NULL if a build finds no faces.
    karst_light light; // Its array is a buffer.

    stage_seconds seconds;
    karst_result result;
    karst_error error;
} job;

// What all of a world's jobs share, and none changes.
typedef struct job_context {
    const karst_world_desc *desc;
    heap *memory;
} job_context;

// One running job's working memory.
typedef struct job_scratch {
    list_node node;
    karst_lighter *lighter;
    karst_block_mesher *block_mesher;
    karst_smooth_mesher *smooth_mesher;
    karst_block *uniform_blocks; // Stands in for the array that a uniform chunk lacks.
} job_scratch;

// The workers' run_task, with a job_context.
void karst_job_run(void *context, list_node *task, list_node **scratch);

void karst_job_scratch_destroy(heap *memory, job_scratch *scratch);

// Releases whatever the world has not taken from the job.
void karst_job_destroy(heap *memory, event_queue *events, job *work);

// Light's heights count from the map's lowest chunk, so that they stay within the coordinate limit
// even in the chunk under it that closes ground off.
static inline int32_t light_height(const karst_world_desc *desc, int32_t chunk_y) {
    return (chunk_y - chunk_of(desc->map.min.y)) * KARST_CHUNK_SIZE;
}

// For the files that run jobs.
karst_result karst_job_generate(const job_context *context, job *work, int32_t y, voxels *contents);
karst_result karst_job_bound(const job_context *context, job *work);
karst_result karst_job_sky(const job_context *context, job *work);
karst_result karst_job_build(const job_context *context, job *work, job_scratch *scratch);
double karst_job_clock(void);

#endif
