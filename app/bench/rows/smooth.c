// `mesh.smooth.cpu`: from ground and light to indexed triangles with normals and materials.
#include "rows.h"

typedef struct smooth_state {
    karst_smooth_mesher *mesher;
} smooth_state;

static karst_result prepare(bench_trial *trial, karst_error *error) {
    smooth_state *state = trial->state;
    return karst_smooth_mesher_create(NULL, trial->simd, &state->mesher, error);
}

static karst_result run(bench_trial *trial, karst_error *error) {
    const smooth_state *state = trial->state;
    karst_result result = KARST_OK;
    for (size_t i = 0; i < trial->input->count && result == KARST_OK; i++) {
        karst_smooth_triangles mesh;
        result = karst_mesh_ground(state->mesher, &trial->input->grounds[i], &mesh, error);
        trial->produced += mesh.index_count / 3;
        trial->check += trial->checking ? mesh.vertex_count : 0;
    }
    return result;
}

static void release(bench_trial *trial) {
    const smooth_state *state = trial->state;
    karst_smooth_mesher_destroy(state->mesher);
}

const bench_method bench_mesh_smooth = {"triangles", sizeof(smooth_state), prepare, run, release};
