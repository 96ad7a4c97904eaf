// The compute mesher's chunks and the processor's seams make one closed surface.
#include "mesh/octree.h"
#include "vulkan/rig.h"

static karst_smooth_triangles mesh_on_device(void *mesher, const karst_ground_input *input) {
    karst_smooth_triangles mesh;
    assert_ok(mesh_one_chunk(mesher, input, &mesh, NULL));
    return mesh;
}

TEST(octrees_meshed_on_the_device_are_closed) {
    karst_gpu_mesher *mesher;
    assert_ok(karst_gpu_mesher_create(device, &mesher, NULL));
    octree_meshes meshes = {0};
    for (uint64_t seed = 0; seed < 16; seed++) {
        const lump ground = random_lump(seed, seed % 2);
        mesh_octree(&ground, mesh_on_device, mesher, &meshes);
        assert_int_equal(closure_open_edges(&meshes.all), 0);
    }
    assert_true(meshes.jumps[1] > 0 && meshes.jumps[2] > 0 && meshes.jumps[3] > 0);
    closure_free(&meshes.all);
    karst_gpu_mesher_destroy(mesher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(octrees_meshed_on_the_device_are_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
