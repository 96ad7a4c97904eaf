// Worlds with chunks to edit and save.
#include "inputs.h"
#include "karst/biomes.h"

static void edit_chunks(bench_input *input, karst_box chunks) {
    input->save.chunks = chunks;
    input->count = bench_volume((karst_int3){
        chunks.max.x - chunks.min.x, chunks.max.y - chunks.min.y, chunks.max.z - chunks.min.z});
}

karst_result bench_saved_box(bench_input *input, bench_arena *arena, karst_error *error) {
    const karst_result result = bench_biomes_forest(input, arena, error);
    edit_chunks(input, (karst_box){{-3, -2, -3}, {2, 3, 2}});
    return result;
}

// The layer of chunks that holds the surface, which is the dearest to save.
static karst_result surface(bench_input *input, bench_arena *arena, uint32_t layer, bool rewrites,
                            karst_error *error) {
    const karst_result result = bench_biomes_forest(input, arena, error);
    if (result == KARST_OK) {
        karst_biomes_desc *desc = (karst_biomes_desc *)input->world.generator.context;
        desc->terrain.layer = layer;
        input->world.generator = karst_generator_biomes(desc);
        input->world.map = bench_area(0, KARST_CHUNK_SIZE);
        input->save.rewrites = rewrites;
        edit_chunks(input, (karst_box){{-4, 0, -4}, {4, 1, 4}});
    }
    return result;
}

karst_result bench_touched_blocks(bench_input *input, bench_arena *arena, karst_error *error) {
    return surface(input, arena, KARST_LAYER_BLOCKS, false, error);
}

karst_result bench_rewritten_blocks(bench_input *input, bench_arena *arena, karst_error *error) {
    return surface(input, arena, KARST_LAYER_BLOCKS, true, error);
}

karst_result bench_touched_ground(bench_input *input, bench_arena *arena, karst_error *error) {
    return surface(input, arena, KARST_LAYER_GROUND, false, error);
}

karst_result bench_rewritten_ground(bench_input *input, bench_arena *arena, karst_error *error) {
    return surface(input, arena, KARST_LAYER_GROUND, true, error);
}

static karst_result edited_hills(bench_input *input, karst_box chunks) {
    input->save.chunks = chunks;
    input->count = 1;
    return KARST_OK;
}

karst_result bench_small_save(bench_input *input, bench_arena *arena, karst_error *error) {
    (void)arena, (void)error;
    return edited_hills(input, (karst_box){{-2, 0, -1}, {3, 1, 1}});
}

karst_result bench_large_save(bench_input *input, bench_arena *arena, karst_error *error) {
    (void)arena, (void)error;
    return edited_hills(input, (karst_box){{-50, 0, -50}, {50, 1, 50}});
}
