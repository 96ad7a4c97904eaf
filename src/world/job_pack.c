// Compressing an edited chunk, and making its digest.
#include "base/memory.h"
#include "world/differences.h"
#include "world/pack.h"
#include "world/record.h"

// Differences need the generator at each load, so they are only for large ground that they shrink
// by this factor.
enum { LEAST_WHOLE_BYTES = 8 << 10, LEAST_GAIN = 2 };

karst_result karst_recall_originals(packer *pack, layer_index layer, karst_error *error) {
    if (pack->originals.cells && pack->originals.layer == layer) {
        return KARST_OK;
    }
    pack->originals.cells = NULL;
    const chunk_source *source = pack->source;
    const karst_box box = box_intersection(source->touched, layer_box(layer, source->chunk));
    if (!MEMORY_RESERVE(&pack->context->memory->allocator, pack->scratch->originals,
                        array_bytes(layer, box))) {
        return out_of_memory(error);
    }
    const cell_array originals = {pack->scratch->originals, box, layer, 0};
    TRY(karst_cells_generate_whole(pack->context->desc, &originals, error));
    pack->originals = originals;
    return KARST_OK;
}

// Gives the new size of a whole record. Whatever fails here only leaves it whole.
static size_t shrink(packer *pack, uint8_t *record, size_t size) {
    const karst_world_desc *desc = pack->context->desc;
    const cell_array edited = layer_cells(&pack->source->awake, LAYER_GROUND, pack->source->chunk);
    record_parts whole;
    karst_record_split(record, size, &whole);
    if (whole.sizes[LAYER_GROUND] < LEAST_WHOLE_BYTES || !has_ground(desc) ||
        karst_recall_originals(pack, LAYER_GROUND, &(karst_error){0}) < 0) {
        return size;
    }
    const cell_array differences = pack->originals;
    pack->originals.cells = NULL;
    const cell_layout layout = layout_of(LAYER_GROUND, differences.box);
    if (!karst_take_differences(&differences, &edited) ||
        !MEMORY_RESERVE(&pack->context->memory->allocator, pack->scratch->cells,
                        karst_encoded_bound(layout))) {
        return size;
    }
    record_parts parts = whole;
    parts.differing = box_from(edited.box.min, differences.box);
    parts.bytes[LAYER_GROUND] = pack->scratch->cells;
    parts.sizes[LAYER_GROUND] =
        karst_encode_cells(differences.cells, layout, pack->scratch->cells, desc->simd);
    return parts.sizes[LAYER_GROUND] * LEAST_GAIN <= whole.sizes[LAYER_GROUND]
               ? karst_record_join(&parts, record)
               : size;
}

karst_result karst_make_record(packer *pack, const karst_store *store, packed_layers *packed,
                               karst_error *error) {
    heap *memory = pack->context->memory;
    job_scratch *scratch = pack->scratch;
    const chunk_source *source = pack->source;
    size_t size = 0;
    if (MEMORY_RESERVE(&memory->allocator, scratch->bytes, KARST_CHUNK_BYTES_LIMIT)) {
        size = karst_record_write(&source->awake, source->chunk, source->layers,
                                  pack->context->desc->simd, &memory->allocator, &scratch->cells,
                                  scratch->bytes);
    }
    if (size && takes_differences(store)) {
        size = shrink(pack, scratch->bytes, size);
    }
    packed->record = size ? karst_buffer_copy_of(memory, scratch->bytes, size) : NULL;
    packed->layers = source->layers;
    return packed->record ? KARST_OK : out_of_memory(error);
}

karst_result karst_job_pack(const job_context *context, job *work, job_scratch *scratch) {
    packer pack = {.context = context, .scratch = scratch, .source = work->sources};
    if (makes_digests(context->desc)) {
        TRY(karst_make_digest(&pack, &work->packed, &work->error));
    }
    return karst_make_record(&pack, &context->desc->store, &work->packed, &work->error);
}
