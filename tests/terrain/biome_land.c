// The land of the biomes generator, its table and its start.
#include "lands.h"

enum { WIDTH = 256, AREA = WIDTH * WIDTH };

typedef struct census {
    double height, slope, steepest, highest;       // The first two are means.
    double water, snow, biomes[KARST_BIOME_LIMIT]; // Shares.
} census;

static census take_census(const karst_biomes_desc *desc, karst_xz middle, int32_t step) {
    karst_land *land = land_about(desc, middle, WIDTH, step);
    census all = {.highest = -INFINITY};
    for (int32_t i = 0; i < AREA; i++) {
        all.height += land[i].height / (double)AREA;
        all.slope += land[i].slope / (double)AREA;
        all.steepest = fmax(all.steepest, land[i].slope);
        all.highest = fmax(all.highest, land[i].height);
        all.water += (land[i].height < desc->terrain.base_height) / (double)AREA;
        all.snow += (land[i].surface.block == KARST_SNOW) / (double)AREA;
        all.biomes[land[i].biome] += 1.0 / AREA;
    }
    free(land);
    return all;
}

TEST(a_world_has_every_biome_tall_mountains_and_no_walls) {
    for (uint32_t seed = 0; seed < 3; seed++) {
        const karst_biomes_desc desc = bare_land(seed, KARST_LAYER_BLOCKS);
        const census all = take_census(&desc, (karst_xz){0, 0}, 256);
        for (uint32_t biome = 0; biome < desc.biomes.count; biome++) {
            assert_true(all.biomes[biome] > 0.005 && all.biomes[biome] < 0.35);
        }
        assert_true(all.water > 0.25 && all.water < 0.5);
        assert_true(all.highest > 550 && all.highest < 900);
        assert_true(all.steepest < 20);
    }
}

TEST(the_land_is_alike_at_every_step_and_as_detailed_far_from_the_origin) {
    const karst_biomes_desc desc = bare_land(4, KARST_LAYER_BLOCKS);
    const census near = take_census(&desc, (karst_xz){0, 0}, 1024);
    static const int32_t places[] = {5000000, KARST_COORDINATE_LIMIT, -KARST_COORDINATE_LIMIT};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const census far = take_census(&desc, (karst_xz){places[i], -places[i]}, 1024);
        assert_true(fabs(far.slope / near.slope - 1) < 0.12 && far.steepest < 20);
    }
    enum { COUNT = 20000 };
    karst_xz *columns = test_memory(COUNT * sizeof *columns);
    karst_land *fine = test_memory(COUNT * sizeof *fine), *far = test_memory(COUNT * sizeof *far);
    uint64_t seed = 1;
    for (int32_t i = 0; i < COUNT; i++) {
        columns[i].x = random_between(&seed, -500000, 500000);
        columns[i].z = random_between(&seed, -500000, 500000);
    }
    assert_ok(karst_land_at(&desc, columns, COUNT, 1, KARST_SIMD_BEST, fine, NULL));
    for (int32_t step = 2; step <= 1 << 14; step *= 2) {
        assert_ok(karst_land_at(&desc, columns, COUNT, step, KARST_SIMD_BEST, far, NULL));
        double drift = 0, flooded = 0;
        for (int32_t i = 0; i < COUNT; i++) {
            drift += (far[i].height - fine[i].height) / (double)COUNT;
            flooded += ((far[i].height < 24) - (fine[i].height < 24)) / (double)COUNT;
            assert_int_equal(far[i].surface.block, fine[i].surface.block);
        }
        assert_true(fabs(drift) < fmin(2.5, 0.03 * step) && fabs(flooded) < 0.01);
    }
    free(columns);
    free(fine);
    free(far);
}

