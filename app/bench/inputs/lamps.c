// The chunks of "caves" with lamps in their air, and no sky, so that the sun is no work.
#include "inputs.h"

#include "../rows/rows.h"

typedef struct lamp_recipe {
    uint32_t count; // In a chunk that has air.
    bool has_neighbours;
    karst_glow glow; // 0 is a different one for each.
} lamp_recipe;

// Takes the first open cell from a random one on, in each of `count` equal parts of the chunk.
static uint32_t scatter_lamps(const karst_bits *stops, lamp_recipe recipe, uint32_t *seed,
                              karst_lamp *lamps) {
    const uint32_t part = KARST_CHUNK_VOLUME / recipe.count;
    uint32_t count = 0;
    for (uint32_t first = 0; first < KARST_CHUNK_VOLUME; first += part) {
        const uint32_t start = bench_random(seed), colours = bench_random(seed) % 0xFFF + 1;
        for (uint32_t i = 0; i < part; i++) {
            const int32_t at = (int32_t)(first + (start + i) % part);
            if (!bench_bit(stops, at % 64, at / KARST_CHUNK_AREA, at / 64 % 64)) {
                lamps[count++] = (uint32_t)at * 4096 + (recipe.glow ? recipe.glow : colours);
                break;
            }
        }
    }
    return count;
}

static karst_result light_caves(lamp_recipe recipe, bench_input *input, bench_arena *arena,
                                karst_error *error) {
    const karst_result result = bench_cave_chunks(input, arena, error);
    if (result != KARST_OK) {
        return result;
    }
    bench_chunk *chunks = bench_copy(arena, input->chunks, input->count * sizeof *chunks);
    karst_lamp *lamps =
        bench_allocate(arena, input->count * KARST_NEIGHBOURHOOD * recipe.count * sizeof *lamps);
    if (!chunks || !lamps) {
        return bench_out_of_memory(error);
    }
    uint32_t seed = 1;
    for (size_t n = 0; n < input->count; n++) {
        karst_light_input *light = &chunks[n].sun;
        for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
            light->skies[i % 3][i / 3 % 3] = NULL;
            if (recipe.has_neighbours || i == KARST_NEIGHBOURHOOD_CENTRE) {
                const uint32_t count = scatter_lamps(light->stops_light[i], recipe, &seed, lamps);
                light->lamps[i] = (karst_lamps){lamps, count};
                lamps += count;
            }
        }
    }
    input->chunks = chunks;
    return KARST_OK;
}

karst_result bench_one_lamp(bench_input *input, bench_arena *arena, karst_error *error) {
    return light_caves((lamp_recipe){1, false, BENCH_TORCH_GLOW}, input, arena, error);
}

karst_result bench_torches(bench_input *input, bench_arena *arena, karst_error *error) {
    return light_caves((lamp_recipe){32, true, BENCH_TORCH_GLOW}, input, arena, error);
}

karst_result bench_coloured_lamps(bench_input *input, bench_arena *arena, karst_error *error) {
    return light_caves((lamp_recipe){512, true, 0}, input, arena, error);
}
