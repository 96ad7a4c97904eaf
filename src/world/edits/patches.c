// A patch is the change to one layer of one chunk: a header, then the encoded XOR of its old and
// new cells.
#include "base/memory.h"
#include "world/cells.h"
#include "world/edits/queued.h"
#include "world/launch.h"

typedef struct patch {
    karst_box box;
    uint16_t layer;
    bool is_void; // The cells that it was made from have been lost.
    uint32_t size;
} patch;

// Takes the first patch off a list, and points to its cells' bytes. NULL if there are no more.
static const uint8_t *take_patch(byte_list *patches, patch *header) {
    if (patches->size == 0) {
        return NULL;
    }
    memcpy(header, patches->bytes, sizeof *header);
    patches->bytes += sizeof *header + header->size;
    patches->size -= sizeof *header + header->size;
    return patches->bytes - header->size;
}

void karst_take_patches(byte_list patches, size_t most_work, edit_part *part) {
    part->edit = NULL;
    part->patches = (byte_list){patches.bytes, 0};
    part->work = WORK_OF_ANY_EDIT;
    part->chunks = 1;
    for (patch next; take_patch(&patches, &next);) {
        const size_t work = work_in(next.box, next.layer == LAYER_GROUND);
        if (part->patches.size > 0 && part->work + work > most_work) {
            break;
        }
        part->chunks += part->patches.size > 0;
        part->patches.size += sizeof next + next.size;
        part->work += work;
    }
}

static layer_index layer_of(const recipe *edit) {
    return edit->layer == KARST_LAYER_GROUND ? LAYER_GROUND : LAYER_BLOCKS;
}

static karst_box chunks_touched(const karst_world *world, layer_index layer, karst_box box) {
    return box_intersection(chunks_holding(layer, box), world->columns.extent);
}

const edited_chunk *karst_sole_chunk(const karst_world *world, const recipe *edit) {
    const karst_box chunks = chunks_touched(world, layer_of(edit), edit->bounds);
    return box_volume(chunks) == 1 && !karst_recipe_skips(edit, chunks.min)
               ? archive_find(&world->edits.chunks, chunks.min)
               : NULL;
}

uint64_t karst_count_queued(karst_world *world, const recipe *edit, int32_t change,
                            list_node *queued) {
    const karst_box chunks = chunks_touched(world, layer_of(edit), edit->bounds);
    uint64_t sum = 0;
    FOR_EACH_IN_BOX (at, chunks) {
        if (!karst_recipe_skips(edit, at)) {
            edited_chunk *chunk = archive_find(&world->edits.chunks, at);
            sum += chunk->queued += (uint32_t)change;
            chunk->last_queued = queued ? queued : chunk->last_queued;
        }
    }
    return sum;
}

// Leaves out those that `edit` skips, unless it is NULL.
static karst_result wake_box(karst_world *world, karst_box chunks, const recipe *edit,
                             launch *started, karst_error *error) {
    karst_result all = KARST_OK;
    FOR_EACH_IN_BOX (at, chunks) {
        if (!edit || !karst_recipe_skips(edit, at)) {
            const karst_result one = karst_wake_chunk(world, at, started, error);
            TRY(one);
            all = max_i32(all, one);
        }
    }
    return all;
}

karst_result karst_wake_edit(karst_world *world, const recipe *edit, launch *started,
                             karst_error *error) {
    return wake_box(world, chunks_touched(world, layer_of(edit), edit->bounds), edit, started,
                    error);
}

karst_result karst_wake_patches(karst_world *world, byte_list patches, launch *started,
                                karst_error *error) {
    karst_result all = KARST_OK;
    for (patch next; take_patch(&patches, &next);) {
        const karst_result one =
            wake_box(world, chunks_touched(world, next.layer, next.box), NULL, started, error);
        TRY(one);
        all = max_i32(all, one);
    }
    return all;
}

bool karst_list_patched(byte_list patches, place_list *list, const karst_allocator *allocator) {
    for (patch next; take_patch(&patches, &next);) {
        if (!karst_places_add(list, allocator, karst_chunk_at(next.box.min))) {
            return false;
        }
    }
    return true;
}

static cell_array cells_of(const karst_world *world, karst_int3 place, layer_index layer) {
    return layer_cells(&archive_find(&world->edits.chunks, place)->awake, layer, place);
}

static karst_result stage(karst_world *world, const cell_array *changes, karst_error *error) {
    byte_list *staged = &world->edits.staged;
    const cell_layout layout = layout_of(changes->layer, changes->box);
    patch header = {changes->box, (uint16_t)changes->layer, false, 0};
    if (!MEMORY_RESERVE(&world->memory.allocator, staged->bytes,
                        staged->size + sizeof header + karst_encoded_bound(layout))) {
        return out_of_memory(error);
    }
    uint8_t *end = staged->bytes + staged->size;
    header.size =
        (uint32_t)karst_encode_cells(changes->cells, layout, end + sizeof header, world->desc.simd);
    memcpy(end, &header, sizeof header);
    staged->size += sizeof header + header.size;
    return KARST_OK;
}

