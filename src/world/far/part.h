// One mesh of a far job: a chunk's body, or one of its seams.
#ifndef KARST_WORLD_FAR_PART_H
#define KARST_WORLD_FAR_PART_H

#include "world/far/sea.h"
#include "world/far/stack.h"

enum { BODY = 0, FIRST_SEAM = 1 };

// A part reads the stacks from this one on.
static inline int32_t first_stack(const far_part *part) {
    return part->part == BODY ? KARST_SEAM_COARSE : KARST_SEAM_FINE;
}

static inline karst_int3 chunk_of_part(const far_job *far, const far_part *part) {
    return (karst_int3){far->work->chunk.x, part->y, far->work->chunk.z};
}

static inline int32_t size_in(int32_t which) {
    return which == KARST_SEAM_FINE ? 2 * KARST_CHUNK_SIZE : KARST_CHUNK_SIZE;
}

static inline bool shows_sea(const far_job *far, const far_part *part) {
    return part->part == BODY &&
           karst_may_show_sea(far->desc, far->work->level, chunk_of_part(far, part));
}

// The cells of a layer that a part reads from a stack. Those of ground enclose those of blocks.
karst_box karst_part_cells(const far_job *far, const far_part *part, int32_t which,
                           layer_index layer);

// False if the stacks' bounds and the edits rule out any faces in a layer.
bool karst_part_may_show(const far_job *far, const far_part *part, layer_index layer);

// Each adds a layer's meshes to an event. The stacks must have reached the part's cells.
karst_result karst_part_mesh_blocks(const far_job *far, const far_part *part, karst_event *event);
karst_result karst_part_mesh_ground(const far_job *far, const far_part *part, karst_event *event);

#endif
