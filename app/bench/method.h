// What is timed, and what it is timed on. Karst's rows and their rivals share these types.
#ifndef BENCH_METHOD_H
#define BENCH_METHOD_H

#include "arena.h"
#include "karst/noise.h"
#include "karst/smooth_mesh.h"
#include "karst/vulkan/device.h"
#include "karst/world.h"

enum {
    BENCH_CHUNK_LIMIT = 48,     // Chunks in one input.
    BENCH_GRID_LIMIT = 1 << 21, // Samples in one grid of noise.
};

// A chunk as a world would hand it to the kernels: with its true neighbours, skies and light.
typedef struct bench_chunk {
    karst_block_input mesh;
    karst_light_input sun;
} bench_chunk;

enum {
    BENCH_EDIT_WIDTH = 256,
    BENCH_EDIT_HEIGHT = 128,
    BENCH_EDIT_PLACES = 128,
    BENCH_TORCH = 64, // A solid block. No other glows.
    BENCH_TORCH_GLOW = KARST_GLOW(14, 11, 7),
};

typedef struct bench_edit {
    karst_int3 voxel;
    karst_block block;
} bench_edit;

// A map whose lowest corner is the origin, and edits that in the end leave it as it was.
typedef struct bench_edits {
    karst_block blocks[BENCH_EDIT_HEIGHT][BENCH_EDIT_WIDTH][BENCH_EDIT_WIDTH];
    bench_edit list[2 * BENCH_EDIT_PLACES];
} bench_edits;

// The chunks of a world that `save.*` rows edit.
typedef struct bench_save {
    karst_box chunks;
    bool rewrites; // Each gets other terrain altogether, and not just a small ball.
} bench_save;

typedef struct bench_input {
    const char *name;
    size_t count; // Of chunks or of grids.
    union {
        const bench_chunk *chunks;         // For rows that take chunks of blocks.
        const karst_ground_input *grounds; // For `mesh.smooth.*` rows.
        const bench_edits *edits;          // For `edit.*` rows on blocks.
    };
    karst_world_desc world; // Where those came from, or what `world.*` rows load.
    union {
        const karst_region *grids; // For `noise.*` and `generate.*` rows. Their step is 1.
        karst_device *device;      // For rows that run on one.
    };
    karst_noise noise;
    bench_save save;
} bench_input;

static inline uint64_t bench_volume(karst_int3 size) {
    return (uint64_t)size.x * (uint64_t)size.y * (uint64_t)size.z;
}

typedef struct bench_trial bench_trial;

// One way of doing a row's work.
typedef struct bench_method {
    const char *unit;  // What `produced` counts.
    size_t state_size; // Of the trial's `state`, which starts zeroed.
    // Untimed, and may be NULL: allocates buffers and converts the input.
    karst_result (*prepare)(bench_trial *trial, karst_error *error);
    // Timed: one pass over the whole input.
    karst_result (*run)(bench_trial *trial, karst_error *error);
    // May be NULL. Also called after `prepare` has failed.
    void (*release)(bench_trial *trial);
} bench_method;

// A method at work on an input.
struct bench_trial {
    const bench_method *method;
    const bench_input *input;
    karst_simd simd; // Never KARST_SIMD_BEST.
    void *state;
    bench_arena arena; // Released with the trial.

    uint64_t produced; // Zero before each pass, which adds to it.
    // Zero before each pass too. A pass that sets it is timed by that, in place of the clock.
    double own_nanoseconds;
    // Set for the first pass, which is untimed. That pass may add to `check` a figure that shows
    // whether methods agree: the faces that a mesh covers, its vertices, or the sum of light.
    bool checking;
    bool is_on_device; // It is timed by the wall clock, not by the thread's.
    uint64_t check;

    double nanoseconds; // The median pass.
};

#endif
