// The queue flood fills that the tests check light against.
#include "bench/rows/rows.h"
#include "rivals.h"
#include "twins/sun.h"

typedef struct queue_state {
    uint8_t levels[KARST_LIGHT_VOLUME];
    karst_glow glows[KARST_LIGHT_VOLUME];
    twin_lighter *lighter;
} queue_state;

static karst_result prepare(bench_trial *trial, karst_error *error) {
    queue_state *state = trial->state;
    state->lighter = twin_lighter_create((karst_int3){0});
    return state->lighter ? KARST_OK : bench_out_of_memory(error);
}

static karst_result run_with_neighbours(bench_trial *trial, karst_error *error) {
    (void)error;
    queue_state *state = trial->state;
    for (size_t i = 0; i < trial->input->count; i++) {
        const bench_chunk *chunk = &trial->input->chunks[i];
        twin_flood_sun(state->lighter, &chunk->sun, state->levels);
        trial->produced++;
        if (trial->checking) {
            trial->check += bench_sum_light(chunk, (karst_light){.sun = state->levels});
        }
    }
    return KARST_OK;
}

static karst_result run_alone(bench_trial *trial, karst_error *error) {
    (void)error;
    queue_state *state = trial->state;
    for (size_t i = 0; i < trial->input->count; i++) {
        twin_flood_sun_alone(state->lighter, &trial->input->chunks[i].sun, state->levels);
        trial->produced++;
        for (size_t cell = 0; trial->checking && cell < KARST_CHUNK_VOLUME; cell++) {
            trial->check += state->levels[cell];
        }
    }
    return KARST_OK;
}

static karst_result run_lamps(bench_trial *trial, karst_error *error) {
    (void)error;
    queue_state *state = trial->state;
    for (size_t i = 0; i < trial->input->count; i++) {
        twin_flood_lamps(state->lighter, &trial->input->chunks[i].sun, state->glows);
        trial->produced++;
        trial->check += trial->checking ? bench_sum_glows(state->glows) : 0;
    }
    return KARST_OK;
}

static void release(bench_trial *trial) {
    const queue_state *state = trial->state;
    twin_lighter_destroy(state->lighter);
}

const bench_method rival_queue = {"arrays", sizeof(queue_state), prepare, run_with_neighbours,
                                  release};
const bench_method rival_queue_alone = {"arrays", sizeof(queue_state), prepare, run_alone, release};
const bench_method rival_queue_lamps = {"arrays", sizeof(queue_state), prepare, run_lamps, release};
