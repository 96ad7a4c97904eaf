// Keeping a recipe for later, and running it.
#include "base/memory.h"
#include "voxel/arrays.h"
#include "voxel/edits/kinds.h"
#include "voxel/edits/stamp.h"
#include "voxel/model_bricks.h"

// The part of an array over `whole` that lies in `part`.
static void *copy_part(const void *cells, karst_box whole, karst_box part, size_t cell_bytes,
                       const karst_allocator *allocator) {
    char *copy = memory_allocate(allocator, box_volume(part) * cell_bytes);
    if (copy) {
        copy_out_part(copy, part, cells, whole, cell_bytes);
    }
    return copy;
}

static karst_result detach_record(recipe *prepared, const karst_allocator *allocator,
                                  karst_error *error) {
    prepared->copy = memory_allocate(allocator, prepared->record_size);
    if (!prepared->copy) {
        return out_of_memory(error);
    }
    prepared->record = memcpy(prepared->copy, prepared->record, prepared->record_size);
    return KARST_OK;
}

karst_result karst_recipe_detach(recipe *prepared, const karst_allocator *allocator,
                                 karst_error *error) {
    if (prepared->record) {
        return detach_record(prepared, allocator, error);
    }
    karst_edit edit = prepared->edit;
    const karst_box bounds = prepared->bounds;
    void *copy;
    switch (edit.kind) {
    case KARST_EDIT_WRITE_BLOCKS:
        edit.blocks = copy = copy_part(edit.blocks, edit.box, bounds, 1, allocator);
        break;
    case KARST_EDIT_WRITE_GROUND:
        edit.ground = copy = copy_part(edit.ground, edit.box, bounds, 2, allocator);
        break;
    case KARST_EDIT_STAMP:
        copy = karst_model_copy_part(edit.model, karst_stamp_bricks(&edit, bounds), allocator);
        edit.model = copy;
        break;
    default: return KARST_OK;
    }
    if (!copy) {
        return out_of_memory(error);
    }
    edit.box = bounds;
    prepared->edit = edit;
    prepared->copy = copy;
    return KARST_OK;
}

void karst_recipe_release(recipe *detached, const karst_allocator *allocator) {
    if (detached->edit.kind == KARST_EDIT_STAMP) {
        karst_model_destroy(detached->copy);
    } else {
        memory_release(allocator, detached->copy);
    }
    detached->copy = NULL;
}

bool karst_recipe_skips(const recipe *prepared, karst_int3 chunk) {
    return prepared->edit.kind == KARST_EDIT_STAMP &&
           !karst_stamp_lands_in(&prepared->edit,
                                 box_intersection(prepared->bounds, box_of_chunk(chunk)));
}

static karst_box run_on_blocks(const recipe *prepared, karst_box piece, const karst_block *before,
                               karst_block *changes, karst_edit_report *report) {
    if (prepared->sets_one_block) {
        *changes = *before ^ prepared->edit.block;
        if (report) {
            report->blocks[*before] += *changes && *before != KARST_AIR;
        }
        return *changes ? piece : (karst_box){piece.min, piece.min};
    }
    if (prepared->edit.kind != KARST_EDIT_STAMP) {
        PICK_KERNEL(set_blocks, prepared->simd)(prepared, piece, before, changes);
    } else {
        karst_stamp_run(&prepared->edit, prepared->block_map, piece, before, changes);
    }
    if (report) {
        const size_t count = box_volume(piece);
        PICK_KERNEL(count_replaced, prepared->simd)(before, changes, count, report->blocks);
    }
    return PICK_KERNEL(bound_changes, prepared->simd)(changes, piece, sizeof *changes);
}

karst_box karst_recipe_run(const recipe *prepared, karst_box piece, const void *before,
                           void *changes, karst_edit_report *report) {
    if (prepared->layer == KARST_LAYER_BLOCKS) {
        return run_on_blocks(prepared, piece, before, changes, report);
    }
    uint32_t *removed = report ? report->ground : NULL;
    PICK_KERNEL(brush_ground, prepared->simd)(prepared, piece, before, changes, removed);
    return PICK_KERNEL(bound_changes, prepared->simd)(changes, piece, sizeof(karst_ground));
}
