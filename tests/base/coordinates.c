#include "support/test.h"

#include <math.h>

TEST(negative_voxels_round_down_to_their_chunk) {
    const karst_int3 chunk = karst_chunk_at((karst_int3){-1, -64, -65});
    assert_int_equal(chunk.x, -1);
    assert_int_equal(chunk.y, -1);
    assert_int_equal(chunk.z, -2);
}

TEST(positions_round_down_to_their_voxel) {
    const karst_int3 voxel = karst_voxel_at((karst_vec3){-0.5, -1.0, 63.999});
    assert_int_equal(voxel.x, -1);
    assert_int_equal(voxel.y, -1);
    assert_int_equal(voxel.z, 63);
}

TEST(wild_positions_land_outside_every_map) {
    const karst_int3 voxel = karst_voxel_at((karst_vec3){NAN, -1e300, INFINITY});
    assert_true(voxel.x < -KARST_COORDINATE_LIMIT);
    assert_true(voxel.y < -KARST_COORDINATE_LIMIT);
    assert_true(voxel.z >= KARST_COORDINATE_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(negative_voxels_round_down_to_their_chunk),
        cmocka_unit_test(positions_round_down_to_their_voxel),
        cmocka_unit_test(wild_positions_land_outside_every_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
