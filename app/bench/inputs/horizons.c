// "hills", "caves", "mountains" and "biomes": generators to be seen from afar.
#include "inputs.h"
#include "karst/biomes.h"

enum { COLUMNS = 45 };

karst_result bench_far_hills(bench_input *input, bench_arena *arena, karst_error *error) {
    (void)arena, (void)error;
    input->world.generator = karst_generator_hills(NULL);
    input->count = COLUMNS;
    return KARST_OK;
}

karst_result bench_far_caves(bench_input *input, bench_arena *arena, karst_error *error) {
    (void)arena, (void)error;
    input->world.generator = karst_generator_caves(NULL);
    input->count = COLUMNS;
    return KARST_OK;
}

karst_result bench_far_biomes(bench_input *input, bench_arena *arena, karst_error *error) {
    (void)arena, (void)error;
    input->world.generator = karst_generator_biomes(NULL);
    input->count = COLUMNS;
    return KARST_OK;
}

karst_result bench_far_mountains(bench_input *input, bench_arena *arena, karst_error *error) {
    karst_terrain_desc desc = karst_ridged_defaults();
    desc.amplitude = 1000;
    desc.frequency = 0.0004F;
    const karst_terrain_desc *kept = bench_copy(arena, &desc, sizeof desc);
    input->world.generator = karst_generator_ridged(kept);
    input->count = COLUMNS;
    return kept ? KARST_OK : bench_out_of_memory(error);
}
