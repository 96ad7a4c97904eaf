// Making the digest of a chunk that is being packed.
#include "world/far/digest.h"

#include "base/memory.h"
#include "world/pack.h"

typedef struct digest_scratch {
    karst_ground before[KARST_GROUND_VOLUME]; // Or blocks, and then those after the edits.
    karst_ground generated[DIGEST_VOLUME];    // Or blocks, and then their tops.
    uint16_t entries[DIGEST_VOLUME];
    layer_survey survey;
    surface_points points;
} digest_scratch;

// Its bytes are gathered in the job's scratch.
typedef struct digest_maker {
    const job_context *context;
    job_scratch *scratch;
    const chunk_source *source;
    packer *pack;
    karst_error *error;
    digest_header header;
    size_t size;
    bool has_any_change;
} digest_maker;

static bool has_change(const uint16_t *entries, size_t count) {
    uint16_t any = NO_CHANGE;
    for (size_t i = 0; i < count; i++) {
        any |= entries[i];
    }
    return any != NO_CHANGE;
}

static karst_result add_level(digest_maker *maker, const layer_change *change, layer_index layer,
                              int32_t level) {
    digest_scratch *room = maker->scratch->digest;
    const karst_box cells = digest_cells(maker->source->chunk, level, layer);
    uint8_t *bytes = (uint8_t *)room->generated;
    const far_window generated = {cells_needed(change, cells, level, layer), level, room->generated,
                                  bytes, bytes + DIGEST_VOLUME};
    if (box_is_empty(generated.box)) {
        return KARST_OK;
    }
    TRY(karst_far_generate(change->desc, &generated, layer, maker->error));
    if (layer == LAYER_GROUND) {
        PICK_KERNEL(digest_ground, change->desc->simd)(change, &generated, cells, room->entries);
    } else {
        PICK_KERNEL(digest_blocks, change->desc->simd)(change, &generated, room->entries);
    }
    if (!has_change(room->entries, box_volume(cells))) {
        return KARST_OK;
    }
    const cell_layout layout = digest_layout(cells);
    if (!MEMORY_RESERVE(&maker->context->memory->allocator, maker->scratch->bytes,
                        maker->size + karst_encoded_bound(layout))) {
        return out_of_memory(maker->error);
    }
    maker->size += karst_encode_cells(room->entries, layout, maker->scratch->bytes + maker->size,
                                      change->desc->simd);
    maker->header.levels[layer] |= 1U << level;
    return KARST_OK;
}

// Most edits are small, and then only what they touched has to be generated again.
static karst_result recall(digest_maker *maker, const cell_array *before, const void *after) {
    TRY(karst_recall_originals(maker->pack, before->layer, maker->error));
    const cell_array *originals = &maker->pack->originals;
    if (!box_encloses(originals->box, before->box)) {
        memcpy(before->cells, after, array_bytes(before->layer, before->box));
    }
    karst_cells_copy(before, originals, originals->box);
    return KARST_OK;
}

// A chunk of nothing but clear air is loaded without its materials.
static bool has_only_lost_materials(const karst_ground *before, const karst_ground *after) {
    for (size_t i = 0; i < KARST_GROUND_VOLUME; i++) {
        if (after[i] != KARST_GROUND_AIR || karst_ground_density(before[i]) != KARST_GROUND_AIR) {
            return false;
        }
    }
    return true;
}

static bool is_as_generated(const cell_array *before, const void *after) {
    return memcmp(before->cells, after, array_bytes(before->layer, before->box)) == 0 ||
           (before->layer == LAYER_GROUND && has_only_lost_materials(before->cells, after));
}

static karst_result compare(digest_maker *maker, layer_index layer, layer_change *change) {
    const karst_world_desc *desc = change->desc;
    digest_scratch *room = maker->scratch->digest;
    change->after = karst_cells_whole(&maker->source->awake, layer,
                                      &maker->context->memory->allocator, &maker->scratch->cells);
    if (!change->after) {
        return out_of_memory(maker->error);
    }
    const cell_array before = {room->before, layer_box(layer, maker->source->chunk), layer, 0};
    TRY(recall(maker, &before, change->after));
    change->before = before.cells;
    maker->has_any_change |= !is_as_generated(&before, change->after);
    if (layer == LAYER_BLOCKS) {
        const far_source source = far_source_of(desc);
        karst_block *both = before.cells;
        change->after = memcpy(both + KARST_CHUNK_VOLUME, change->after, KARST_CHUNK_VOLUME);
        karst_erase_unseen(&source, both, 2 * (size_t)KARST_CHUNK_VOLUME);
        PICK_KERNEL(compare_blocks, desc->simd)(change, &maker->header);
    } else {
        PICK_KERNEL(compare_ground, desc->simd)(change, &room->points);
    }
    return KARST_OK;
}

static karst_result add_layer(digest_maker *maker, layer_index layer) {
    layer_change change = {.desc = maker->context->desc, .survey = &maker->scratch->digest->survey};
    if (maker->source->layers >> layer & 1) {
        TRY(compare(maker, layer, &change));
    }
    for (int32_t level = 0; level < DIGEST_LEVELS; level++) {
        const bool may_show = layer == LAYER_GROUND
                                  ? is_enough_ground(change.count, level)
                                  : level <= CHUNK_LEVEL && are_enough_blocks(change.count, level);
        if (level > 0 && may_show) {
            TRY(add_level(maker, &change, layer, level));
        }
        maker->header.starts[(int32_t)layer * DIGEST_LEVELS + level + 1] = (uint32_t)maker->size;
    }
    return KARST_OK;
}

karst_result karst_make_digest(packer *pack, packed_layers *packed, karst_error *error) {
    const job_context *context = pack->context;
    job_scratch *scratch = pack->scratch;
    if (!MEMORY_RESERVE(&context->memory->allocator, scratch->digest, 1)) {
        return out_of_memory(error);
    }
    digest_maker maker = {context, scratch, pack->source, pack, error, .size = 0};
    for (layer_index layer = 0; layer < LAYERS; layer++) {
        TRY(add_layer(&maker, layer));
    }
    packed->is_as_generated = !maker.has_any_change;
    const uint32_t levels = levels_shown(&maker.header);
    if (!levels) {
        return KARST_OK;
    }
    uint8_t *digest = karst_buffer_create_sized(context->memory, sizeof maker.header + maker.size);
    if (!digest) {
        return out_of_memory(error);
    }
    memcpy(digest, &maker.header, sizeof maker.header);
    memcpy(digest + sizeof maker.header, scratch->bytes, maker.size);
    packed->digest = digest;
    packed->digest_levels = levels;
    return KARST_OK;
}

bool karst_digest_is_framed(const uint8_t *digest, size_t size, const karst_block_table *table) {
    if (size < sizeof(digest_header)) {
        return false;
    }
    const digest_header *header = header_of(digest);
    bool is_framed = header->starts[0] == 0 && header->commonest_gained < table->count &&
                     header->blocks_gained >= -KARST_CHUNK_VOLUME &&
                     header->blocks_gained <= KARST_CHUNK_VOLUME;
    for (size_t i = 1; i < COUNT_OF(header->starts); i++) {
        is_framed &= header->starts[i - 1] <= header->starts[i];
    }
    return is_framed && header->starts[LAYERS * DIGEST_LEVELS] == size - sizeof *header;
}
