// What every built-in generator promises, in both layers.
#include "landscapes.h"

#include <math.h>

static const karst_region one_voxel = {.size = {1, 1, 1}, .step = 1};

TEST(generators_equal_the_twin) {
    uint64_t seed = 1;
    for (int32_t round = 0; round < 75 * LANDSCAPE_COUNT; round++) {
        const landscape land = random_landscape(&seed, round);
        const karst_region region = random_region(&seed, round / LANDSCAPE_COUNT);
        assert_equals_twin(&land, round % 11 ? near_surface(&land, region, &seed) : region);
    }
}

TEST(extreme_settings_and_steps_equal_the_twin) {
    for (int32_t i = 0; i < LANDSCAPE_COUNT; i++) {
        landscape wild = nth_landscape(i);
        wild.desc.base_height = -100000;
        wild.desc.amplitude = wild.desc.carve_depth = 100000;
        wild.desc.frequency = 16;
        wild.desc.octaves = KARST_OCTAVE_LIMIT;
        const int32_t edge = -KARST_COORDINATE_LIMIT;
        assert_equals_twin(&wild, (karst_region){{0, -110000, 0}, {70, 5, 5}, 1});
        assert_equals_twin(&wild, (karst_region){{-9, -200000, -9}, {5, 130, 5}, 1600});
        assert_equals_twin(&wild, (karst_region){{edge, edge, edge}, {2, 2, 2}, INT32_MAX});
    }
}

static void compare_part(const landscape *land, const karst_region *whole, const uint16_t *expected,
                         uint64_t *seed) {
    const int32_t first = random_between(seed, 0, (int32_t)sample_count(whole) / 2);
    karst_region part = {.origin = sample_voxel(whole, (size_t)first), .step = 1};
    part.size.x = random_between(seed, 1, whole->origin.x + whole->size.x - part.origin.x);
    part.size.y = random_between(seed, 1, whole->origin.y + whole->size.y - part.origin.y);
    part.size.z = random_between(seed, 1, whole->origin.z + whole->size.z - part.origin.z);
    uint16_t *voxels = voxels_of(land, part, KARST_SIMD_BEST);
    for (int32_t row = 0; row < part.size.y * part.size.z; row++) {
        const int32_t whole_row = row / part.size.z * whole->size.z + row % part.size.z;
        assert_memory_equal(&voxels[row * part.size.x],
                            &expected[first + whole_row * whole->size.x],
                            (size_t)part.size.x * sizeof *voxels);
    }
    free(voxels);
}

TEST(terrain_is_the_same_however_a_region_is_cut) {
    const karst_region whole = {{-70, -10, -50}, {150, 90, 100}, 1};
    uint64_t seed = 2;
    for (int32_t i = 0; i < LANDSCAPE_COUNT; i++) {
        const landscape land = nth_landscape(i);
        uint16_t *expected = voxels_of(&land, whole, KARST_SIMD_BEST);
        for (int32_t round = 0; round < 30; round++) {
            compare_part(&land, &whole, expected, &seed);
        }
        free(expected);
    }
}

TEST(terrain_stays_inside_its_bound) {
    uint64_t seed = 3;
    for (int32_t round = 0; round < 50 * LANDSCAPE_COUNT; round++) {
        const landscape land = random_landscape(&seed, round);
        karst_region region = random_region(&seed, 0);
        region.size.z = random_between(&seed, 1, 80);
        assert_inside_bound(&land, region);
    }
}

TEST(the_bound_of_flat_terrain_is_close) {
    static const int32_t spans[LANDSCAPE_COUNT][2] = {{23, 25}, {17, 29}, {23, 25},
                                                      {17, 29}, {-5, 25}, {-4, 29}};
    for (int32_t i = 0; i < LANDSCAPE_COUNT; i++) {
        landscape land = nth_landscape(i);
        land.desc.amplitude = 0;
        const karst_span span = span_of(&land, one_voxel, KARST_SIMD_BEST);
        assert_true(span.bottom >= spans[i][0] && span.top <= spans[i][1]);
    }
}

TEST(blocks_are_solid_exactly_where_ground_is) {
    uint64_t seed = 4;
    for (int32_t round = 0; round < 150; round++) {
        const landscape blocky = random_landscape(&seed, 2 * round);
        landscape smooth = blocky;
        smooth.desc.layer = KARST_LAYER_GROUND;
        karst_region region = random_region(&seed, 0);
        region.size.y = 70;
        region = near_surface(&blocky, region, &seed);
        uint16_t *blocks = voxels_of(&blocky, region, KARST_SIMD_BEST);
        uint16_t *ground = voxels_of(&smooth, region, KARST_SIMD_BEST);
        for (size_t i = 0; i < sample_count(&region); i++) {
            assert_int_equal(is_solid(&blocky, blocks[i]), is_solid(&smooth, ground[i]));
        }
        free(blocks);
        free(ground);
    }
}

