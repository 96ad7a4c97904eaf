// `far.*`: what a world does for distant blocks, on scattered columns of levels 1 to 9.
#include "../inputs/inputs.h"
#include "karst/far_mesh.h"
#include "rows.h"

#include <string.h>

enum { LEVELS = 9 };

typedef struct far_state {
    karst_far_mesher *mesher;
    // A chunk uses the first of each, and a seam both.
    karst_block blocks[2][KARST_FAR_VOLUME];
    uint8_t tops[2][KARST_FAR_VOLUME];
} far_state;

static karst_result prepare(bench_trial *trial, karst_error *error) {
    far_state *state = trial->state;
    return karst_far_mesher_create(NULL, trial->simd, &state->mesher, error);
}

static void release(bench_trial *trial) {
    const far_state *state = trial->state;
    karst_far_mesher_destroy(state->mesher);
}

// The samples of a box of cells, which is counted from `corner`.
static karst_region region_of(karst_int3 corner, karst_box box, int32_t level) {
    const int32_t step = 1 << level;
    return (karst_region){{(corner.x + box.min.x) * step + step / 2, (corner.y + box.min.y) * step,
                           (corner.z + box.min.z) * step + step / 2},
                          {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z},
                          step};
}

static karst_result sample(bench_trial *trial, karst_region region, int slot,
                           karst_far_cells *cells, karst_error *error) {
    far_state *state = trial->state;
    const karst_generator *generator = &trial->input->world.generator;
    const size_t count = bench_volume(region.size);
    const karst_fill fill = {region, memset(state->blocks[slot], KARST_AIR, count), NULL,
                             trial->simd, memset(state->tops[slot], 0, count)};
    *cells = (karst_far_cells){.blocks = fill.blocks, .tops = fill.tops};
    return generator->fill(generator->context, &fill, error);
}

static const karst_box bordered = {
    {-1, -1, -1}, {KARST_CHUNK_SIZE + 1, KARST_CHUNK_SIZE + 1, KARST_CHUNK_SIZE + 1}};

// Work on the chunk whose lowest cell is `corner`.
typedef karst_result chunk_work(bench_trial *trial, karst_int3 corner, int32_t level,
                                karst_error *error);

static karst_result sample_chunk(bench_trial *trial, karst_int3 corner, int32_t level,
                                 karst_error *error) {
    karst_far_cells cells;
    trial->produced += KARST_FAR_VOLUME;
    return sample(trial, region_of(corner, bordered, level), 0, &cells, error);
}

static karst_result mesh_chunk(bench_trial *trial, karst_int3 corner, int32_t level,
                               karst_error *error) {
    const far_state *state = trial->state;
    karst_far_cells cells;
    karst_far_mesh mesh = {0};
    karst_result result = sample(trial, region_of(corner, bordered, level), 0, &cells, error);
    if (result == KARST_OK) {
        result = karst_mesh_far(state->mesher, &cells, level, &mesh, error);
    }
    trial->produced += mesh.quad_count;
    return result;
}

static karst_result mesh_seam(bench_trial *trial, karst_int3 corner, int32_t level,
                              karst_error *error) {
    const far_state *state = trial->state;
    karst_far_seam seam = {
        .level = level, .side = corner.x & KARST_CHUNK_SIZE ? KARST_SIDE_POS_X : KARST_SIDE_NEG_Z};
    const karst_int3 fine_corner = {2 * corner.x, 2 * corner.y, 2 * corner.z};
    const karst_box coarse = karst_far_seam_box(seam.side, KARST_SEAM_COARSE);
    const karst_box fine = karst_far_seam_box(seam.side, KARST_SEAM_FINE);
    karst_far_mesh mesh = {0};
    karst_result result = sample(trial, region_of(corner, coarse, level), 0, &seam.coarse, error);
    if (result == KARST_OK) {
        result = sample(trial, region_of(fine_corner, fine, level - 1), 1, &seam.fine, error);
    }
    if (result == KARST_OK) {
        result = karst_mesh_far_seam(state->mesher, &seam, &mesh, error);
    }
    trial->produced += mesh.quad_count;
    return result;
}

// Bounds each column, and works on the chunks of its span.
static karst_result run_columns(bench_trial *trial, chunk_work *work, karst_error *error) {
    const karst_generator *generator = &trial->input->world.generator;
    karst_result result = KARST_OK;
    for (int32_t i = 0; i < (int32_t)trial->input->count && result == KARST_OK; i++) {
        const int32_t level = 1 + i % LEVELS;
        karst_int3 corner = bench_scattered_corner(i);
        const karst_region columns = region_of(corner, bordered, level);
        karst_span span = {0};
        result = generator->bound(generator->context, &columns, trial->simd, &span, error);
        for (corner.y = span.bottom >> level & -KARST_CHUNK_SIZE;
             result == KARST_OK && corner.y * columns.step < span.top;
             corner.y += KARST_CHUNK_SIZE) {
            result = work(trial, corner, level, error);
        }
    }
    return result;
}

static karst_result run_sampling(bench_trial *trial, karst_error *error) {
    return run_columns(trial, sample_chunk, error);
}

static karst_result run_meshing(bench_trial *trial, karst_error *error) {
    return run_columns(trial, mesh_chunk, error);
}

static karst_result run_seams(bench_trial *trial, karst_error *error) {
    return run_columns(trial, mesh_seam, error);
}

const bench_method bench_far_sample = {"cells", sizeof(far_state), .run = run_sampling};
const bench_method bench_far_mesh = {"quads", sizeof(far_state), prepare, run_meshing, release};
const bench_method bench_far_seam = {"quads", sizeof(far_state), prepare, run_seams, release};
