// "few-lamps" and "many-lamps": the chunks of "caves", with lamps of four colours on their floors.
#include "../rows/rows.h"
#include "inputs.h"

enum { FEW_LAMPS = 4, MANY_LAMPS = 256 };

static bool is_on_floor(const karst_bits *filled, karst_int3 cell) {
    return cell.y > 0 && !bench_bit(filled, cell.x, cell.y, cell.z) &&
           bench_bit(filled, cell.x, cell.y - 1, cell.z);
}

// Places up to `wanted` lamps, and returns how many.
static uint32_t place_lamps(const karst_bits *filled, karst_free_lamp *lamps, uint32_t wanted) {
    uint32_t count = 0;
    for (int32_t turn = 0; turn < KARST_CHUNK_VOLUME && count < wanted; turn++) {
        const int32_t index = bench_scattered(turn, KARST_CHUNK_VOLUME);
        const karst_int3 cell = {index & 63, index >> 12, index >> 6 & 63};
        if (is_on_floor(filled, cell)) {
            const karst_glow glow = karst_default_blocks()->types[KARST_LAMP + count % 4].glow;
            lamps[count++] = (karst_free_lamp){cell, glow};
        }
    }
    return count;
}

static bool light_chunk(bench_chunk *chunk, karst_lighter *lighter, uint32_t wanted,
                        bench_arena *arena) {
    karst_free_lamp lamps[MANY_LAMPS];
    karst_light_input input = chunk->sun;
    input.free_lamps = lamps;
    input.free_lamp_count = place_lamps(chunk->mesh.filled, lamps, wanted);
    chunk->mesh.light = bench_keep_light(karst_flood_light(lighter, &input), arena);
    return chunk->mesh.light;
}

static karst_result light_caves(bench_input *input, uint32_t lamps_in_each, bench_arena *arena,
                                karst_error *error) {
    karst_lighter *lighter = NULL;
    karst_result result = bench_cave_chunks(input, arena, error);
    if (result == KARST_OK) {
        result = karst_lighter_create(NULL, KARST_SIMD_BEST, &lighter, error);
    }
    if (result != KARST_OK) {
        return result;
    }
    bench_chunk *chunks = bench_copy(arena, input->chunks, input->count * sizeof *chunks);
    bool is_lit = chunks;
    for (size_t i = 0; i < input->count && is_lit; i++) {
        is_lit = light_chunk(&chunks[i], lighter, lamps_in_each, arena);
    }
    karst_lighter_destroy(lighter);
    input->chunks = chunks;
    return is_lit ? KARST_OK : bench_out_of_memory(error);
}

karst_result bench_few_lamp_chunks(bench_input *input, bench_arena *arena, karst_error *error) {
    return light_caves(input, FEW_LAMPS, arena, error);
}

karst_result bench_many_lamp_chunks(bench_input *input, bench_arena *arena, karst_error *error) {
    return light_caves(input, MANY_LAMPS, arena, error);
}
