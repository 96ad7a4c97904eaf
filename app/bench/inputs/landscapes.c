// Whole maps of the built-in generators with their defaults, in either layer.
#include "inputs.h"

static karst_result landscape(bench_input *input, bench_arena *arena, bool has_caves,
                              uint32_t layer, karst_error *error) {
    karst_terrain_desc *terrain = bench_allocate(arena, sizeof *terrain);
    if (!terrain) {
        return bench_out_of_memory(error);
    }
    *terrain = has_caves ? karst_caves_defaults() : karst_hills_defaults();
    terrain->layer = layer;
    input->world.generator =
        has_caves ? karst_generator_caves(terrain) : karst_generator_hills(terrain);
    input->world.map = bench_area(-64, 64);
    return bench_source_world(input, arena, error);
}

karst_result bench_block_hills(bench_input *input, bench_arena *arena, karst_error *error) {
    return landscape(input, arena, false, KARST_LAYER_BLOCKS, error);
}

karst_result bench_block_caves(bench_input *input, bench_arena *arena, karst_error *error) {
    return landscape(input, arena, true, KARST_LAYER_BLOCKS, error);
}

karst_result bench_ground_hills(bench_input *input, bench_arena *arena, karst_error *error) {
    return landscape(input, arena, false, KARST_LAYER_GROUND, error);
}

karst_result bench_ground_caves(bench_input *input, bench_arena *arena, karst_error *error) {
    return landscape(input, arena, true, KARST_LAYER_GROUND, error);
}
