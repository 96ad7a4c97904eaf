// The kinds of background work. A job holds its own references to all that it reads and makes, so
// it never touches the world's records, and those may be edited or unloaded while it runs.
#ifndef KARST_WORLD_JOB_H
#define KARST_WORLD_JOB_H

#include "world/events.h"
#include "world/surroundings.h"

#include <math.h>

typedef enum job_kind {
    JOB_BOUND,    // Asks the generator for a column's span.
    JOB_SKY,      // Loads a column from the top until it has the sky heights.
    JOB_GENERATE, // Loads one chunk.
    JOB_BUILD,    // Lights a chunk and meshes it.
    JOB_WAKE,     // Loads one chunk for an edit.
    JOB_PACK,     // Compresses an edited chunk.
    JOB_FAR,      // Meshes some chunks of one column at a coarse level, and their seams.
    JOB_SAVE,     // Writes chunks and blobs to a store.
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

// An edited chunk, as it was when a job started.
typedef struct chunk_source {
    karst_int3 chunk;
    voxels awake; // If these are unknown, `packed` is up to date.
    packed_layers packed;
    uint32_t layers;   // Bit i: layer i has been edited.
    karst_box touched; // Outside it, they are as the generator gives them.
    uint32_t version;
    // Each has a bit for each kind of record.
    uint32_t damage;          // What the job has found damaged in the store.
    uint32_t replaces_damage; // What a save is to replace that was.
    const char *damage_cause; // A buffer, if the store gave one.
} chunk_source;

// One mesh that a far job is to make: a chunk's own, or one of its seams.
typedef struct far_part {
    int32_t y, part;  // As in a karst_chunk_id.
    chunk_mesh *mesh; // NULL if it has no faces.
} far_part;

typedef struct job {
    list_node node;
    job_kind kind;
    karst_int3 chunk; // For a column, Y is unused.
    atomic_bool cancelled;

    // Only the world's thread uses these.
    uint32_t plan;   // The number of the plan that asked for it.
    uint32_t wanted; // Those of its products that the chunk still has a use for.
    bool in_batch;
    bool is_awaited;   // A pack, by the next write.
    karst_box shadows; // For a sky that replaces another: the edited cells that called for it.

    // What a build reads, and is to make.
    surroundings near; // Its free lamps are the job's own allocation.
    uint32_t products;
    bool has_light; // `light` is given, and is right.

    const karst_store *store; // Where a save writes.
    const char **blobs;       // The job's own allocation, of buffers.
    size_t blob_count;

    int32_t level;   // A far job's, in whose units `chunk` is.
    far_part *parts; // The job's own allocation, from the top down.
    size_t part_count;

    karst_span span; // Made by a bound; read, and narrowed, by a sky.
    karst_sky *sky;  // A buffer.
    // A sky keeps the topmost chunks with anything in them, which will be wanted next.
    voxels scanned[SKY_JOB_KEEPS];
    int32_t scanned_y[SKY_JOB_KEEPS];
    int32_t scanned_count;
    voxels generated;  // By a generate or a wake, or by a build given only the chunk's bits.
    chunk_mesh *mesh;  // NULL if a build finds no faces.
    karst_light light; // Its arrays are buffers.
    packed_layers packed;

    stage_seconds seconds;
    karst_result result;
    karst_error error;

    size_t source_count;
    chunk_source sources[]; // The edited ones among the chunks that it may load.
} job;

// What all of a world's jobs share, and none changes.
typedef struct job_context {
    const karst_world_desc *desc;
    heap *memory;
} job_context;

// One running job's working memory. Each part is made when it is first needed.
typedef struct job_scratch {
    list_node node;
    karst_lighter *lighter;
    karst_block_mesher *block_mesher;
    karst_smooth_mesher *smooth_mesher;
    struct far_scratch *far;
    struct digest_scratch *digest;
    uint8_t *originals; // For a packer.
    // These stand in for the arrays that a uniform layer and uniform light lack. A pack encodes
    // its differences into the first, and its record into the second.
    uint8_t *cells, *bytes;
} job_scratch;

static inline bool meshes_are_lit(const karst_world_desc *desc) {
    return desc->outputs & KARST_OUTPUT_PACKED || desc->triangle_shading & KARST_SHADE_LIGHT;
}

// A store may be opened again with detail levels.
static inline bool makes_digests(const karst_world_desc *desc) {
    return desc->store.read || (desc->outputs && isfinite(desc->detail_distance));
}

// With room for so many sources. NULL if memory runs out.
job *karst_job_create(heap *memory, job_kind kind, size_t sources);
karst_result karst_job_failure(const job *work, karst_error *error);
void karst_source_release(heap *memory, chunk_source *source);

// The workers' run_task, with a job_context.
void karst_job_run(void *context, list_node *task, list_node **scratch);

// Accepts NULL.
void karst_job_scratch_destroy(heap *memory, job_scratch *scratch);
// The same for all the scratch of workers that have stopped.
void karst_release_scratch(heap *memory, workers *pool);

// Releases what a job has made and the world has not taken, so that it can run again.
void karst_job_reset(heap *memory, event_queue *events, job *work);
void karst_job_destroy(heap *memory, event_queue *events, job *work);

// For the files that run jobs. The source is NULL for a chunk that is not edited.
chunk_source *karst_job_source(job *work, int32_t y);
karst_result karst_job_generate(const job_context *context, job *work, int32_t y, voxels *contents);
karst_result karst_job_bound(const job_context *context, job *work);
karst_result karst_job_sky(const job_context *context, job *work);
karst_result karst_job_build(const job_context *context, job *work, job_scratch *scratch);
karst_result karst_job_pack(const job_context *context, job *work, job_scratch *scratch);
karst_result karst_job_save(const job_context *context, job *work, job_scratch *scratch);
karst_result karst_job_far(const job_context *context, job *work, job_scratch *scratch);
void karst_far_scratch_destroy(heap *memory, struct far_scratch *scratch);
double karst_job_clock(void);

#endif
