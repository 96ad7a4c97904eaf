#include "support/allocator.h"
#include "support/test.h"

#include <math.h>

// A pond's surface over a slope, as one triangle of each kind.
static const karst_block_vertex block_vertices[] = {
    {{0, 1, 0},
     {0, 127, 0},
     {0, 0},
     {128, 0, 255, 51},
     KARST_WATER,
     KARST_SIDE_POS_Y,
     0,
     15,
     {0},
     0},
    {{0, 1, 2}, {0, 0, 127}, {0, 2}, {255, 255, 255, 255}, KARST_WATER, 3, 2, 7, {1, 9, 15}, 0},
    {{3, 1, 0}, {0, 127, 0}, {3, 0}, {255, 255, 255, 255}, KARST_LAMP, 3, 3, 0, {0}, 1},
};
static const karst_smooth_vertex ground_vertices[] = {
    {{-1, 0, 1}, {0, 23170, 23170}, KARST_GLOW(1, 2, 3), 1, 2, 51, 15},
    {{0, -4, 5}, {0, 32767, 0}, 0, 1, 1, 0, 15},
    {{2, 0, 1}, {-32767, 0, 0}, 0, 2, 2, 0, 15},
};
static const uint32_t corners[] = {0, 1, 2};
static const karst_block_triangles blocks = {block_vertices, corners, 3, 3, {0, 3}};
static const karst_smooth_triangles ground = {ground_vertices, corners, 3, 3};

static karst_engine_mesher *join(const karst_engine_desc *desc, karst_engine_mesh *mesh) {
    karst_engine_mesher *mesher;
    assert_ok(karst_engine_mesher_create(desc, &mesher, NULL));
    assert_ok(karst_mesh_for_engine(mesher, &blocks, &ground, mesh, NULL));
    return mesher;
}

#define assert_items(array, type, ...)                                                             \
    assert_memory_equal((array), ((type[]){__VA_ARGS__}), sizeof((type[]){__VA_ARGS__}))

TEST(ground_comes_first_so_that_clear_blocks_stay_last) {
    karst_engine_mesh mesh;
    karst_engine_mesher *mesher = join(NULL, &mesh);
    assert_int_equal(mesh.vertex_count, 6);
    assert_int_equal(mesh.index_count, 6);
    assert_items(mesh.indices, uint32_t, 0, 1, 2, 3, 4, 5);
    assert_int_equal(mesh.clear.translucent, 3);
    assert_items(mesh.min, float, -1, -4, 0);
    assert_items(mesh.max, float, 3, 1, 5);
    assert_items(mesh.vertices[0].surface, uint8_t, 1, 2, 51, 255);
    assert_items(mesh.vertices[0].light, uint8_t, 17, 34, 51, 255);
    assert_items(mesh.vertices[4].surface, uint8_t, KARST_WATER, 3, 2, 0);
    assert_items(mesh.vertices[4].light, uint8_t, 17, 153, 255, 119);

    assert_ok(karst_mesh_for_engine(mesher, NULL, NULL, &mesh, NULL));
    assert_int_equal(mesh.vertex_count + mesh.index_count, 0);
    karst_engine_mesher_destroy(mesher);
}

TEST(each_convention_changes_only_its_own_part) {
    karst_engine_desc desc = karst_engine_defaults();
    for (desc.conventions = 0; desc.conventions < 8; desc.conventions++) {
        karst_engine_mesh mesh;
        karst_engine_mesher *mesher = join(&desc, &mesh);
        const int z = desc.conventions & KARST_ENGINE_LEFT_HANDED ? -1 : 1;
        const float v = desc.conventions & KARST_ENGINE_V_UP ? -1 : 1;
        const uint32_t turn = desc.conventions & KARST_ENGINE_CLOCKWISE ? 1 : 0;
        assert_items(mesh.indices, uint32_t, 0, 1 + turn, 2 - turn, 3, 4 + turn, 5 - turn);
        assert_items(mesh.vertices[0].position, float, -1, 0, (float)z);
        assert_items(mesh.vertices[0].normal, int8_t, 0, 90, (int8_t)(90 * z), 0);
        assert_items(mesh.vertices[0].uv, float, -1, v);
        assert_items(mesh.vertices[4].position, float, 0, 1, (float)(2 * z));
        assert_items(mesh.vertices[4].normal, int8_t, 0, 0, (int8_t)(127 * z), 0);
        assert_items(mesh.vertices[4].uv, float, 0, 2 * v);
        assert_true((z < 0 ? -mesh.min[2] : mesh.max[2]) == 5);
        karst_engine_mesher_destroy(mesher);
    }
}

