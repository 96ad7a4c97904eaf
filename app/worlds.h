// How the commands set a world up, and what --stats says of it.
#ifndef APP_WORLDS_H
#define APP_WORLDS_H

#include "progress.h"
#include "source/source.h"

typedef enum world_use {
    WORLD_FOR_BATCH,  // The calling thread waits, and so is one of --threads.
    WORLD_FOR_FRAMES, // The calling thread draws, and --threads work beside it.
} world_use;

// Everything but the two distances and the outputs. Fails if the source has no voxels.
karst_result world_describe(const options *opts, const source *terrain, world_use use,
                            karst_world_desc *desc, karst_error *error);

// For a batch, whose meshes must be final: shortens the detail distance to what --memory-budget
// affords around `viewer`, by loading that view once and keeping none of it.
karst_result world_fit_budget(const options *opts, karst_world_desc *desc, karst_vec3 viewer,
                              progress *line, karst_error *error);

// Fails if a loaded world has no mesh. `verb` says what was to be done with it.
karst_result world_check_surface(const options *opts, const karst_world *world, const char *verb,
                                 karst_error *error);

// What the world cannot count itself.
typedef struct world_tally {
    double waited; // The caller's time in making meshes and waiting for them.
    uint64_t gpu_triangles;
    bool on_gpu;
} world_tally;

// Prints the figures if --stats asks.
karst_result world_report(const options *opts, const karst_world *world, world_use use,
                          const world_tally *tally, karst_error *error);

#endif
