// `mesh.smooth.gpu`: from ground on the device to indexed triangles there. Its `.upload` row starts
// from ground in the processor's memory.
#include "karst/vulkan/mesher.h"
#include "rows.h"

typedef struct gpu_state {
    karst_gpu_mesher *mesher;
    uint64_t triangles;
} gpu_state;

static karst_result upload(const bench_trial *trial, karst_error *error) {
    const gpu_state *state = trial->state;
    karst_gpu_mesher_clear(state->mesher);
    karst_result result = KARST_OK;
    for (size_t i = 0; i < trial->input->count && result == KARST_OK; i++) {
        result = karst_gpu_mesher_add(state->mesher, &trial->input->grounds[i], error);
    }
    return result;
}

static karst_result prepare(bench_trial *trial, karst_error *error) {
    gpu_state *state = trial->state;
    const karst_result result =
        karst_gpu_mesher_create(trial->input->device, &state->mesher, error);
    return result == KARST_OK ? upload(trial, error) : result;
}

// Only the untimed pass reads the meshes back.
static karst_result run(bench_trial *trial, karst_error *error) {
    gpu_state *state = trial->state;
    karst_result result = karst_gpu_mesher_run(state->mesher, error);
    for (uint32_t i = 0; trial->checking && i < trial->input->count && result == KARST_OK; i++) {
        karst_smooth_triangles mesh;
        result = karst_gpu_mesher_read(state->mesher, i, &mesh, error);
        state->triangles += mesh.index_count / 3;
        for (uint32_t corner = 0; corner < mesh.index_count; corner++) {
            trial->check += bench_vertex_check(&mesh.vertices[mesh.indices[corner]]);
        }
    }
    trial->produced = state->triangles;
    return result;
}

static karst_result upload_and_run(bench_trial *trial, karst_error *error) {
    const karst_result result = upload(trial, error);
    return result == KARST_OK ? run(trial, error) : result;
}

static void release(bench_trial *trial) {
    const gpu_state *state = trial->state;
    karst_gpu_mesher_destroy(state->mesher);
}

const bench_method bench_mesh_gpu = {"triangles", sizeof(gpu_state), prepare, run, release};
const bench_method bench_mesh_gpu_upload = {"triangles", sizeof(gpu_state), prepare, upload_and_run,
                                            release};
