// Cutting large edits into parts.
#include "world/edits/queued.h"

enum { MOST_CHUNKS_AT_ONCE = 64 };

static size_t work_of(const recipe *edit) {
    return work_in(edit->bounds, edit->layer == KARST_LAYER_GROUND);
}

static size_t chunks_of(const recipe *edit) {
    return box_volume(chunks_of_box(edit->bounds));
}

bool karst_needs_parts(const recipe *edit) {
    return !edit->sets_one_block &&
           (work_of(edit) > WORK_PER_TURN || chunks_of(edit) > MOST_CHUNKS_AT_ONCE);
}

bool karst_patches_need_parts(byte_list patches) {
    edit_part part;
    karst_take_patches(patches, WORK_PER_TURN, &part);
    return part.patches.size < patches.size;
}

static karst_box nth_piece(karst_box bounds, size_t index) {
    const karst_box chunks = chunks_of_box(bounds);
    const karst_int3 size = box_size(chunks);
    const int32_t i = (int32_t)index;
    const karst_int3 chunk = {chunks.min.x + i % size.x, chunks.min.y + i / size.x / size.z,
                              chunks.min.z + i / size.x % size.z};
    return box_intersection(bounds, box_of_chunk(chunk));
}

void karst_part_at(const queued_edit *queued, size_t cursor, edit_part *part) {
    if (queued->replays) {
        const byte_list all = queued->step->patches;
        const byte_list rest = cursor ? (byte_list){all.bytes + cursor, all.size - cursor} : all;
        const bool in_parts = cursor > 0 || karst_patches_need_parts(all);
        karst_take_patches(rest, in_parts ? KARST_CHUNK_VOLUME : WORK_PER_TURN, part);
        part->next = part->patches.size < rest.size ? cursor + part->patches.size : 0;
        return;
    }
    part->edit = &queued->edit;
    part->next = 0;
    if (queued->in_parts) {
        part->narrowed = queued->edit;
        part->narrowed.bounds = nth_piece(queued->edit.bounds, cursor);
        part->narrowed.whole = &queued->edit;
        part->edit = &part->narrowed;
        part->next = (cursor + 1) % chunks_of(&queued->edit);
    }
    part->chunks = chunks_of(part->edit);
    const bool is_idle =
        part->chunks == 1 && karst_recipe_skips(part->edit, karst_chunk_at(part->edit->bounds.min));
    part->work = is_idle ? WORK_OF_ANY_EDIT : work_of(part->edit);
}
