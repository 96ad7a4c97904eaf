// The cells over one footprint at one level, edits included. A window moves down through them, and
// the sky heights follow it.
#ifndef KARST_WORLD_FAR_STACK_H
#define KARST_WORLD_FAR_STACK_H

#include "karst/seam.h"
#include "world/far/sampling.h"
#include "world/job.h"

typedef struct far_stack {
    far_window window;
    karst_span spans[LAYERS];
    karst_box varied; // The slices outside which no column changes, except at the map's floor.
    int32_t room;     // The most slices that the window holds.
    int32_t lowest;   // No lower slice will be asked for.
    int32_t scanned;  // The sky knows all slices from this one up.

    // These allocations last from job to job.
    int32_t *sky;
    uint16_t *cells; // The window's arrays.
} far_stack;

typedef struct far_scratch {
    far_stack stacks[KARST_SEAM_LEVELS];
    karst_far_mesher *mesher;
    uint8_t *sun[KARST_SEAM_LEVELS];
    uint8_t *cropped[KARST_SEAM_LEVELS];
    void *edits; // What one edited chunk is decoded into.
} far_scratch;

// A far job while it runs.
typedef struct far_job {
    const job_context *context;
    const karst_world_desc *desc;
    const karst_allocator *allocator;
    job *work;
    far_scratch *scratch;
    karst_smooth_mesher **smooth_mesher;
    bool has_layer[LAYERS]; // From the generator or from edits.
} far_job;

typedef enum far_contents { FAR_AIR, FAR_SOLID, FAR_MIXED } far_contents;

// Bounds a footprint, and generates nothing yet.
karst_result karst_stack_start(const far_job *far, far_stack *stack, int32_t level,
                               karst_box footprint);

// What the bounds and the edits say of a box within the footprint.
far_contents karst_stack_contents(const far_job *far, const far_stack *stack, layer_index layer,
                                  karst_box box);

// Moves the window over the slices of a box, and has the sky know them and all above.
karst_result karst_stack_reach(const far_job *far, far_stack *stack, karst_box box);

// The hull of the cells in a box that the job's edited chunks may change.
karst_box karst_edited_hull(const far_job *far, int32_t level, layer_index layer, karst_box box);

// Lays the job's edited chunks over what the generator gave.
karst_result karst_overlay_edits(const far_job *far, const far_window *window, layer_index layer);

#endif
