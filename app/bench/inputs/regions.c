// "blocks" and "ground": what a world asks of a generator, for scattered chunks at the heights that
// hold the built-in generators' surfaces.
#include "inputs.h"

static karst_result scatter(bench_input *input, int32_t size, int32_t border, bench_arena *arena,
                            karst_error *error) {
    karst_region *regions = bench_allocate(arena, BENCH_CHUNK_LIMIT * sizeof *regions);
    if (!regions) {
        return bench_out_of_memory(error);
    }
    for (int32_t i = 0; i < BENCH_CHUNK_LIMIT; i++) {
        const karst_int3 corner = bench_scattered_corner(i);
        regions[i] =
            (karst_region){{corner.x - border, -border, corner.z - border}, {size, size, size}, 1};
    }
    input->grids = regions;
    input->count = BENCH_CHUNK_LIMIT;
    return KARST_OK;
}

karst_result bench_block_regions(bench_input *input, bench_arena *arena, karst_error *error) {
    input->world.generator.layers = KARST_LAYER_BLOCKS;
    return scatter(input, KARST_CHUNK_SIZE, 0, arena, error);
}

karst_result bench_ground_regions(bench_input *input, bench_arena *arena, karst_error *error) {
    input->world.generator.layers = KARST_LAYER_GROUND;
    return scatter(input, KARST_GROUND_SIZE, 1, arena, error);
}
