// Where the command finds ground in a finite map of the biomes, among its water and trees.
#include "support/test.h"
#include "view/survey.h"

static source map_of(karst_biomes_desc *desc, uint32_t seed, uint32_t layer) {
    *desc = karst_biomes_defaults();
    desc->terrain.seed = seed;
    desc->terrain.layer = layer;
    const karst_box map = {{0, -64, 0}, {256, 1024, 256}};
    return (source){.generator = karst_generator_biomes(desc),
                    .layer = layer,
                    .iso = KARST_DEFAULT_ISO,
                    .blocks = karst_default_blocks(),
                    .map = map,
                    .subject = map,
                    .finite = true,
                    .landscape = true};
}

TEST(the_footing_is_neither_in_water_nor_in_a_tree) {
    for (uint32_t round = 0; round < 24; round++) {
        karst_biomes_desc desc;
        const source terrain = map_of(&desc, round / 2, KARST_LAYER_BLOCKS + round % 2);
        karst_vec3 feet;
        assert_ok(survey_find_footing(&(survey){.terrain = &terrain}, &feet, NULL));
        const karst_int3 voxel = karst_voxel_at(feet);
        karst_land land;
        assert_ok(karst_land_at(&desc, &(karst_xz){voxel.x, voxel.z}, 1, 1, 0, &land, NULL));
        assert_false(land.flags & KARST_LAND_UNDER_WATER);
        assert_true(feet.y < land.height + 1);
    }
}

TEST(trees_on_smooth_ground_are_not_trimmed_with_the_sky) {
    int32_t tops[2];
    for (uint32_t i = 0; i < COUNT_OF(tops); i++) {
        karst_biomes_desc desc;
        const source terrain = map_of(&desc, 0, KARST_LAYER_BLOCKS + i);
        karst_box box = terrain.map;
        assert_ok(survey_trim_sky(&(survey){.terrain = &terrain}, &box, NULL));
        tops[i] = box.max.y;
    }
    assert_int_equal(tops[0], tops[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_footing_is_neither_in_water_nor_in_a_tree),
        cmocka_unit_test(trees_on_smooth_ground_are_not_trimmed_with_the_sky),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
