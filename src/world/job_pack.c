// The job that compresses an edited chunk, and makes its digest.
#include "base/memory.h"
#include "world/cells.h"
#include "world/job.h"

#include <math.h>

static karst_result pack_layer(const job_context *context, job *work, job_scratch *scratch,
                               layer_index layer) {
    const void *cells;
    TRY(karst_job_cells(context, work, scratch, &work->sources[0].awake, layer, &cells));
    const cell_layout layout = layout_of(layer, layer_box(layer, work->chunk));
    if (!MEMORY_RESERVE(&context->memory->allocator, scratch->bytes, karst_encoded_bound(layout))) {
        return out_of_memory(&work->error);
    }
    const size_t size = karst_encode_cells(cells, layout, scratch->bytes, context->desc->simd);
    uint8_t *bytes = karst_buffer_create_sized(context->memory, size);
    if (!bytes) {
        return out_of_memory(&work->error);
    }
    work->packed.bytes[layer] = memcpy(bytes, scratch->bytes, size);
    return KARST_OK;
}

karst_result karst_job_pack(const job_context *context, job *work, job_scratch *scratch) {
    for (layer_index layer = 0; layer < LAYERS; layer++) {
        if (work->layers >> layer & 1) {
            TRY(pack_layer(context, work, scratch, layer));
        }
    }
    const bool has_levels = context->desc->outputs && isfinite(context->desc->detail_distance);
    return has_levels ? karst_job_digest(context, work, scratch) : KARST_OK;
}