TEST(each_setting_changes_the_land_as_it_says) {
    const karst_biomes_desc usual = bare_land(1, KARST_LAYER_BLOCKS);
    const census before = take_census(&usual, (karst_xz){0, 0}, 1);
    karst_biomes_desc descs[] = {usual, usual, usual, usual, usual};
    descs[0].terrain.base_height += 1000;
    descs[1].terrain.amplitude *= 2;
    descs[2].terrain.frequency *= 8;
    descs[3].terrain.octaves = 1;
    descs[4].terrain.seed = 2;
    census after[COUNT_OF(descs)];
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        after[i] = take_census(&descs[i], (karst_xz){0, 0}, 1);
    }
    assert_true(fabs(after[0].height - before.height - 1000) < 0.01);
    assert_true(fabs(after[1].slope - 2 * before.slope) < 0.001);
    assert_true(after[2].slope > 3 * before.slope);
    assert_true(after[3].slope != before.slope && after[4].height != before.height);
}

TEST(a_replaced_table_decides_the_biome_and_the_cover) {
    karst_biomes_desc desc = bare_land(0, KARST_LAYER_BLOCKS);
    karst_biome *table = desc.biomes.biomes;
    table[0] = table[1] = table[KARST_BIOME_PLAINS];
    table[0].moisture.min = 0;
    table[0].cover = table[0].patches = (karst_substance){KARST_BRICK, 200};
    table[0].steepest = INFINITY;
    table[1].temperature.min = 50; // The last takes what is left, whatever its ranges.
    desc.biomes.count = 2;
    karst_land *land = land_about(&desc, (karst_xz){0, 0}, 40, 500);
    for (int32_t i = 0; i < 40 * 40; i++) {
        assert_int_equal(land[i].biome, land[i].moisture < 0);
        assert_int_equal(land[i].surface.block == KARST_BRICK, land[i].biome == 0);
        assert_ptr_equal(karst_biome_at(&desc, (i % 40 - 20) * 500, (i / 40 - 20) * 500),
                         &table[land[i].biome]);
    }
    free(land);

    desc.biomes.count = 1;
    desc.terrain.layer = KARST_LAYER_GROUND;
    const karst_land here = land_in(&desc, (karst_int3){0}, 1);
    const karst_region top = {{0, first_air(&here) - 1, 0}, {1, 1, 1}, 1};
    FOR_EACH_SIMD(simd) {
        uint16_t *ground = layer_of(&desc, KARST_LAYER_GROUND, top, simd);
        assert_int_equal(karst_ground_material(*ground), 200);
        free(ground);
    }
}

static void assert_world_refused(const karst_biomes_desc *desc, const karst_block_table *blocks,
                                 const char *words) {
    karst_world_desc settings = karst_world_defaults();
    settings.generator = karst_generator_biomes(desc);
    settings.blocks = blocks;
    karst_world *world;
    karst_error error;
    assert_fails(karst_world_create(&settings, &world, &error), KARST_ERROR_ARGUMENT, error, words);
}

#define REFUSES(change, words)                                                                     \
    do {                                                                                           \
        karst_biomes_desc desc = karst_biomes_defaults();                                          \
        karst_biome *biome = &desc.biomes.biomes[KARST_BIOME_DESERT];                              \
        (void)biome, (change);                                                                     \
        assert_world_refused(&desc, NULL, (words));                                                \
    } while (0)

TEST(a_table_that_makes_no_sense_is_refused_with_its_entry_named) {
    REFUSES(biome->cover.block = 200, "cover of biome 8 (desert) is block 200, which is not in");
    REFUSES(biome->cliffs[1].block = KARST_WATER, "(desert) is block 38, which is not solid");
    REFUSES(biome->moisture.min = 5, "biome 8 (desert) has an empty range of moisture");
    REFUSES(biome->elevation.max = NAN, "biome 8 (desert) has an empty range of elevation");
    REFUSES(biome->dunes = NAN, "the dunes of biome 8 (desert)");
    REFUSES(biome->patchiness = 2, "the patchiness of biome 8 (desert)");
    REFUSES(biome->steepest = -1, "steepest slope of biome 8 (desert)");
    REFUSES(memset(biome->name, 'x', sizeof biome->name), "the name of biome 8");
    REFUSES(desc.biomes.count = 0, "1 to 32 biomes, not 0");
    REFUSES(desc.biomes.count = 33, "1 to 32 biomes, not 33");
    REFUSES(desc.terrain.base_height = NAN, "base_height");

    karst_block_table *blocks = test_memory(sizeof *blocks);
    *blocks = *karst_default_blocks();
    blocks->count = KARST_SNOW + 1;
    assert_world_refused(NULL, blocks, "as water does");
    free(blocks);
}

