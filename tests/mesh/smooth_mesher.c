// The smooth mesher as an object: reuse, bad arguments and lack of memory.
#include "ground.h"
#include "support/allocator.h"

#include <math.h>
#include <stdio.h>

#ifndef _WIN32
#include <sys/mman.h>
#endif

static karst_grid noisy_grid(karst_int3 size, int32_t air_percent) {
    noisy noise = {7, air_percent, 100, 1};
    return shaped_grid((karst_int3){0}, size, noisy_ground, &noise);
}

static void assert_like_twin(const karst_smooth_triangles *mesh, const karst_grid *grid) {
    karst_smooth_triangles twin = twin_mesh_grid(grid, KARST_DEFAULT_ISO);
    assert_no_fault(smooth_mesh_difference(mesh, &twin, 1, 1e-4F));
    twin_smooth_free(&twin);
}

TEST(a_mesh_does_not_depend_on_those_made_before) {
    const karst_int3 sizes[] = {{30, 20, 30}, {3, 40, 5}, {9, 9, 9}, {70, 3, 11}, {2, 2, 2}};
    karst_smooth_mesher *mesher = new_smooth_mesher(KARST_SIMD_BEST);
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        const karst_grid grid = noisy_grid(sizes[i % COUNT_OF(sizes)], i % 2 ? 100 : 50);
        karst_smooth_triangles mesh;
        assert_ok(karst_mesh_grid(mesher, &grid, KARST_DEFAULT_ISO, &mesh, NULL));
        assert_like_twin(&mesh, &grid);
        free(grid.samples);
    }
    karst_smooth_mesher_destroy(mesher);
}

TEST(any_allocation_may_fail_and_leaves_the_mesher_usable) {
    const karst_grid grid = noisy_grid((karst_int3){14, 14, 14}, 50);
    size_t failures = 0;
    for (bool failed = true; failed; failures += failed) {
        allocation_log log = {.failing_call = failures + 1};
        const karst_allocator allocator = logging_allocator(&log);
        karst_smooth_mesher *mesher;
        karst_error error;
        karst_result result =
            karst_smooth_mesher_create(&allocator, KARST_SIMD_BEST, &mesher, &error);
        if (result == KARST_OK) {
            karst_smooth_triangles mesh;
            result = karst_mesh_grid(mesher, &grid, KARST_DEFAULT_ISO, &mesh, &error);
            assert_int_equal(mesh.index_count > 0, result == KARST_OK);
            assert_ok(karst_mesh_grid(mesher, &grid, KARST_DEFAULT_ISO, &mesh, NULL));
            assert_like_twin(&mesh, &grid);
        }
        failed = log.calls >= log.failing_call;
        if (failed) {
            assert_fails(result, KARST_ERROR_MEMORY, error, "out of memory");
        }
        karst_smooth_mesher_destroy(mesher);
        assert_int_equal(log.bytes, 0);
    }
    assert_true(failures > 10);
    free(grid.samples);
}

TEST(senseless_settings_are_refused) {
    karst_smooth_mesher *mesher;
    karst_error error;
    allocation_log log = {0};
    const karst_allocator half = {.allocate = logging_allocator(&log).allocate};
    assert_fails(karst_smooth_mesher_create(NULL, 0, NULL, &error), KARST_ERROR_ARGUMENT, error,
                 "NULL");
    assert_fails(karst_smooth_mesher_create(&half, 0, &mesher, &error), KARST_ERROR_ARGUMENT, error,
                 "allocator");
    assert_fails(karst_smooth_mesher_create(NULL, 9, &mesher, &error), KARST_ERROR_ARGUMENT, error,
                 "instruction set");
    assert_null(mesher);
    karst_smooth_mesher_destroy(NULL);
}

static void refuse_chunk(karst_smooth_mesher *mesher, const karst_ground_input *input,
                         const char *words) {
    karst_smooth_triangles mesh = {.index_count = 3};
    karst_error error;
    assert_fails(karst_mesh_ground(mesher, input, &mesh, &error), KARST_ERROR_ARGUMENT, error,
                 words);
    assert_int_equal(mesh.index_count, 0);
}

static void refuse_grid(karst_smooth_mesher *mesher, const karst_grid *grid, float iso,
                        karst_result expected, const char *words) {
    karst_smooth_triangles mesh = {.index_count = 3};
    karst_error error;
    assert_fails(karst_mesh_grid(mesher, grid, iso, &mesh, &error), expected, error, words);
    assert_int_equal(mesh.index_count, 0);
}

