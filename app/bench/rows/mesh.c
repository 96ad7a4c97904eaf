// `mesh.blocks.*`: from blocks, occupancy bits and light to quads, and from quads to triangles.
#include "rows.h"

enum { FULL_SHADING = KARST_SHADE_OCCLUSION | KARST_SHADE_LIGHT, PACKED = 1 << 30 };

typedef struct mesh_state {
    karst_block_mesher *mesher;
    karst_quad_mesh quads[BENCH_CHUNK_LIMIT]; // What the triangles are made from.
} mesh_state;

static karst_result create_mesher(bench_trial *trial, karst_error *error) {
    mesh_state *state = trial->state;
    return karst_block_mesher_create(NULL, trial->simd, &state->mesher, error);
}

static void destroy_mesher(bench_trial *trial) {
    const mesh_state *state = trial->state;
    karst_block_mesher_destroy(state->mesher);
}

static uint64_t area_of(const karst_quad_mesh *mesh) {
    uint64_t area = 0;
    for (uint32_t i = 0; i < mesh->quad_count; i++) {
        area += karst_quad_width(mesh->quads[i]) * karst_quad_height(mesh->quads[i]);
    }
    return area;
}

// `style` is PACKED, or the shading of a plain mesh.
static karst_result make_quads(bench_trial *trial, uint32_t style, karst_error *error) {
    const mesh_state *state = trial->state;
    for (size_t i = 0; i < trial->input->count; i++) {
        const karst_block_input *chunk = &trial->input->chunks[i].mesh;
        karst_quad_mesh mesh;
        const karst_result result =
            style == PACKED ? karst_mesh_packed(state->mesher, chunk, &mesh, error)
                            : karst_mesh_plain(state->mesher, chunk, style, &mesh, error);
        if (result != KARST_OK) {
            return result;
        }
        trial->produced += mesh.quad_count;
        trial->check += trial->checking ? area_of(&mesh) : 0;
    }
    return KARST_OK;
}

static karst_result run_plain(bench_trial *trial, karst_error *error) {
    return make_quads(trial, 0, error);
}

static karst_result run_occluded(bench_trial *trial, karst_error *error) {
    return make_quads(trial, KARST_SHADE_OCCLUSION, error);
}

static karst_result run_lit(bench_trial *trial, karst_error *error) {
    return make_quads(trial, FULL_SHADING, error);
}

static karst_result run_packed(bench_trial *trial, karst_error *error) {
    return make_quads(trial, PACKED, error);
}

static bool keep_quads(karst_quad_mesh *mesh, bench_arena *arena) {
    const karst_face_lamps *lamps = mesh->lamps;
    mesh->quads = bench_copy(arena, mesh->quads, mesh->quad_count * sizeof(karst_quad));
    mesh->lamps = lamps ? bench_copy(arena, lamps, mesh->quad_count * sizeof *lamps) : NULL;
    return mesh->quads && (mesh->lamps || !lamps);
}

static karst_result keep_lit_quads(bench_trial *trial, karst_error *error) {
    mesh_state *state = trial->state;
    karst_result result = create_mesher(trial, error);
    for (size_t i = 0; i < trial->input->count && result == KARST_OK; i++) {
        karst_quad_mesh *mesh = &state->quads[i];
        result = karst_mesh_plain(state->mesher, &trial->input->chunks[i].mesh, FULL_SHADING, mesh,
                                  error);
        if (result == KARST_OK) {
            result = keep_quads(mesh, &trial->arena) ? KARST_OK : bench_out_of_memory(error);
        }
    }
    return result;
}

static karst_result run_triangles(bench_trial *trial, karst_error *error) {
    const mesh_state *state = trial->state;
    for (size_t i = 0; i < trial->input->count; i++) {
        karst_block_triangles triangles;
        const karst_result result = karst_mesh_triangles(
            state->mesher, &state->quads[i], trial->input->world.blocks, &triangles, error);
        if (result != KARST_OK) {
            return result;
        }
        trial->produced += triangles.index_count / 3;
    }
    return KARST_OK;
}

const bench_method bench_mesh_plain = {"quads", sizeof(mesh_state), create_mesher, run_plain,
                                       destroy_mesher};
const bench_method bench_mesh_occluded = {"quads", sizeof(mesh_state), create_mesher, run_occluded,
                                          destroy_mesher};
const bench_method bench_mesh_lit = {"quads", sizeof(mesh_state), create_mesher, run_lit,
                                     destroy_mesher};
const bench_method bench_mesh_packed = {"quads", sizeof(mesh_state), create_mesher, run_packed,
                                        destroy_mesher};
const bench_method bench_mesh_triangles = {"triangles", sizeof(mesh_state), keep_lit_quads,
                                           run_triangles, destroy_mesher};
