#include "twins/hills.h"
#include "regions.h"

#include <math.h>

static karst_block *blocks_of(const karst_terrain_desc *desc, karst_region region,
                              karst_simd simd) {
    const karst_generator hills = karst_generator_hills(desc);
    karst_block *blocks = test_memory(sample_count(&region));
    assert_ok(hills.fill(hills.context, &(karst_fill){region, blocks, simd}, NULL));
    return blocks;
}

static karst_span span_of(const karst_terrain_desc *desc, karst_region region, karst_simd simd) {
    const karst_generator hills = karst_generator_hills(desc);
    karst_span span;
    assert_ok(hills.bound(hills.context, &region, simd, &span, NULL));
    return span;
}

static karst_terrain_desc random_desc(uint64_t *state) {
    karst_terrain_desc desc = {.seed = (uint32_t)random_bits(state)};
    desc.base_height = random_float(state, -300, 300);
    desc.amplitude = random_float(state, 0, 90);
    desc.frequency = random_float(state, 0.001F, 0.04F);
    desc.octaves = random_between(state, 1, 9);
    return desc;
}

static void compare_with_twin(const karst_terrain_desc *desc, karst_region region) {
    const size_t count = sample_count(&region);
    karst_block *expected = test_memory(count);
    for (size_t i = 0; i < count; i++) {
        expected[i] = twin_hills_block(desc, sample_voxel(&region, i), region.step);
    }
    FOR_EACH_SIMD(simd) {
        karst_block *blocks = blocks_of(desc, region, simd);
        assert_memory_equal(blocks, expected, count);
        free(blocks);
    }
    free(expected);
}

TEST(hills_equal_the_twin) {
    uint64_t seed = 1;
    for (int32_t round = 0; round < 300; round++) {
        const karst_terrain_desc desc = random_desc(&seed);
        karst_region region = random_region(&seed, round);
        if (round % 10 != 0) {
            region.origin.y = span_of(&desc, region, KARST_SIMD_BEST).top -
                              random_between(&seed, 1, region.size.y + 4) * region.step;
        }
        compare_with_twin(&desc, region);
    }
}

TEST(extreme_settings_and_steps_equal_the_twin) {
    const karst_terrain_desc wild = {7, -100000, 100000, 16, KARST_OCTAVE_LIMIT};
    compare_with_twin(&wild, (karst_region){{0, -110000, 0}, {70, 5, 5}, 1});
    compare_with_twin(&wild, (karst_region){{-9, -200000, -9}, {5, 130, 5}, 1600});
    compare_with_twin(&wild,
                      (karst_region){{-(1 << 30), -(1 << 30), -(1 << 30)}, {2, 2, 2}, INT32_MAX});
}

TEST(hills_are_the_same_however_a_region_is_cut) {
    const karst_region whole = {{-70, -10, -50}, {150, 90, 100}, 1};
    karst_block *expected = blocks_of(NULL, whole, KARST_SIMD_BEST);
    uint64_t seed = 2;
    for (int32_t round = 0; round < 30; round++) {
        const int32_t first = random_between(&seed, 0, (int32_t)sample_count(&whole) / 2);
        karst_region part = {.origin = sample_voxel(&whole, (size_t)first), .step = 1};
        part.size.x = random_between(&seed, 1, 80 - part.origin.x);
        part.size.y = random_between(&seed, 1, 80 - part.origin.y);
        part.size.z = random_between(&seed, 1, 50 - part.origin.z);
        karst_block *blocks = blocks_of(NULL, part, KARST_SIMD_BEST);
        for (int32_t row = 0; row < part.size.y * part.size.z; row++) {
            const int32_t whole_row = row / part.size.z * whole.size.z + row % part.size.z;
            assert_memory_equal(&blocks[row * part.size.x],
                                &expected[first + whole_row * whole.size.x], (size_t)part.size.x);
        }
        free(blocks);
    }
    free(expected);
}

static size_t air_at_height(const karst_terrain_desc *desc, karst_region region, int32_t y) {
    region.origin.y = y;
    karst_block *blocks = blocks_of(desc, region, KARST_SIMD_BEST);
    size_t air = 0;
    for (size_t i = 0; i < sample_count(&region); i++) {
        air += blocks[i] == KARST_AIR;
    }
    free(blocks);
    return air;
}

TEST(the_bound_fits_the_hills_exactly) {
    uint64_t seed = 3;
    for (int32_t round = 0; round < 100; round++) {
        const karst_terrain_desc desc = random_desc(&seed);
        karst_region region = random_region(&seed, 0);
        region.size.y = 1;
        region.size.z = random_between(&seed, 1, 80);
        FOR_EACH_SIMD(simd) {
            const karst_span span = span_of(&desc, region, simd);
            assert_int_equal(span.solid_below, 1);
            assert_int_equal(air_at_height(&desc, region, span.top), sample_count(&region));
            assert_true(air_at_height(&desc, region, span.top - 1) < sample_count(&region));
            assert_true(air_at_height(&desc, region, span.bottom + region.step) > 0);
            assert_int_equal(air_at_height(&desc, region, span.bottom + region.step - 1), 0);
        }
    }
}

TEST(default_hills_span_one_chunk_of_height) {
    const karst_span span =
        span_of(NULL, (karst_region){{-2000, 0, -2000}, {4000, 0, 4000}, 1}, KARST_SIMD_BEST);
    assert_in_range(span.bottom, 0, 5);
    assert_in_range(span.top, 58, 64);
}