TEST(senseless_input_is_refused) {
    karst_smooth_mesher *mesher = new_smooth_mesher(KARST_SIMD_BEST);
    karst_ground *samples = test_memory(KARST_GROUND_VOLUME * sizeof *samples);
    const karst_ground_input chunk = {.samples = samples};
    const karst_grid grid = {{.size = {4, 4, 4}, .step = 1}, samples};
    assert_int_equal(karst_mesh_ground(mesher, &chunk, NULL, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_mesh_grid(mesher, &grid, 1, NULL, NULL), KARST_ERROR_ARGUMENT);
    refuse_chunk(NULL, &chunk, "NULL");
    refuse_chunk(mesher, NULL, "NULL");
    refuse_chunk(mesher, &(karst_ground_input){0}, "NULL");
    refuse_chunk(mesher, &(karst_ground_input){samples, {.uniform_sun = 16}, 1, 0}, "sunlight");
    refuse_chunk(mesher, &(karst_ground_input){.samples = samples, .level = 15}, "detail");
    refuse_chunk(mesher, &(karst_ground_input){.samples = samples, .level = -1}, "detail");
    refuse_grid(NULL, &grid, 1, KARST_ERROR_ARGUMENT, "NULL");
    refuse_grid(mesher, NULL, 1, KARST_ERROR_ARGUMENT, "NULL");
    refuse_grid(mesher, &(karst_grid){grid.region, NULL}, 1, KARST_ERROR_ARGUMENT, "NULL");
    refuse_grid(mesher, &(karst_grid){{.size = {4, 4, 4}}, samples}, 1, KARST_ERROR_ARGUMENT,
                "step");
    refuse_grid(mesher, &(karst_grid){{.size = {4, -4, 4}, .step = 1}, samples}, 1,
                KARST_ERROR_ARGUMENT, "size.y");
    refuse_grid(mesher, &(karst_grid){{.size = {1024, 1025, 1024}, .step = 1}, samples}, 1,
                KARST_ERROR_LIMIT, "2^30");
    refuse_grid(mesher, &(karst_grid){{.size = {16384, 2, 8193}, .step = 1}, samples}, 1,
                KARST_ERROR_LIMIT, "2^27");
    const float levels[] = {NAN, INFINITY, -0.01F, 255};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        refuse_chunk(mesher, &(karst_ground_input){.samples = samples, .iso = levels[i]}, "iso");
        refuse_grid(mesher, &grid, levels[i], KARST_ERROR_ARGUMENT, "iso");
    }
    free(samples);
    karst_smooth_mesher_destroy(mesher);
}

TEST(a_mesh_of_too_many_indices_is_refused_before_it_is_made) {
#ifdef _WIN32
    skip(); // It has no mmap.
#else
    // Two slabs are mapped over and over, so the grid takes little memory. A cell has 12 indices.
    enum { SIDE = 1024, PAIRS = 172, PAIR_BYTES = 2 * SIDE * SIDE * sizeof(karst_ground) };
    karst_grid grid = shaped_grid((karst_int3){0}, (karst_int3){SIDE, 2, SIDE}, checkerboard, NULL);
    FILE *file = tmpfile();
    assert_non_null(file);
    assert_true(fwrite(grid.samples, PAIR_BYTES, 1, file) == 1 && fflush(file) == 0);
    free(grid.samples);
    const size_t size = (size_t)PAIRS * PAIR_BYTES;
    char *memory = mmap(NULL, size, PROT_READ, MAP_SHARED, fileno(file), 0);
    assert_true(memory != MAP_FAILED);
    for (char *at = memory; at < memory + size; at += PAIR_BYTES) {
        assert_true(mmap(at, PAIR_BYTES, PROT_READ, MAP_SHARED | MAP_FIXED, fileno(file), 0) == at);
    }
    grid.samples = (karst_ground *)memory;
    grid.region.size.y = 2 * PAIRS;

    allocation_log log = {0};
    const karst_allocator allocator = logging_allocator(&log);
    karst_smooth_mesher *mesher;
    assert_ok(karst_smooth_mesher_create(&allocator, KARST_SIMD_BEST, &mesher, NULL));
    refuse_grid(mesher, &grid, KARST_DEFAULT_ISO, KARST_ERROR_LIMIT, "32 bits");
    assert_true(log.bytes < 100000000);
    karst_smooth_mesher_destroy(mesher);
    munmap(memory, size);
    fclose(file);
#endif
}

// The checks that other tests rely on must be able to fail.
TEST(the_checks_notice_a_damaged_mesh) {
    const karst_grid grid = noisy_grid((karst_int3){6, 6, 6}, 0);
    surround_with_air(&grid);
    karst_smooth_triangles good = twin_mesh_grid(&grid, 100), bad = twin_mesh_grid(&grid, 100);
    assert_no_fault(smooth_mesh_flaw(&bad));
    bad.index_count -= 3;
    assert_string_equal(smooth_mesh_flaw(&bad), "the mesh is open");
    bad.index_count += 3;
    karst_smooth_vertex *vertex = (karst_smooth_vertex *)bad.vertices;
    vertex->position[1] += 0.0003F;
    assert_string_equal(smooth_mesh_difference(&good, &bad, 1, 1e-4F), "positions differ");
    *vertex = good.vertices[0];
    uint32_t *indices = (uint32_t *)bad.indices;
    indices[0] = good.indices[1];
    indices[1] = good.indices[0];
    assert_non_null(smooth_mesh_flaw(&bad));
    assert_non_null(smooth_mesh_difference(&good, &bad, 1, 1e-4F));
    twin_smooth_free(&good);
    twin_smooth_free(&bad);
    free(grid.samples);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_does_not_depend_on_those_made_before),
        cmocka_unit_test(any_allocation_may_fail_and_leaves_the_mesher_usable),
        cmocka_unit_test(senseless_settings_are_refused),
        cmocka_unit_test(senseless_input_is_refused),
        cmocka_unit_test(a_mesh_of_too_many_indices_is_refused_before_it_is_made),
        cmocka_unit_test(the_checks_notice_a_damaged_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
