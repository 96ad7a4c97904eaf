// `chunk.bits`: from blocks to the bits of those that hide faces.
#include "rows.h"

static karst_result run(bench_trial *trial, karst_error *error) {
    (void)error;
    const bench_input *input = trial->input;
    karst_bits *bits = trial->state;
    for (size_t i = 0; i < input->count; i++) {
        karst_bits_from_blocks(bits, input->chunks[i].mesh.blocks, input->world.blocks,
                               KARST_BLOCK_HIDES_FACES, trial->simd);
        trial->produced += (uint64_t)__builtin_popcountll(bits->used_slabs);
    }
    return KARST_OK;
}

const bench_method bench_chunk_bits = {"slabs", sizeof(karst_bits), .run = run};
