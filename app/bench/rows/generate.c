// `generate.hills`: clearing a chunk and filling it with blocks.
#include "../inputs/columns.h"
#include "rows.h"

static karst_result run(bench_trial *trial, karst_error *error) {
    const bench_input *input = trial->input;
    karst_result result = KARST_OK;
    for (size_t i = 0; i < input->count && result == KARST_OK; i++) {
        result = bench_generate_chunk(&input->world, input->chunks[i].sun.origin, trial->simd,
                                      trial->state, error);
        trial->produced += KARST_CHUNK_VOLUME;
    }
    return result;
}

const bench_method bench_generate = {"voxels", KARST_CHUNK_VOLUME, .run = run};
