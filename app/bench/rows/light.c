// `light.*`: from occupancy bits, and sky heights or lamps, to the levels in and around a chunk.
#include "rows.h"

typedef struct light_state {
    karst_lighter *lighter;
} light_state;

uint64_t bench_sum_light(const bench_chunk *chunk, karst_light light) {
    const karst_bits *opaque = chunk->sun.stops_light[KARST_NEIGHBOURHOOD_CENTRE];
    uint64_t sum = 0;
    for (int32_t y = 0; y < KARST_CHUNK_SIZE; y++) {
        for (int32_t z = 0; z < KARST_CHUNK_SIZE; z++) {
            for (int32_t x = 0; x < KARST_CHUNK_SIZE; x++) {
                if (light.sun) {
                    sum += light.sun[karst_light_index(x, y, z)] & KARST_FULL_SUN;
                } else if (!bench_bit(opaque, x, y, z)) {
                    sum += light.uniform_sun;
                }
            }
        }
    }
    return sum;
}

uint64_t bench_sum_glows(const karst_glow *lamps) {
    uint64_t sum = 0;
    for (size_t i = 0; lamps && i < KARST_LIGHT_VOLUME; i++) {
        for (uint32_t colour = 0; colour < KARST_COLOUR_COUNT; colour++) {
            sum += karst_glow_level(lamps[i], colour);
        }
    }
    return sum;
}

static karst_result prepare(bench_trial *trial, karst_error *error) {
    light_state *state = trial->state;
    return karst_lighter_create(NULL, trial->simd, &state->lighter, error);
}

static karst_result run(bench_trial *trial, karst_error *error) {
    (void)error;
    const light_state *state = trial->state;
    for (size_t i = 0; i < trial->input->count; i++) {
        const bench_chunk *chunk = &trial->input->chunks[i];
        const karst_light light = karst_flood_light(state->lighter, &chunk->sun);
        trial->produced += light.sun || light.lamps;
        if (trial->checking) {
            trial->check += trial->method == &bench_light_lamps ? bench_sum_glows(light.lamps)
                                                                : bench_sum_light(chunk, light);
        }
    }
    return KARST_OK;
}

static void release(bench_trial *trial) {
    const light_state *state = trial->state;
    karst_lighter_destroy(state->lighter);
}

const bench_method bench_light_sun = {"arrays", sizeof(light_state), prepare, run, release};
const bench_method bench_light_lamps = {"arrays", sizeof(light_state), prepare, run, release};
