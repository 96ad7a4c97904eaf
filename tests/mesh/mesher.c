#include "mesh/scene.h"
#include "support/allocator.h"
#include "support/test.h"

static const noise rubble = {1, 300, 3, 0, {2, 2, 2}};

// Makes every kind of mesh, and adds up their sizes.
static karst_result mesh_all(karst_block_mesher *mesher, const karst_block_input *input,
                             uint32_t *size, karst_error *error) {
    karst_quad_mesh packed = {0};
    karst_quad_mesh plain = {0};
    karst_block_triangles triangles = {0};
    karst_result result = karst_mesh_packed(mesher, input, &packed, error);
    result = result ? result : karst_mesh_plain(mesher, input, KARST_SHADE_LIGHT, &plain, error);
    result = result ? result : karst_mesh_triangles(mesher, &plain, NULL, &triangles, error);
    *size = packed.quad_count + packed.face_count + plain.quad_count + triangles.index_count;
    return result;
}

TEST(any_allocation_may_fail_and_leaves_the_mesher_usable) {
    test_chunk *chunk = test_chunk_create((twin_scene){noise_cell, &rubble});
    chunk->light.lamps = chunk->lamps;
    karst_block_mesher *mesher = test_mesher(KARST_SIMD_BEST);
    uint32_t expected = 0;
    assert_ok(mesh_all(mesher, &chunk->input, &expected, NULL));
    karst_block_mesher_destroy(mesher);

    size_t failures = 0;
    for (karst_result result = KARST_ERROR_MEMORY; result != KARST_OK;) {
        allocation_log log = {.failing_call = failures + 1};
        const karst_allocator allocator = logging_allocator(&log);
        karst_error error;
        uint32_t size = 0;
        result = karst_block_mesher_create(&allocator, KARST_SIMD_BEST, &mesher, &error);
        if (result == KARST_OK) {
            result = mesh_all(mesher, &chunk->input, &size, &error);
            assert_ok(mesh_all(mesher, &chunk->input, &size, NULL));
            assert_int_equal(size, expected);
        }
        if (log.calls >= log.failing_call) {
            assert_fails(result, KARST_ERROR_MEMORY, error, "out of memory");
            failures++;
        }
        karst_block_mesher_destroy(mesher);
        assert_int_equal(log.bytes, 0);
    }
    assert_true(failures >= 8);
    test_chunk_destroy(chunk);
}

TEST(senseless_settings_are_refused) {
    karst_block_mesher *mesher = NULL;
    karst_error error;
    karst_allocator half = logging_allocator(&(allocation_log){0});
    half.release = NULL;
    assert_fails(karst_block_mesher_create(NULL, 0, NULL, &error), KARST_ERROR_ARGUMENT, error,
                 "NULL");
    assert_fails(karst_block_mesher_create(NULL, 9, &mesher, &error), KARST_ERROR_ARGUMENT, error,
                 "instruction set");
    assert_fails(karst_block_mesher_create(&half, 0, &mesher, &error), KARST_ERROR_ARGUMENT, error,
                 "allocator");
    assert_null(mesher);
}

TEST(senseless_input_is_refused) {
    karst_block_mesher *mesher = test_mesher(KARST_SIMD_BEST);
    karst_block_input input = {.filled = karst_bits_full()};
    karst_quad_mesh mesh;
    karst_error error;
    assert_fails(karst_mesh_packed(NULL, &input, &mesh, &error), KARST_ERROR_ARGUMENT, error,
                 "NULL");
    assert_fails(karst_mesh_packed(mesher, &input, &mesh, &error), KARST_ERROR_ARGUMENT, error,
                 "no blocks");
    input = (karst_block_input){.light = &(karst_light){.uniform_sun = 16}};
    assert_fails(karst_mesh_packed(mesher, &input, &mesh, &error), KARST_ERROR_ARGUMENT, error,
                 "16");
    assert_fails(karst_mesh_plain(mesher, &input, 4, &mesh, &error), KARST_ERROR_ARGUMENT, error,
                 "shading");
    karst_block_mesher_destroy(mesher);
}

TEST(only_a_sound_plain_mesh_becomes_triangles) {
    karst_block_mesher *mesher = test_mesher(KARST_SIMD_BEST);
    test_chunk *chunk = test_chunk_create((twin_scene){noise_cell, &rubble});
    karst_quad_mesh mesh;
    karst_block_triangles triangles;
    karst_error error;
    assert_ok(karst_mesh_packed(mesher, &chunk->input, &mesh, &error));
    assert_fails(karst_mesh_triangles(mesher, &mesh, NULL, &triangles, &error),
                 KARST_ERROR_ARGUMENT, error, "packed");
    assert_ok(karst_mesh_plain(mesher, &chunk->input, 0, &mesh, &error));
    mesh.side_starts[2] = UINT32_MAX;
    assert_fails(karst_mesh_triangles(mesher, &mesh, NULL, &triangles, &error),
                 KARST_ERROR_ARGUMENT, error, "side starts");
    assert_ok(karst_mesh_triangles(mesher, &(karst_quad_mesh){0}, NULL, &triangles, &error));
    assert_int_equal(triangles.index_count, 0);
    test_chunk_destroy(chunk);
    karst_block_mesher_destroy(mesher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail_and_leaves_the_mesher_usable),
        cmocka_unit_test(senseless_settings_are_refused),
        cmocka_unit_test(senseless_input_is_refused),
        cmocka_unit_test(only_a_sound_plain_mesh_becomes_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
