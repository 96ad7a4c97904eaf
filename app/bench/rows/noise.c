// `noise.2d`, `noise.3d` and `noise.point`: grids of fBm, each written over the one before.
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

static karst_result unwarped_grid(const karst_noise *noise, const karst_region *region,
                                  karst_simd simd, float *values, karst_error *error) {
    return karst_noise_grid_2d(noise, NULL, region, simd, values, error);
}

static karst_result run_2d(bench_trial *trial, karst_error *error) {
    return fill_grids(trial, unwarped_grid, error);
}

static karst_result run_3d(bench_trial *trial, karst_error *error) {
    return fill_grids(trial, karst_noise_grid_3d, error);
}

// The point functions take no cap on the instruction set. A grid that is one high is 2D.
static karst_result sample_points(const karst_noise *noise, const karst_region *region,
                                  karst_simd simd, float *values, karst_error *error) {
    (void)simd;
    (void)error;
    const karst_int3 origin = region->origin, size = region->size;
    for (int32_t y = origin.y; y < origin.y + size.y; y++) {
        for (int32_t z = origin.z; z < origin.z + size.z; z++) {
            for (int32_t x = origin.x; x < origin.x + size.x; x++) {
                *values++ = size.y == 1 ? karst_noise_2d(noise, NULL, x, z)
                                        : karst_noise_3d(noise, x, y, z);
            }
        }
    }
    return KARST_OK;
}

static karst_result run_points(bench_trial *trial, karst_error *error) {
    return fill_grids(trial, sample_points, error);
}

const bench_method bench_noise_2d = {"samples", sizeof(float[BENCH_GRID_LIMIT]), .run = run_2d};
const bench_method bench_noise_3d = {"samples", sizeof(float[BENCH_GRID_LIMIT]), .run = run_3d};
const bench_method bench_noise_point = {"samples", sizeof(float[BENCH_GRID_LIMIT]),
                                        .run = run_points};