TEST(colours_are_linear_and_shaded_unless_they_glow) {
    const karst_palette palette = {{[1] = {255, 0, 0, 255}, [2] = {0, 0, 255, 255}}};
    karst_engine_desc desc = karst_engine_defaults();
    desc.palette = &palette;
    karst_engine_mesh mesh;
    karst_engine_mesher *mesher = join(&desc, &mesh);
    assert_items(mesh.vertices[0].colour, uint16_t, 52428, 0, 13107, 65535);
    assert_items(mesh.vertices[3].colour, uint16_t, 14146, 0, 65535, 13107);
    assert_items(mesh.vertices[5].colour, uint16_t, 65535, 65535, 65535, 65535);
    const karst_brightness shade =
        karst_shade((karst_light_sample){7, {1, 9, 15}}, 1, karst_openness(2, 1));
    for (int channel = 0; channel < KARST_COLOUR_COUNT; channel++) {
        assert_int_equal(mesh.vertices[4].colour[channel], lrintf(shade.colours[channel] * 65535));
    }
    karst_engine_mesher_destroy(mesher);

    desc.bake_light = 0;
    mesher = join(&desc, &mesh);
    assert_items(mesh.vertices[4].colour, uint16_t, 65535, 65535, 65535, 65535);
    karst_engine_mesher_destroy(mesher);
}

TEST(every_instruction_set_gives_the_same_bytes) {
    karst_engine_mesh best;
    karst_engine_mesher *first = join(NULL, &best);
    FOR_EACH_SIMD(simd) {
        karst_engine_desc desc = karst_engine_defaults();
        desc.simd = simd;
        karst_engine_mesh mesh;
        karst_engine_mesher *mesher = join(&desc, &mesh);
        assert_memory_equal(mesh.vertices, best.vertices, 6 * sizeof *best.vertices);
        assert_memory_equal(mesh.indices, best.indices, 6 * sizeof *best.indices);
        karst_engine_mesher_destroy(mesher);
    }
    karst_engine_mesher_destroy(first);
}

TEST(wrong_arguments_are_refused) {
    karst_engine_mesher *mesher;
    karst_error error;
    assert_fails(
        karst_engine_mesher_create(&(karst_engine_desc){.conventions = 8}, &mesher, &error),
        KARST_ERROR_ARGUMENT, error, "convention");
    assert_fails(karst_engine_mesher_create(&(karst_engine_desc){.occlusion_strength = NAN},
                                            &mesher, &error),
                 KARST_ERROR_ARGUMENT, error, "occlusion");
    karst_engine_mesh mesh;
    mesher = join(NULL, &mesh);
    const karst_smooth_triangles wrong[] = {{NULL, corners, 3, 3},
                                            {ground_vertices, corners, 3, 2},
                                            {ground_vertices, corners, UINT32_MAX, 3}};
    assert_fails(karst_mesh_for_engine(mesher, NULL, &wrong[0], &mesh, &error),
                 KARST_ERROR_ARGUMENT, error, "NULL");
    assert_fails(karst_mesh_for_engine(mesher, NULL, &wrong[1], &mesh, &error),
                 KARST_ERROR_ARGUMENT, error, "counts");
    assert_fails(karst_mesh_for_engine(mesher, NULL, &wrong[2], &mesh, &error), KARST_ERROR_LIMIT,
                 error, "vertices");
    assert_fails(karst_mesh_for_engine(NULL, &blocks, NULL, &mesh, &error), KARST_ERROR_ARGUMENT,
                 error, "mesher");
    assert_null(mesh.vertices);
    karst_engine_mesher_destroy(mesher);
}

TEST(a_mesher_is_usable_after_running_out_of_memory) {
    for (size_t call = 2; call <= 3; call++) {
        allocation_log log = {.failing_call = call};
        const karst_engine_desc desc = {.allocator = logging_allocator(&log)};
        karst_engine_mesher *mesher;
        karst_engine_mesh mesh;
        assert_ok(karst_engine_mesher_create(&desc, &mesher, NULL));
        assert_int_equal(karst_mesh_for_engine(mesher, &blocks, &ground, &mesh, NULL),
                         KARST_ERROR_MEMORY);
        assert_ok(karst_mesh_for_engine(mesher, &blocks, &ground, &mesh, NULL));
        karst_engine_mesher_destroy(mesher);
        assert_int_equal(log.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_comes_first_so_that_clear_blocks_stay_last),
        cmocka_unit_test(each_convention_changes_only_its_own_part),
        cmocka_unit_test(colours_are_linear_and_shaded_unless_they_glow),
        cmocka_unit_test(every_instruction_set_gives_the_same_bytes),
        cmocka_unit_test(wrong_arguments_are_refused),
        cmocka_unit_test(a_mesher_is_usable_after_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
