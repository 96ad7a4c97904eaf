// "hills": the built-in generator with its default settings.
#include "inputs.h"

karst_world_desc bench_endless_world(karst_generator generator) {
    const int32_t far = KARST_COORDINATE_LIMIT;
    return (karst_world_desc){.generator = generator,
                              .map = {{-far, -2048, -far}, {far, 2048, far}}};
}

karst_result bench_hill_chunks(bench_input *input, bench_arena *arena, karst_error *error) {
    input->world = bench_endless_world(karst_generator_hills(NULL));
    return bench_sample_chunks(input, bench_area(-64, 128), arena, error);
}

karst_result bench_hill_world(bench_input *input, bench_arena *arena, karst_error *error) {
    input->world = bench_endless_world(karst_generator_hills(NULL));
    input->world.map = bench_area(-64, 64);
    return bench_source_world(input, arena, error);
}
