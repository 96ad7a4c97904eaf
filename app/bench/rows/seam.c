// `mesh.smooth.seam`: from two slabs of samples to the triangles that join their levels.
#include "rows.h"

#include "karst/seam.h"

typedef struct seam_state {
    karst_smooth_mesher *mesher;
    karst_seam_input seams[BENCH_CHUNK_LIMIT];
} seam_state;

static int32_t within(int32_t wanted, int32_t low, int32_t high) {
    return wanted >= low && wanted < high ? wanted : low;
}

// The upright sides of chunks of level 1, in a row along X.
static karst_result sample_seam(bench_trial *trial, uint32_t number, karst_seam_input *seam,
                                karst_error *error) {
    static const int32_t sides[] = {KARST_SIDE_NEG_X, KARST_SIDE_NEG_Z, KARST_SIDE_POS_X,
                                    KARST_SIDE_POS_Z};
    const karst_world_desc *world = &trial->input->world;
    const karst_box map = world->map;
    const karst_int3 origin = {within((int32_t)number * 2 * KARST_CHUNK_SIZE, map.min.x, map.max.x),
                               within(-KARST_CHUNK_SIZE / 2, map.min.y, map.max.y),
                               within(0, map.min.z, map.max.z)};
    *seam = (karst_seam_input){.iso = world->iso, .level = 1, .side = sides[number % 4]};
    karst_result result = KARST_OK;
    for (int32_t which = 0; which < KARST_SEAM_LEVELS && result == KARST_OK; which++) {
        const karst_box box = karst_seam_box(seam->side, which);
        const int32_t step = 1 << which;
        karst_grid grid = {
            .region = {{origin.x + box.min.x * step, origin.y + box.min.y * step,
                        origin.z + box.min.z * step},
                       {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z},
                       step}};
        seam->slabs[which].samples = grid.samples =
            bench_allocate(&trial->arena, bench_volume(grid.region.size) * sizeof(karst_ground));
        result = grid.samples ? karst_grid_fill(&grid, &world->generator, trial->simd, error)
                              : bench_out_of_memory(error);
    }
    return result;
}

static karst_result prepare(bench_trial *trial, karst_error *error) {
    seam_state *state = trial->state;
    karst_result result = karst_smooth_mesher_create(NULL, trial->simd, &state->mesher, error);
    for (uint32_t i = 0; i < trial->input->count && result == KARST_OK; i++) {
        result = sample_seam(trial, i, &state->seams[i], error);
    }
    return result;
}

static karst_result run(bench_trial *trial, karst_error *error) {
    const seam_state *state = trial->state;
    karst_result result = KARST_OK;
    for (size_t i = 0; i < trial->input->count && result == KARST_OK; i++) {
        karst_smooth_triangles mesh;
        result = karst_mesh_seam(state->mesher, &state->seams[i], &mesh, error);
        trial->produced += mesh.index_count / 3;
    }
    return result;
}

static void release(bench_trial *trial) {
    const seam_state *state = trial->state;
    karst_smooth_mesher_destroy(state->mesher);
}

const bench_method bench_mesh_seam = {"triangles", sizeof(seam_state), prepare, run, release};
