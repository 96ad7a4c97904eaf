// `noise.2d` and `noise.3d`: grids of fBm, each written over the one before.
#include "rows.h"

typedef karst_result grid_function(const karst_noise *noise, const karst_region *region,
                                   karst_simd simd, float *values, karst_error *error);

static karst_result fill_grids(bench_trial *trial, grid_function *fill, karst_error *error) {
    const bench_input *input = trial->input;
    karst_result result = KARST_OK;
    for (size_t i = 0; i < input->count && result == KARST_OK; i++) {
        result = fill(&input->noise, &input->grids[i], trial->simd, trial->state, error);
        trial->produced += bench_volume(input->grids[i].size);
    }
    return result;
}

static karst_result run_2d(bench_trial *trial, karst_error *error) {
    return fill_grids(trial, karst_noise_grid_2d, error);
}

static karst_result run_3d(bench_trial *trial, karst_error *error) {
    return fill_grids(trial, karst_noise_grid_3d, error);
}

const bench_method bench_noise_2d = {"samples", sizeof(float[BENCH_GRID_LIMIT]), .run = run_2d};
const bench_method bench_noise_3d = {"samples", sizeof(float[BENCH_GRID_LIMIT]), .run = run_3d};
