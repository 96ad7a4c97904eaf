// Edits over the generator's cells: the voxels themselves at full detail, and digests elsewhere.
// Nothing here depends on the order of the edited chunks.
#include "base/memory.h"
#include "voxel/ground.h"
#include "world/far/digest.h"
#include "world/far/stack.h"
#include "world/saving/reading.h"

typedef karst_result lay_chunk(const far_job *far, const far_window *window, layer_index layer,
                               chunk_source *source);

static bool has_voxels(const karst_world_desc *desc, const chunk_source *source,
                       layer_index layer) {
    if (source->awake.detail != VOXELS_WHOLE) {
        return source->packed.layers >> layer & 1;
    }
    const cell_array own = layer_cells(&source->awake, layer, source->chunk);
    return generates(desc, layer) || own.cells ||
           own.uniform != layer_cells(&air_voxels, layer, source->chunk).uniform;
}

static karst_box edited_cells(const karst_world_desc *desc, const chunk_source *source,
                              int32_t level, layer_index layer) {
    if (level == 0) {
        return has_voxels(desc, source, layer) ? box_of_chunk(source->chunk) : (karst_box){0};
    }
    const uint8_t *digest = source->packed.digest;
    return digest && header_of(digest)->levels[layer] >> level & 1
               ? digest_cells(source->chunk, level, layer)
               : (karst_box){0};
}

// A world may show only a part of the map that its store was written in.
static karst_box within_map(const far_job *far, const far_window *window, layer_index layer,
                            karst_box cells) {
    const karst_box map = karst_far_map(far->desc, window->level, layer);
    return box_intersection(box_intersection(cells, window->box), map);
}

static karst_result reserve(const far_job *far, size_t size) {
    return memory_reserve(far->allocator, &far->scratch->edits, size, 1)
               ? KARST_OK
               : out_of_memory(&far->work->error);
}

static karst_result lay_voxels(const far_job *far, const far_window *window, layer_index layer,
                               chunk_source *source) {
    cell_array from = layer_cells(&source->awake, layer, source->chunk);
    const karst_box laid = within_map(far, window, layer, box_of_chunk(source->chunk));
    if (source->awake.detail != VOXELS_WHOLE) {
        record_parts edited;
        TRY(karst_fetch_voxels(far->context, source, &edited, &far->work->error));
        if (!(edited.layers >> layer & 1)) { // It is damaged, or another writer has undone it.
            return KARST_OK;
        }
        TRY(reserve(far, array_bytes(layer, from.box)));
        from.cells = far->scratch->edits;
        const karst_result result = karst_record_load(&edited, &from, laid, far->context->memory,
                                                      far->desc, &far->work->error);
        TRY(result);
        if (result == RECORD_UNDECODABLE) {
            note_damage(source, KARST_RECORD_VOXELS);
            return KARST_OK;
        }
    }
    const cell_array to = window_cells(window, layer);
    karst_cells_copy(&to, &from, laid);
    return KARST_OK;
}

static bool are_known_blocks(const uint16_t *entries, size_t count,
                             const karst_block_table *table) {
    bool are_known = true;
    for (size_t i = 0; i < count; i++) {
        are_known &= (entries[i] & 255U) < table->count && entries[i] >> 8 <= KARST_CELL_NOTCHES;
    }
    return are_known;
}

static karst_result decode_digest(const far_job *far, int32_t level, layer_index layer,
                                  chunk_source *source) {
    const digest_header *header = header_of(source->packed.digest);
    const uint32_t *start = &header->starts[(int32_t)layer * DIGEST_LEVELS + level];
    TRY(reserve(far, DIGEST_VOLUME * sizeof(uint16_t)));
    const karst_box cells = digest_cells(source->chunk, level, layer);
    if (!karst_decode_cells((const uint8_t *)(header + 1) + start[0], start[1] - start[0],
                            digest_layout(cells), far->scratch->edits, far->desc->simd) ||
        (layer == LAYER_BLOCKS &&
         !are_known_blocks(far->scratch->edits, box_volume(cells), far->desc->blocks))) {
        note_damage(source, KARST_RECORD_DIGEST);
        memset(far->scratch->edits, NO_CHANGE, DIGEST_VOLUME * sizeof(uint16_t));
    }
    return KARST_OK;
}

static karst_result lay_owned_cells(const far_job *far, const far_window *window, layer_index layer,
                                    chunk_source *source) {
    TRY(decode_digest(far, window->level, layer, source));
    const uint16_t *entries = far->scratch->edits;
    const karst_box all = digest_cells(source->chunk, window->level, layer);
    const karst_box laid =
        within_map(far, window, layer, owned_cells(source->chunk, window->level, layer));
    FOR_EACH_IN_BOX (at, laid) {
        const uint16_t entry = entries[box_index(all, at)];
        const size_t i = box_index(window->box, at);
        if (entry != NO_CHANGE && layer == LAYER_GROUND) {
            window->ground[i] = entry;
        } else if (entry != NO_CHANGE) {
            window->blocks[i] = (karst_block)(entry & 255);
            window->tops[i] = (uint8_t)(entry >> 8);
        }
    }
    return KARST_OK;
}