// Saved worlds depend on these voxels. If this fails, mend the generator and not the hash.
TEST(generators_are_frozen) {
    static const uint64_t hashes[LANDSCAPE_COUNT] = {
        0xA2414CC5B86ACBAFU, 0xF7FD16B084E0618AU, 0x7301150D5661B24EU,
        0x0AD9202B9753938BU, 0x6EE68E37FB6FC034U, 0x15FF8F391A990925U,
    };
    FOR_EACH_SIMD(simd) {
        for (int32_t i = 0; i < LANDSCAPE_COUNT; i++) {
            const landscape land = nth_landscape(i);
            const karst_region region = {{-100, 0, 5000000}, {200, 64, 200}, 1};
            uint16_t *voxels = voxels_of(&land, region, simd);
            const uint64_t hash = hash_bytes(0, voxels, sample_count(&region) * sizeof *voxels);
            free(voxels);
            assert_int_equal(hash, hashes[i]);
        }
    }
}

TEST(a_generator_has_the_layer_of_its_settings) {
    for (int32_t i = 0; i < LANDSCAPE_COUNT; i++) {
        const landscape land = nth_landscape(i);
        const karst_generator generator = generator_of(&land);
        assert_int_equal(generator.layers, land.desc.layer);
        assert_int_equal(generator.context_size, sizeof land.desc);
        karst_error error;
        assert_fails(generator.fill(generator.context, &(karst_fill){.region = one_voxel}, &error),
                     KARST_ERROR_ARGUMENT, error, i % 2 ? "ground is NULL" : "blocks is NULL");
    }
    assert_int_equal(karst_generator_ridged(NULL).layers, KARST_LAYER_BLOCKS);
}

TEST(bad_settings_are_refused_by_name) {
    const struct {
        karst_terrain_desc desc;
        const char *words;
    } cases[] = {
        {{.base_height = NAN}, "base_height must be -100000 to 100000"},
        {{.base_height = -1e9F}, "base_height"},
        {{.amplitude = -1}, "amplitude must be 0 to 100000"},
        {{.amplitude = NAN}, "amplitude"},
        {{.amplitude = INFINITY}, "amplitude"},
        {{.carve_depth = -1}, "carve_depth must be 0 to 100000"},
        {{.layer = KARST_LAYER_BLOCKS | KARST_LAYER_GROUND}, "layer must be"},
        {{.octaves = 4}, "frequency must be 0.000001 to 16"},
        {{.frequency = 0.01F, .octaves = 17}, "octaves must be 1 to 16"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const landscape land = {(twin_landform)(i % TWIN_LANDFORM_COUNT), cases[i].desc};
        const karst_generator generator = generator_of(&land);
        karst_error error;
        assert_fails(generator.check(generator.context, karst_default_blocks(), &error),
                     KARST_ERROR_ARGUMENT, error, cases[i].words);
        assert_refused(&land, one_voxel, true, KARST_ERROR_ARGUMENT, cases[i].words);
    }
}

TEST(bad_regions_are_refused) {
    const struct {
        karst_region region;
        const char *words;
    } cases[] = {
        {{{0, 0, 0}, {1, 1, 1}, 0}, "step"},
        {{{0, 0, 0}, {-1, 1, 1}, 1}, "size.x"},
        {{{0, 0, INT32_MIN}, {1, 1, 1}, 1}, "z coordinates"},
    };
    for (int32_t i = 0; i < LANDSCAPE_COUNT; i++) {
        const landscape land = nth_landscape(i);
        assert_refused(&land, cases[i % 3].region, true, KARST_ERROR_ARGUMENT, cases[i % 3].words);
    }
}

TEST(only_blocks_need_a_table_with_the_solid_blocks) {
    const karst_generator hills = karst_generator_hills(NULL);
    karst_block_table table = *karst_default_blocks();
    karst_error error;
    assert_ok(hills.check(hills.context, &table, &error));
    table.count = KARST_SNOW;
    assert_fails(hills.check(hills.context, &table, &error), KARST_ERROR_ARGUMENT, error, "snow");
    table.types[KARST_DIRT].flags = KARST_BLOCK_COLLIDES;
    assert_fails(hills.check(hills.context, &table, &error), KARST_ERROR_ARGUMENT, error, "dirt");

    const landscape land = default_landscape(TWIN_HILLS, KARST_LAYER_GROUND);
    const karst_generator smooth = generator_of(&land);
    assert_ok(smooth.check(smooth.context, &table, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generators_equal_the_twin),
        cmocka_unit_test(extreme_settings_and_steps_equal_the_twin),
        cmocka_unit_test(terrain_is_the_same_however_a_region_is_cut),
        cmocka_unit_test(terrain_stays_inside_its_bound),
        cmocka_unit_test(the_bound_of_flat_terrain_is_close),
        cmocka_unit_test(blocks_are_solid_exactly_where_ground_is),
        cmocka_unit_test(generators_are_frozen),
        cmocka_unit_test(a_generator_has_the_layer_of_its_settings),
        cmocka_unit_test(bad_settings_are_refused_by_name),
        cmocka_unit_test(bad_regions_are_refused),
        cmocka_unit_test(only_blocks_need_a_table_with_the_solid_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
