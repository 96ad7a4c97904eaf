// Grids for four octaves of fBm: many of a chunk's size, or one large one.
#include "inputs.h"

static const float BROAD = 0.02f, FINE = 0.05f;
static const karst_int3 SQUARE = {64, 1, 64}, CUBE = {64, 64, 64};
enum { SQUARE_COUNT = 256, CUBE_COUNT = 16 };

// Grids at scattered chunks' corners, on both sides of zero.
static karst_result scatter(bench_input *input, int32_t count, karst_int3 size, float frequency,
                            bench_arena *arena, karst_error *error) {
    karst_region *grids = bench_allocate(arena, (size_t)count * sizeof *grids);
    if (!grids) {
        return bench_out_of_memory(error);
    }
    for (int32_t i = 0; i < count; i++) {
        const karst_int3 origin = {(i * 37 % 101 - 50) * KARST_CHUNK_SIZE,
                                   (i % 7 - 3) * KARST_CHUNK_SIZE,
                                   (i * 59 % 103 - 51) * KARST_CHUNK_SIZE};
        grids[i] = (karst_region){origin, size, .step = 1};
    }
    input->grids = grids;
    input->count = (size_t)count;
    input->noise = karst_noise_defaults();
    input->noise.frequency = frequency;
    return KARST_OK;
}

karst_result bench_broad_squares(bench_input *input, bench_arena *arena, karst_error *error) {
    return scatter(input, SQUARE_COUNT, SQUARE, BROAD, arena, error);
}

karst_result bench_fine_squares(bench_input *input, bench_arena *arena, karst_error *error) {
    return scatter(input, SQUARE_COUNT, SQUARE, FINE, arena, error);
}

karst_result bench_large_square(bench_input *input, bench_arena *arena, karst_error *error) {
    return scatter(input, 1, (karst_int3){1024, 1, 1024}, BROAD, arena, error);
}

karst_result bench_broad_cubes(bench_input *input, bench_arena *arena, karst_error *error) {
    return scatter(input, CUBE_COUNT, CUBE, BROAD, arena, error);
}

karst_result bench_fine_cubes(bench_input *input, bench_arena *arena, karst_error *error) {
    return scatter(input, CUBE_COUNT, CUBE, FINE, arena, error);
}

karst_result bench_large_cube(bench_input *input, bench_arena *arena, karst_error *error) {
    return scatter(input, 1, (karst_int3){128, 128, 128}, BROAD, arena, error);
}
