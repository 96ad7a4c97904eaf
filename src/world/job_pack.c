// Compressing an edited chunk, and making its digest.
#include "base/memory.h"
#include "world/job.h"
#include "world/record.h"

karst_result karst_pack_voxels(const job_context *context, job_scratch *scratch,
                               const chunk_source *source, packed_layers *packed,
                               karst_error *error) {
    const karst_allocator *allocator = &context->memory->allocator;
    const size_t size =
        MEMORY_RESERVE(allocator, scratch->bytes, KARST_CHUNK_BYTES_LIMIT)
            ? karst_record_write(&source->awake, source->chunk, source->layers, context->desc->simd,
                                 allocator, &scratch->cells, scratch->bytes)
            : 0;
    packed->record = size ? karst_buffer_copy_of(context->memory, scratch->bytes, size) : NULL;
    packed->layers = source->layers;
    return packed->record ? KARST_OK : out_of_memory(error);
}

karst_result karst_job_pack(const job_context *context, job *work, job_scratch *scratch) {
    TRY(karst_pack_voxels(context, scratch, work->sources, &work->packed, &work->error));
    return makes_digests(context->desc)
               ? karst_make_digest(context, scratch, work->sources, &work->packed, &work->error)
               : KARST_OK;
}
