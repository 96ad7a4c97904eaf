// Grids for the default noise, at scattered chunks' corners on both sides of zero.
#include "inputs.h"

karst_result bench_scatter_grids(bench_input *input, const bench_grids *wanted, bench_arena *arena,
                                 karst_error *error) {
    karst_region *grids = bench_allocate(arena, (size_t)wanted->count * sizeof *grids);
    if (!grids) {
        return bench_out_of_memory(error);
    }
    for (int32_t i = 0; i < wanted->count; i++) {
        grids[i] = (karst_region){bench_scattered_corner(i), wanted->size, .step = 1};
    }
    input->grids = grids;
    input->count = (size_t)wanted->count;
    input->noise = karst_noise_defaults();
    input->noise.frequency = wanted->frequency;
    input->noise.octaves = wanted->octaves;
    return KARST_OK;
}
