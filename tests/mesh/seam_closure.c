// Chunks of many levels and the seams between them make one closed surface.
#include "octree.h"

static void assert_octrees_close(bool is_white_noise, uint64_t count) {
    octree_meshes meshes = {0};
    for (uint64_t seed = 0; seed < count; seed++) {
        const lump ground = random_lump(seed, is_white_noise);
        mesh_octree(&ground, NULL, NULL, &meshes);
        assert_int_equal(closure_open_edges(&meshes.all), 0);
        assert_true(meshes.all.volume > 0);
        closure_free(&meshes.all);
    }
    for (int jump = 1; jump <= TOP_LEVEL; jump++) {
        assert_true(meshes.jumps[jump] >= 10);
    }
}

TEST(octrees_over_smooth_ground_that_differs_between_levels_are_closed) {
    assert_octrees_close(false, 60);
}

TEST(octrees_over_white_noise_are_closed) {
    assert_octrees_close(true, 150);
}

TEST(the_checker_finds_a_missing_a_doubled_and_a_misplaced_triangle) {
    const karst_smooth_vertex corners[] = {
        {.position = {0}}, {.position = {6}}, {.position = {0, 1}}, {.position = {0, 0, 1}}};
    const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const karst_smooth_triangles three = {corners, indices, 4, 9};
    const karst_smooth_triangles lid = {corners, indices + 9, 4, 3};
    const karst_int3 far = {1 << 29, 0, 0};
    closure set = {0};
    closure_add(&set, &three, far);
    assert_int_equal(closure_open_edges(&set), 3);
    closure_add(&set, &lid, far);
    assert_int_equal(closure_open_edges(&set), 0);
    assert_true(set.volume == 1);
    closure_add(&set, &lid, far);
    closure_add(&set, &lid, far);
    assert_int_equal(closure_open_edges(&set), 6);
    closure_free(&set);

    closure_add(&set, &three, far);
    closure_add(&set, &lid, (karst_int3){far.x + 1, 0, 0});
    assert_int_equal(closure_open_edges(&set), 6);
    closure_free(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(octrees_over_smooth_ground_that_differs_between_levels_are_closed),
        cmocka_unit_test(octrees_over_white_noise_are_closed),
        cmocka_unit_test(the_checker_finds_a_missing_a_doubled_and_a_misplaced_triangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
