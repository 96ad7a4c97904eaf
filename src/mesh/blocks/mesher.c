#include "mesh/blocks/mesher.h"

#include "base/workspace.h"
#include "mesh/input.h"
#include "mesh/sorted_quads.h"

karst_result karst_block_mesher_create(const karst_allocator *allocator, karst_simd simd,
                                       karst_block_mesher **mesher, karst_error *error) {
    return create_workspace(WORKSPACE_TYPE(karst_block_mesher), allocator, simd, mesher, error);
}

void karst_block_mesher_destroy(karst_block_mesher *mesher) {
    if (!mesher) {
        return;
    }
    void *const blocks[] = {mesher->listed.runs, mesher->listed.windows,
                            mesher->unfinished,  mesher->quads,
                            mesher->faces,       mesher->lamps,
                            mesher->vertices,    mesher->indices,
                            mesher->clear,       mesher};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        memory_release(&mesher->allocator, blocks[i]);
    }
}

static karst_result take_input(karst_block_mesher *mesher, const karst_block_input *input,
                               uint32_t shading, karst_quad_mesh *mesh, karst_error *error) {
    REQUIRE(mesh, error, "the place for the mesh is NULL");
    *mesh = (karst_quad_mesh){0};
    REQUIRE(mesher && input, error, "the mesher or its input is NULL");
    REQUIRE(input->blocks || !input->filled, error, "the chunk has filled bits but no blocks");
    REQUIRE(input->blocks || !input->clear, error, "the chunk has clear bits but no blocks");
    REQUIRE(shading <= (KARST_SHADE_OCCLUSION | KARST_SHADE_LIGHT), error,
            "shading %u has unknown bits", shading);
    const bool lit = input->light && shading & KARST_SHADE_LIGHT;
    const karst_light light = lit ? *input->light : (karst_light){.uniform_sun = KARST_FULL_SUN};
    TRY(check_light(light, error));
    if (input->clear && !mesher->clear) {
        mesher->clear = memory_allocate_zeroed(&mesher->allocator, sizeof *mesher->clear);
        if (!mesher->clear) {
            return out_of_memory(error);
        }
    }
    mesher->input = *input;
    mesher->light = light;
    mesher->shading =
        (uint16_t)(light.sun || light.lamps ? shading : shading & KARST_SHADE_OCCLUSION);
    return KARST_OK;
}

static karst_result make_quads(karst_block_mesher *mesher, merge_policy policy,
                               karst_quad_mesh *mesh, karst_error *error) {
    mesher->policy = policy;
    if (!PICK_KERNEL(make_quads, mesher->simd)(mesher, mesh)) {
        *mesh = (karst_quad_mesh){0};
        return out_of_memory(error);
    }
    return KARST_OK;
}

karst_result karst_mesh_packed(karst_block_mesher *mesher, const karst_block_input *input,
                               karst_quad_mesh *mesh, karst_error *error) {
    TRY(take_input(mesher, input, KARST_SHADE_OCCLUSION | KARST_SHADE_LIGHT, mesh, error));
    return make_quads(mesher, MERGE_GEOMETRY, mesh, error);
}

karst_result karst_mesh_plain(karst_block_mesher *mesher, const karst_block_input *input,
                              uint32_t shading, karst_quad_mesh *mesh, karst_error *error) {
    TRY(take_input(mesher, input, shading, mesh, error));
    return make_quads(mesher, shading & KARST_SHADE_OCCLUSION ? MERGE_OCCLUSION : MERGE_BLOCKS,
                      mesh, error);
}

static karst_result check_plain(const karst_quad_mesh *plain, karst_error *error) {
    REQUIRE(!plain->faces, error, "a packed mesh cannot be turned into triangles");
    return check_sorted_quads(plain->quads, plain->quad_count, plain->side_starts, plain->clear,
                              KARST_SIDE_COUNT * KARST_CHUNK_VOLUME, error);
}

karst_result karst_mesh_triangles(karst_block_mesher *mesher, const karst_quad_mesh *plain,
                                  const karst_block_table *table, karst_block_triangles *triangles,
                                  karst_error *error) {
    REQUIRE(triangles, error, "the place for the triangles is NULL");
    *triangles = (karst_block_triangles){0};
    REQUIRE(mesher && plain, error, "the mesher or the mesh is NULL");
    TRY(check_plain(plain, error));
    const uint32_t vertex_count = 4 * plain->quad_count;
    const uint32_t index_count = 6 * plain->quad_count;
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->vertices, vertex_count + 4 * SPARE) ||
        !MEMORY_RESERVE(&mesher->allocator, mesher->indices, index_count + 6 * SPARE)) {
        return out_of_memory(error);
    }
    PICK_KERNEL(make_triangles, mesher->simd)
    (plain, table ? table : karst_default_blocks(), mesher->vertices, mesher->indices);
    *triangles = (karst_block_triangles){mesher->vertices, mesher->indices, vertex_count,
                                         index_count, clear_indices(plain->clear)};
    return KARST_OK;
}
