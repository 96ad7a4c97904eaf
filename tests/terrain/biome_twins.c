// The biomes' heights and the crowns of trees, against plain versions of them.
#include "lands.h"

#include "terrain/structures/canvas.h"
#include "twins/biomes.h"

static karst_biomes_desc random_land(uint64_t *random) {
    karst_biomes_desc desc = bare_land((uint32_t)random_bits(random), KARST_LAYER_BLOCKS);
    desc.terrain.base_height = (float)random_between(random, -400, 400) / 4;
    desc.terrain.amplitude = (float)random_between(random, 100, 900);
    desc.terrain.frequency = (float)random_between(random, 200, 4000) * 1e-6F;
    desc.terrain.octaves = random_between(random, 1, 7);
    return desc;
}

// Floats and doubles part by a little, most of all on cliffs.
static void assert_near_twin(const karst_biomes_desc *desc, karst_xz at, int32_t step,
                             float height) {
    const double expected = twin_land_height(desc, at, step);
    if (!(fabs(height - expected) < 0.05)) {
        fail_msg("%g, not %g, at %d, %d and step %d", height, expected, at.x, at.z, step);
    }
}

TEST(heights_equal_the_twin_for_any_settings_place_and_step) {
    enum { WIDTH = 19, DEPTH = 3, COUNT = WIDTH * DEPTH };
    uint64_t random = 1;
    int32_t seas = 0, peaks = 0;
    for (int32_t round = 0; round < 240; round++) {
        const karst_biomes_desc desc = random_land(&random);
        const int32_t reach = round % 4 ? 20000 : 1 << 29, step = 1 << round % 7;
        const karst_region region = {
            {random_between(&random, -reach, reach), 0, random_between(&random, -reach, reach)},
            {WIDTH, 1, DEPTH},
            step};
        const karst_simd simd = KARST_SIMD_BASELINE + round % 3;
        const karst_terrain_hook hook = karst_biomes_heights(&desc);
        karst_land land[COUNT];
        float fine[COUNT];
        assert_ok(karst_land_grid(&desc, &region, simd, land, NULL));
        assert_ok(hook.sample(hook.context, &region, simd, fine, NULL));
        for (int32_t i = 0; i < COUNT; i++) {
            const karst_xz at = {region.origin.x + i % WIDTH * step,
                                 region.origin.z + i / WIDTH * step};
            assert_near_twin(&desc, at, step, land[i].height);
            assert_near_twin(&desc, at, 1, fine[i]);
        }
        seas += fine[0] < desc.terrain.base_height;
        peaks += fine[0] > desc.terrain.base_height + desc.terrain.amplitude / 4;
    }
    assert_true(seas > 10 && peaks > 10);
}

// 1 on the surface of the ellipsoid.
static double squared_radii(blob shape, karst_int3 voxel) {
    return (pow((float)voxel.x - shape.x, 2) + pow((float)voxel.z - shape.z, 2)) /
               pow(shape.radius, 2) +
           pow(((float)voxel.y - shape.y) / shape.half_height, 2);
}

static float random_tenths(uint64_t *random, int32_t low, int32_t high) {
    return (float)random_between(random, 10 * low, 10 * high) / 10;
}

// The roughness between the two bounds is random, and frozen by the generator's hashes.
TEST(a_crown_is_its_ellipsoid_but_for_a_rough_skin_and_only_wood_replaces_blocks) {
    uint64_t random = 2;
    int32_t painted = 0;
    for (int32_t round = 0; round < 300; round++) {
        const karst_int3 corner = {random_between(&random, -20, 0), random_between(&random, -9, 0),
                                   random_between(&random, -9, 0)};
        const karst_int3 size = {random_between(&random, 1, 40), random_between(&random, 1, 16),
                                 random_between(&random, 1, 16)};
        const karst_box box = {corner, int3_add(corner, size)};
        karst_block *blocks = test_memory(box_volume(box));
        for (size_t i = 0; i < box_volume(box); i += 3) {
            blocks[i] = KARST_STONE;
        }
        const karst_fill fill = {.region = {corner, size, 1}, .blocks = blocks};
        const canvas on = {&fill, {.seed = (uint32_t)round}, box, KARST_OAK_LEAVES};
        const blob shape = {random_tenths(&random, -4, 4), random_tenths(&random, -4, 4),
                            random_tenths(&random, -4, 4), random_tenths(&random, 1, 14),
                            random_tenths(&random, 1, 9)};
        const karst_block block = round % 2 ? KARST_OAK_LEAVES : KARST_OAK_LOG;
        karst_paint_blob(&on, shape, block);
        FOR_EACH_IN_BOX (voxel, box) {
            const size_t i = box_index(box, voxel);
            const karst_block outside = i % 3 ? KARST_AIR : KARST_STONE;
            const karst_block inside = outside && block == KARST_OAK_LEAVES ? outside : block;
            const double radii = squared_radii(shape, voxel);
            assert_true((blocks[i] == inside && radii < 1.26) ||
                        (blocks[i] == outside && radii > 0.74));
            painted += blocks[i] == block;
        }
        free(blocks);
    }
    assert_true(painted > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_equal_the_twin_for_any_settings_place_and_step),
        cmocka_unit_test(
            a_crown_is_its_ellipsoid_but_for_a_rough_skin_and_only_wood_replaces_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
