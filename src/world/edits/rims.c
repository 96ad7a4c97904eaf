// Smoothing and painting read a margin of one cell round each part, some of which earlier parts
// have changed. Those cells all lie in the margin's three low faces. So each part leaves a copy of
// its three high faces as they were, margins included, for the next part along each axis to read.
#include "base/axes.h"
#include "base/memory.h"
#include "world/cells.h"
#include "world/edits/edits.h"

enum { RIM_AREA = (KARST_CHUNK_SIZE + 2) * (KARST_CHUNK_SIZE + 2) };

static karst_box slice_of(karst_box box, int axis, karst_int3 at) {
    switch (axis) {
    case AXIS_X: box.min.x = at.x, box.max.x = at.x + 1; break;
    case AXIS_Y: box.min.y = at.y, box.max.y = at.y + 1; break;
    default: box.min.z = at.z, box.max.z = at.z + 1; break;
    }
    return box;
}

// Parts come X fastest, then Z, then Y. So one rim waits at a time across X, a row of them across
// Z, and a layer across Y.
static size_t slot_of(karst_box chunks, karst_int3 chunk, int axis) {
    const karst_int3 at = int3_sub(chunk, chunks.min);
    const int32_t row = box_size(chunks).x;
    return (size_t)(axis == AXIS_X ? 0 : axis == AXIS_Z ? 1 + at.x : 1 + row + at.z * row + at.x);
}

// The rim across an axis, as an array over the slice that holds `at`.
static cell_array rim_of(const edits *state, const recipe *part, int axis, karst_int3 at) {
    const size_t slot =
        slot_of(chunks_of_box(part->whole->bounds), chunk_holding(part->bounds.min), axis);
    return (cell_array){state->rims + slot * RIM_AREA,
                        slice_of(box_grown(part->bounds, 1), axis, at), LAYER_GROUND, 0};
}

static cell_array cells_read(const edits *state, const recipe *part) {
    return (cell_array){state->before, box_grown(part->bounds, 1), LAYER_GROUND, 0};
}

bool karst_recall_rims(edits *state, const recipe *part, const karst_allocator *allocator) {
    const karst_box whole = part->whole->bounds;
    const karst_box chunks = chunks_of_box(whole);
    const size_t slots = slot_of(chunks, int3_sub(chunks.max, (karst_int3){1, 1, 1}), AXIS_Y) + 1;
    if (!MEMORY_RESERVE(allocator, state->rims, slots * RIM_AREA)) {
        return false;
    }
    const cell_array before = cells_read(state, part);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const cell_array rim = rim_of(state, part, axis, before.box.min);
        if (!box_is_empty(box_intersection(rim.box, whole))) {
            karst_cells_copy(&before, &rim, rim.box);
        }
    }
    return true;
}

void karst_leave_rims(edits *state, const recipe *part) {
    const cell_array before = cells_read(state, part);
    const karst_int3 highest = int3_sub(part->bounds.max, (karst_int3){1, 1, 1});
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const cell_array rim = rim_of(state, part, axis, highest);
        karst_cells_copy(&rim, &before, rim.box);
    }
}