// The chunk's own array has the margin too, since only edits of ground read one.
karst_result karst_stage_piece(karst_world *world, const recipe *edit, karst_int3 place,
                               karst_edit_report *report, karst_error *error) {
    edits *state = &world->edits;
    const layer_index layer = layer_of(edit);
    const karst_box piece = box_intersection(edit->bounds, box_of_chunk(place));
    const karst_box read = box_grown(piece, edit->margin);
    if (!MEMORY_RESERVE(&world->memory.allocator, state->before, array_bytes(layer, read)) ||
        !MEMORY_RESERVE(&world->memory.allocator, state->changes, array_bytes(layer, piece))) {
        return out_of_memory(error);
    }
    const cell_array own = cells_of(world, place, layer);
    karst_cells_copy(&(cell_array){state->before, read, layer, 0}, &own, read);
    if (has_rims(edit) && !karst_recall_rims(state, edit, &world->memory.allocator)) {
        return out_of_memory(error);
    }
    const karst_box changed = karst_recipe_run(edit, piece, state->before, state->changes, report);
    if (box_is_empty(changed)) {
        return KARST_OK;
    }
    const cell_array cropped = {state->changes, changed, layer, 0};
    if (!box_encloses(changed, piece)) {
        karst_cells_copy(&cropped, &(cell_array){state->changes, piece, layer, 0}, changed);
    }
    return stage(world, &cropped, error);
}

karst_result karst_stage_patches(karst_world *world, const recipe *edit, karst_edit_report *report,
                                 karst_error *error) {
    world->edits.staged.size = 0;
    if (edit->record) {
        return karst_stage_record(world, edit, error);
    }
    const karst_box chunks = chunks_of_box(edit->bounds);
    FOR_EACH_IN_BOX (at, chunks) {
        if (!karst_recipe_skips(edit, at)) {
            TRY(karst_stage_piece(world, edit, at, report, error));
        }
    }
    return KARST_OK;
}

karst_result karst_prepare_patches(karst_world *world, byte_list patches, karst_error *error) {
    edits *state = &world->edits;
    for (patch next; take_patch(&patches, &next);) {
        bool ready = MEMORY_RESERVE(&world->memory.allocator, state->changes,
                                    array_bytes(next.layer, next.box));
        const karst_box chunks = chunks_touched(world, next.layer, next.box);
        FOR_EACH_IN_BOX (at, chunks) {
            voxels *contents = &archive_find(&state->chunks, at)->awake;
            ready = ready && karst_voxels_unshare(&world->memory, contents, next.layer);
        }
        if (!ready) {
            return out_of_memory(error);
        }
    }
    return KARST_OK;
}

static void note_change(edits *state, edited_chunk *chunk, layer_index layer, karst_box box) {
    if (!chunk->changed_layers) {
        chunk->changed = box;
        chunk->next_changed = state->changed;
        state->changed = chunk;
    }
    state->chunks.edited += !chunk->layers;
    chunk->changed = box_union(chunk->changed, box);
    chunk->touched = box_joined(chunk->touched, box);
    chunk->changed_layers |= 1U << layer;
    chunk->layers |= 1U << layer;
    chunk->is_unpacked = true;
}

static void apply_patch(karst_world *world, patch header, const uint8_t *bytes) {
    edits *state = &world->edits;
    const layer_index layer = header.layer;
    karst_decode_cells(bytes, header.size, layout_of(layer, header.box), state->changes,
                       world->desc.simd);
    const cell_array own = cells_of(world, karst_chunk_at(header.box.min), layer);
    karst_cells_xor(&own, &(cell_array){state->changes, header.box, layer, 0}, header.box);

    const karst_box chunks = chunks_touched(world, layer, header.box);
    FOR_EACH_IN_BOX (at, chunks) {
        edited_chunk *chunk = archive_find(&state->chunks, at);
        const cell_array holder = layer_cells(&chunk->awake, layer, at);
        if (holder.cells != own.cells) {
            karst_cells_copy(&holder, &own, header.box);
        }
        note_change(state, chunk, layer, box_intersection(header.box, holder.box));
        karst_note_unsaved(&world->saving, chunk);
    }
}

void karst_apply_patches(karst_world *world, byte_list patches) {
    patch next;
    for (const uint8_t *bytes; (bytes = take_patch(&patches, &next));) {
        if (!next.is_void) {
            apply_patch(world, next, bytes);
        }
    }
}

static void void_patches(byte_list patches, karst_int3 place) {
    patch next;
    for (uint8_t *header = patches.bytes; take_patch(&patches, &next); header = patches.bytes) {
        next.is_void |= box_encloses(box_of_chunk(place), next.box);
        memcpy(header, &next, sizeof next);
    }
}

void karst_void_patches_of(karst_world *world, karst_int3 place) {
    if (archive_find(&world->edits.chunks, place)->version == 0) {
        return;
    }
    for (const history_step *step = world->edits.past.oldest; step; step = step->newer) {
        void_patches(step->patches, place);
    }
    for (const list_node *next = world->edits.queue.first; next; next = next->next) {
        const queued_edit *queued = (const queued_edit *)next;
        if (!queued->step->is_remembered) {
            void_patches(queued->step->patches, place);
        }
    }
}