TEST(queries_refuse_bad_arguments) {
    karst_error error;
    karst_land land;
    const karst_xz at = {0, 0};
    const karst_result bad = KARST_ERROR_ARGUMENT;
    assert_fails(karst_land_at(NULL, NULL, 1, 1, 0, &land, &error), bad, error, "columns");
    assert_fails(karst_land_at(NULL, &at, 1, 0, 0, &land, &error), bad, error, "step");
    assert_fails(karst_land_at(NULL, &at, 1, 1, 0, NULL, &error), bad, error, "NULL");
    assert_fails(karst_land_grid(NULL, NULL, 0, &land, &error), bad, error, "region");
    assert_fails(karst_biomes_find_start(NULL, NULL, &error), bad, error, "NULL");
    assert_ok(karst_land_at(NULL, &(karst_xz){INT32_MAX, INT32_MIN}, 1, INT32_MAX, 0, &land, NULL));
    assert_null(karst_biome_at(&(karst_biomes_desc){0}, 0, 0));
}

TEST(the_start_is_on_dry_land_and_looks_at_water_and_mountains) {
    for (uint32_t seed = 0; seed < 6; seed++) {
        const karst_biomes_desc desc = bare_land(seed, KARST_LAYER_BLOCKS);
        karst_start start;
        assert_ok(karst_biomes_find_start(&desc, &start, NULL));
        const karst_int3 feet = karst_voxel_at(start.feet);
        const karst_land land = land_in(&desc, feet, 1);
        assert_true(land.flags == 0 && first_air(&land) == feet.y && feet.y >= 24);
        assert_true(abs(feet.x) < 16000 && abs(feet.z) < 16000);

        const karst_int3 ahead = karst_voxel_at(start.look_at);
        const census view = take_census(&desc, (karst_xz){ahead.x, ahead.z}, 20);
        assert_true(view.water > 0.01 && view.highest > 300);
    }
    karst_biomes_desc flat = bare_land(0, KARST_LAYER_GROUND);
    flat.terrain.amplitude = 0;
    karst_start start;
    assert_ok(karst_biomes_find_start(&flat, &start, NULL));
    assert_true(start.feet.y == 24);
}

TEST(with_no_level_ground_the_start_is_still_on_the_surface) {
    karst_biomes_desc desc = bare_land(0, KARST_LAYER_BLOCKS);
    desc.terrain.amplitude = 100000;
    karst_start start;
    assert_ok(karst_biomes_find_start(&desc, &start, NULL));
    const karst_land land = land_in(&desc, karst_voxel_at(start.feet), 1);
    assert_true(land.slope > 0.35F && start.feet.y == first_air(&land));
    desc.terrain.layer = KARST_LAYER_GROUND;
    assert_ok(karst_biomes_find_start(&desc, &start, NULL));
    assert_true(start.feet.y == land.height);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_has_every_biome_tall_mountains_and_no_walls),
        cmocka_unit_test(the_land_is_alike_at_every_step_and_as_detailed_far_from_the_origin),
        cmocka_unit_test(each_setting_changes_the_land_as_it_says),
        cmocka_unit_test(a_replaced_table_decides_the_biome_and_the_cover),
        cmocka_unit_test(a_table_that_makes_no_sense_is_refused_with_its_entry_named),
        cmocka_unit_test(queries_refuse_bad_arguments),
        cmocka_unit_test(the_start_is_on_dry_land_and_looks_at_water_and_mountains),
        cmocka_unit_test(with_no_level_ground_the_start_is_still_on_the_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
