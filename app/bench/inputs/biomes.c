// "biomes": the default generator. Its boxes lie about sea level, on seeds where they are nearly
// all wooded land with caves under it, since sea and sky cost next to nothing.
#include "karst/biomes.h"
#include "inputs.h"

static karst_result wooded_box(bench_input *input, bench_arena *arena, uint32_t seed,
                               karst_error *error) {
    karst_biomes_desc *desc = bench_allocate(arena, sizeof *desc);
    if (!desc) {
        return bench_out_of_memory(error);
    }
    *desc = karst_biomes_defaults();
    desc->terrain.seed = seed;
    input->world.generator = karst_generator_biomes(desc);
    const int32_t sea = input->world.generator.sea.height;
    input->world.map = (karst_box){{-192, sea - 112, -192}, {128, sea + 128, 128}};
    return bench_source_world(input, arena, error);
}

karst_result bench_biomes_forest(bench_input *input, bench_arena *arena, karst_error *error) {
    return wooded_box(input, arena, 28, error);
}

karst_result bench_biomes_taiga(bench_input *input, bench_arena *arena, karst_error *error) {
    return wooded_box(input, arena, 21, error);
}

karst_result bench_biomes_foothills(bench_input *input, bench_arena *arena, karst_error *error) {
    return wooded_box(input, arena, 17, error);
}