// Of two samples on one side of the surface, the nearer to it; otherwise the first.
static karst_ground nearer(karst_ground own, karst_ground offered, uint8_t solid) {
    const int32_t a = karst_ground_density(own), b = karst_ground_density(offered);
    if (offered == NO_CHANGE || (a > solid) != (b > solid)) {
        return own;
    }
    const bool is_nearer = a == b ? offered > own : (b > a) == (a <= solid);
    return is_nearer ? offered : own;
}

// A chunk's surface may be nearer to a sample on its upper faces than any that the owner could see.
static karst_result lay_shared_samples(const far_job *far, const far_window *window,
                                       layer_index layer, chunk_source *source) {
    TRY(decode_digest(far, window->level, layer, source));
    const uint16_t *entries = far->scratch->edits;
    const uint8_t solid = highest_solid_density(far->desc->iso);
    const karst_box all = digest_cells(source->chunk, window->level, layer);
    karst_box faces[3] = {all, all, all};
    faces[0].min.x = all.max.x - 1;
    faces[1].min.y = all.max.y - 1;
    faces[2].min.z = all.max.z - 1;
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        const karst_box laid = within_map(far, window, layer, faces[i]);
        FOR_EACH_IN_BOX (at, laid) {
            karst_ground *sample = &window->ground[box_index(window->box, at)];
            *sample = nearer(*sample, entries[box_index(all, at)], solid);
        }
    }
    return KARST_OK;
}

static karst_box cells_laid(const far_job *far, const far_window *window, layer_index layer,
                            const chunk_source *source) {
    return box_intersection(edited_cells(far->desc, source, window->level, layer), window->box);
}

static karst_result lay_each(const far_job *far, const far_window *window, layer_index layer,
                             lay_chunk *lay) {
    for (size_t i = 0; i < far->work->source_count; i++) {
        if (!box_is_empty(cells_laid(far, window, layer, &far->work->sources[i]))) {
            TRY(lay(far, window, layer, &far->work->sources[i]));
        }
    }
    return KARST_OK;
}

typedef struct cell_gain {
    int64_t blocks;
    int32_t largest; // The most that one chunk gained, times 256, plus its commonest block.
} cell_gain;

static void raise_cell(const far_window *window, karst_int3 cell, cell_gain gain) {
    const size_t i = box_index(window->box, cell);
    const int64_t notch = ((int64_t)1 << 3 * window->level) / KARST_CELL_NOTCHES;
    const int32_t rise = (int32_t)((gain.blocks + (gain.blocks < 0 ? -notch : notch) / 2) / notch);
    if (rise != 0) {
        const int32_t notches = notches_of(window->blocks[i], window->tops[i]) + rise;
        const karst_block block = rise > 0 ? (karst_block)(gain.largest & 255) : window->blocks[i];
        window->blocks[i] = notches > 0 ? block : KARST_AIR;
        window->tops[i] = (uint8_t)clamp_i32(notches, 0, KARST_CELL_NOTCHES);
    }
}

// A cell that is larger than a chunk rises or sinks by what all its chunks have gained or lost.
static karst_result lay_gains(const far_job *far, const far_window *window) {
    const karst_box hull = karst_edited_hull(far, window->level, LAYER_BLOCKS, window->box);
    if (box_is_empty(hull)) {
        return KARST_OK;
    }
    TRY(reserve(far, box_volume(hull) * sizeof(cell_gain)));
    cell_gain *gains = memset(far->scratch->edits, 0, box_volume(hull) * sizeof(cell_gain));
    for (size_t i = 0; i < far->work->source_count; i++) {
        const chunk_source *source = &far->work->sources[i];
        const karst_box cell = cells_laid(far, window, LAYER_BLOCKS, source);
        if (!box_is_empty(cell)) {
            const digest_header *header = header_of(source->packed.digest);
            cell_gain *gain = &gains[box_index(hull, cell.min)];
            gain->blocks += header->blocks_gained;
            gain->largest = max_i32(gain->largest, header->blocks_gained * 256 +
                                                       (int32_t)header->commonest_gained);
        }
    }
    FOR_EACH_IN_BOX (cell, hull) {
        raise_cell(window, cell, gains[box_index(hull, cell)]);
    }
    return KARST_OK;
}

karst_box karst_edited_hull(const far_job *far, int32_t level, layer_index layer, karst_box box) {
    karst_box hull = {0};
    for (size_t i = 0; i < far->work->source_count; i++) {
        const karst_box cells = edited_cells(far->desc, &far->work->sources[i], level, layer);
        hull = box_joined(hull, box_intersection(cells, box));
    }
    return hull;
}

karst_result karst_overlay_edits(const far_job *far, const far_window *window, layer_index layer) {
    if (window->level == 0) {
        TRY(lay_each(far, window, layer, lay_voxels));
        if (layer == LAYER_BLOCKS && far->work->source_count > 0) {
            const far_source source = far_source_of(far->desc);
            karst_erase_unseen(&source, window->blocks, box_volume(window->box));
        }
        return KARST_OK;
    }
    if (layer == LAYER_BLOCKS && window->level > CHUNK_LEVEL) {
        return lay_gains(far, window);
    }
    TRY(lay_each(far, window, layer, lay_owned_cells));
    return layer == LAYER_GROUND && window->level <= CHUNK_LEVEL
               ? lay_each(far, window, layer, lay_shared_samples)
               : KARST_OK;
}