TEST(a_small_default_map_shows_every_band) {
    const karst_region region = {{0, 0, 0}, {192, 64, 192}, 1};
    karst_block *blocks = blocks_of(NULL, region, KARST_SIMD_BEST);
    const size_t columns = sample_count(&region) / 64;
    size_t exposed[KARST_BLOCK_TYPE_LIMIT] = {0};
    for (size_t i = 0; i + columns < sample_count(&region); i++) {
        exposed[blocks[i]] += blocks[i + columns] == KARST_AIR;
    }
    assert_true(exposed[KARST_GRASS] > columns / 2);
    assert_true(exposed[KARST_SAND] > 100 && exposed[KARST_SNOW] > 100 &&
                exposed[KARST_STONE] > 100);
    assert_int_equal(exposed[KARST_DIRT], 0);
    free(blocks);
}

TEST(no_amplitude_gives_a_lawn_at_the_base_height) {
    karst_terrain_desc desc = karst_hills_defaults();
    desc.amplitude = 0;
    const karst_region region = {{0, 23, 0}, {100, 2, 100}, 1};
    karst_block *blocks = blocks_of(&desc, region, KARST_SIMD_BEST);
    for (size_t i = 0; i < sample_count(&region); i++) {
        assert_int_equal(blocks[i], sample_voxel(&region, i).y == 23 ? KARST_GRASS : KARST_AIR);
    }
    free(blocks);
}

// Saved worlds depend on these blocks. If this fails, mend the hills and not the hash.
TEST(hills_are_frozen) {
    FOR_EACH_SIMD(simd) {
        uint64_t hash = 0;
        for (int32_t step = 1; step <= 16; step *= 4) {
            const karst_region region = {{-100, 0, 5000000}, {200, 64 / step, 200}, step};
            karst_block *blocks = blocks_of(NULL, region, simd);
            hash = hash_bytes(hash, blocks, sample_count(&region));
            free(blocks);
        }
        assert_int_equal(hash, 0xB0D5C85A9DD9078FU);
    }
}

static void assert_refused(const karst_terrain_desc *desc, karst_region region, const char *words) {
    const karst_generator hills = karst_generator_hills(desc);
    karst_block block = KARST_AIR;
    karst_span span;
    karst_error error;
    assert_fails(hills.fill(hills.context, &(karst_fill){region, &block, KARST_SIMD_BEST}, &error),
                 KARST_ERROR_ARGUMENT, error, words);
    assert_fails(hills.bound(hills.context, &region, KARST_SIMD_BEST, &span, &error),
                 KARST_ERROR_ARGUMENT, error, words);
    assert_int_equal(block, KARST_AIR);
}

TEST(bad_settings_are_refused_by_name) {
    const struct {
        karst_terrain_desc desc;
        const char *words;
    } cases[] = {
        {{0, NAN, 40, 0.01F, 4}, "base_height must be -100000 to 100000"},
        {{0, -1e9F, 40, 0.01F, 4}, "base_height"},
        {{0, 24, -1, 0.01F, 4}, "amplitude must be 0 to 100000"},
        {{0, 24, NAN, 0.01F, 4}, "amplitude"},
        {{0, 24, INFINITY, 0.01F, 4}, "amplitude"},
        {{0, 24, 40, 0, 4}, "frequency must be 0.000001 to 16"},
        {{0, 24, 40, 0.01F, 17}, "octaves must be 1 to 16"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const karst_generator hills = karst_generator_hills(&cases[i].desc);
        karst_error error;
        assert_fails(hills.check(hills.context, karst_default_blocks(), &error),
                     KARST_ERROR_ARGUMENT, error, cases[i].words);
        assert_refused(&cases[i].desc, (karst_region){.size = {1, 1, 1}, .step = 1},
                       cases[i].words);
    }
}

TEST(bad_regions_are_refused) {
    assert_refused(NULL, (karst_region){{0, 0, 0}, {1, 1, 1}, 0}, "step");
    assert_refused(NULL, (karst_region){{0, 0, 0}, {-1, 1, 1}, 1}, "size.x");
    assert_refused(NULL, (karst_region){{0, 0, INT32_MIN}, {1, 1, 1}, 1}, "z coordinates");
}

TEST(a_table_without_the_solid_blocks_is_refused) {
    const karst_generator hills = karst_generator_hills(NULL);
    assert_int_equal(hills.context_size, sizeof(karst_terrain_desc));
    karst_block_table table = *karst_default_blocks();
    karst_error error;
    assert_ok(hills.check(hills.context, &table, &error));
    table.count = KARST_SNOW;
    assert_fails(hills.check(hills.context, &table, &error), KARST_ERROR_ARGUMENT, error, "snow");
    table.types[KARST_DIRT].flags = KARST_BLOCK_COLLIDES;
    assert_fails(hills.check(hills.context, &table, &error), KARST_ERROR_ARGUMENT, error, "dirt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hills_equal_the_twin),
        cmocka_unit_test(extreme_settings_and_steps_equal_the_twin),
        cmocka_unit_test(hills_are_the_same_however_a_region_is_cut),
        cmocka_unit_test(the_bound_fits_the_hills_exactly),
        cmocka_unit_test(default_hills_span_one_chunk_of_height),
        cmocka_unit_test(a_small_default_map_shows_every_band),
        cmocka_unit_test(no_amplitude_gives_a_lawn_at_the_base_height),
        cmocka_unit_test(hills_are_frozen),
        cmocka_unit_test(bad_settings_are_refused_by_name),
        cmocka_unit_test(bad_regions_are_refused),
        cmocka_unit_test(a_table_without_the_solid_blocks_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
