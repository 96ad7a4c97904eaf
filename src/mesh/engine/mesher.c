#include "mesh/engine/mesher.h"

#include "base/memory.h"

enum { ALL_CONVENTIONS = KARST_ENGINE_LEFT_HANDED | KARST_ENGINE_CLOCKWISE | KARST_ENGINE_V_UP };

karst_engine_desc karst_engine_defaults(void) {
    return (karst_engine_desc){.bake_light = 1, .occlusion_strength = 1};
}

karst_result karst_engine_mesher_create(const karst_engine_desc *desc, karst_engine_mesher **mesher,
                                        karst_error *error) {
    REQUIRE(mesher, error, "the place for the engine mesher is NULL");
    *mesher = NULL;
    const karst_engine_desc settings = desc ? *desc : karst_engine_defaults();
    REQUIRE(settings.conventions <= ALL_CONVENTIONS, error, "%u has bits that are no convention",
            settings.conventions);
    REQUIRE(settings.occlusion_strength >= 0 && settings.occlusion_strength <= 1, error,
            "the strength of occlusion must be from 0 to 1");
    TRY(karst_simd_check(settings.simd, error));
    TRY(check_allocator(&settings.allocator, error));
    karst_engine_mesher *made = memory_allocate_zeroed(&settings.allocator, sizeof *made);
    if (!made) {
        return out_of_memory(error);
    }
    made->allocator = settings.allocator;
    made->simd = settings.simd;
    made->z_sign = settings.conventions & KARST_ENGINE_LEFT_HANDED ? -1 : 1;
    made->v_sign = settings.conventions & KARST_ENGINE_V_UP ? -1 : 1;
    made->is_clockwise = settings.conventions & KARST_ENGINE_CLOCKWISE;
    fill_tints(&made->tints, settings.palette, settings.bake_light, settings.occlusion_strength);
    *mesher = made;
    return KARST_OK;
}

void karst_engine_mesher_destroy(karst_engine_mesher *mesher) {
    if (mesher) {
        memory_release(&mesher->allocator, mesher->vertices);
        memory_release(&mesher->allocator, mesher->indices);
        memory_release(&mesher->allocator, mesher);
    }
}

static karst_result make_room(karst_engine_mesher *mesher, const karst_block_triangles *blocks,
                              const karst_smooth_triangles *ground, karst_error *error) {
    REQUIRE((blocks->vertices || !blocks->vertex_count) &&
                (blocks->indices || !blocks->index_count) &&
                (ground->vertices || !ground->vertex_count) &&
                (ground->indices || !ground->index_count),
            error, "an array of the triangles is NULL");
    REQUIRE(blocks->index_count % 3 == 0 && ground->index_count % 3 == 0 &&
                (uint64_t)blocks->clear.cut_out + blocks->clear.translucent <= blocks->index_count,
            error, "the counts of indices make no sense");
    const size_t vertices = (size_t)blocks->vertex_count + ground->vertex_count;
    const size_t indices = (size_t)blocks->index_count + ground->index_count;
    if (vertices > INT32_MAX || indices > INT32_MAX) {
        return FAIL(error, KARST_ERROR_LIMIT, "the mesh has over %d vertices or indices",
                    INT32_MAX);
    }
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->vertices, vertices) ||
        !MEMORY_RESERVE(&mesher->allocator, mesher->indices, indices)) {
        return out_of_memory(error);
    }
    return KARST_OK;
}

karst_result karst_mesh_for_engine(karst_engine_mesher *mesher, const karst_block_triangles *blocks,
                                   const karst_smooth_triangles *ground, karst_engine_mesh *mesh,
                                   karst_error *error) {
    REQUIRE(mesh, error, "the place for the mesh is NULL");
    *mesh = (karst_engine_mesh){0};
    REQUIRE(mesher, error, "the engine mesher is NULL");
    const karst_block_triangles cubes = blocks ? *blocks : (karst_block_triangles){0};
    const karst_smooth_triangles smooth = ground ? *ground : (karst_smooth_triangles){0};
    TRY(make_room(mesher, &cubes, &smooth, error));

    *mesh = PICK_KERNEL(join_for_engine, mesher->simd)(mesher, &cubes, &smooth);
    return KARST_OK;
}
