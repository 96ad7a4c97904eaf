// "hills": the built-in generator with its default settings.
#include "inputs.h"

karst_result bench_hill_chunks(bench_input *input, bench_arena *arena, karst_error *error) {
    return bench_sample_chunks(input, bench_area(-64, 128), arena, error);
}

karst_result bench_hill_world(bench_input *input, bench_arena *arena, karst_error *error) {
    input->world.map = bench_area(-64, 64);
    return bench_source_world(input, arena, error);
}
