// `generate.*`: clearing a chunk's blocks or ground, and having a built-in generator fill them.
#include "../inputs/columns.h"
#include "karst/grid.h"
#include "rows.h"

static karst_result generate(bench_trial *trial, karst_terrain_desc desc,
                             karst_generator (*create)(const karst_terrain_desc *desc),
                             karst_error *error) {
    const bench_input *input = trial->input;
    desc.layer = input->world.generator.layers;
    const karst_world_desc world = {.generator = create(&desc)};
    karst_result result = KARST_OK;
    for (size_t i = 0; i < input->count && result == KARST_OK; i++) {
        const karst_grid grid = {input->grids[i], trial->state};
        result = desc.layer == KARST_LAYER_GROUND
                     ? karst_grid_fill(&grid, &world.generator, trial->simd, error)
                     : bench_generate_chunk(&world, grid.region.origin, trial->simd, trial->state,
                                            error);
        trial->produced += bench_volume(grid.region.size);
    }
    return result;
}

static karst_result run_hills(bench_trial *trial, karst_error *error) {
    return generate(trial, karst_hills_defaults(), karst_generator_hills, error);
}

static karst_result run_ridged(bench_trial *trial, karst_error *error) {
    return generate(trial, karst_ridged_defaults(), karst_generator_ridged, error);
}

static karst_result run_caves(bench_trial *trial, karst_error *error) {
    return generate(trial, karst_caves_defaults(), karst_generator_caves, error);
}

enum { STATE_SIZE = KARST_GROUND_VOLUME * sizeof(karst_ground) };

const bench_method bench_generate_hills = {"voxels", STATE_SIZE, .run = run_hills};
const bench_method bench_generate_ridged = {"voxels", STATE_SIZE, .run = run_ridged};
const bench_method bench_generate_caves = {"voxels", STATE_SIZE, .run = run_caves};
