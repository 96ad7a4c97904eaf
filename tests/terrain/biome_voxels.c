// The voxels of the biomes generator.
#include "lands.h"

static karst_biomes_desc random_land(uint64_t *state, uint32_t layer) {
    static const float amplitudes[] = {0, 90, 640, 640, 640, 640, 8000};
    static const float frequencies[] = {1e-6F, 0.0005F, 0.0005F, 0.0005F, 0.0005F, 0.01F, 16};
    karst_biomes_desc desc = bare_land((uint32_t)random_bits(state), layer);
    desc.terrain.amplitude = ONE_OF(state, amplitudes);
    desc.terrain.frequency = ONE_OF(state, frequencies);
    desc.terrain.base_height = random_float(state, -300, 300);
    desc.terrain.octaves = random_between(state, 1, KARST_OCTAVE_LIMIT);
    return desc;
}

static karst_region at_surface(const karst_biomes_desc *desc, uint64_t *state, int32_t round) {
    karst_region region = random_region(state, round);
    const karst_land land = land_in(desc, region.origin, region.step);
    region.origin.y = first_air(&land) - random_between(state, 0, region.size.y + 2) * region.step;
    return region;
}

static bool is_rock(uint16_t block) {
    return block == KARST_STONE || (block >= KARST_COAL_ORE && block <= KARST_GOLD_ORE);
}

static bool is_land(uint16_t block) {
    return block != KARST_AIR && block != KARST_WATER && block != KARST_CRYSTAL;
}

// The plain twin of the fill: each voxel from the land in its column.
TEST(uncarved_blocks_follow_the_land_of_their_columns) {
    uint64_t seed = 1;
    for (int32_t round = 0; round < 90; round++) {
        karst_biomes_desc desc = random_land(&seed, KARST_LAYER_BLOCKS);
        desc.terrain.carve_depth = 0;
        const karst_region region = at_surface(&desc, &seed, round);
        const int32_t sea = karst_generator_biomes(&desc).sea.height;
        uint16_t *blocks = layer_of(&desc, KARST_LAYER_BLOCKS, region, KARST_SIMD_BEST);
        for (size_t i = 0; i < sample_count(&region); i++) {
            const karst_int3 voxel = sample_voxel(&region, i);
            const karst_land land = land_in(&desc, voxel, region.step);
            const int32_t depth = first_air(&land) - voxel.y;
            if (depth <= 0) {
                assert_int_equal(blocks[i], voxel.y < sea && region.step == 1 ? KARST_WATER : 0);
            } else if (depth <= region.step && !is_rock(land.surface.block)) {
                assert_int_equal(blocks[i], land.surface.block);
            } else {
                assert_true(depth <= region.step ? is_rock(blocks[i]) : is_land(blocks[i]));
            }
        }
        free(blocks);
    }
}

static void assert_same_everywhere(const karst_biomes_desc *desc, uint32_t layer,
                                   karst_region region, uint64_t *state) {
    const size_t count = sample_count(&region);
    uint16_t *whole = layer_of(desc, layer, region, KARST_SIMD_BASELINE);
    FOR_EACH_SIMD(simd) {
        uint16_t *again = layer_of(desc, layer, region, simd);
        assert_memory_equal(again, whole, count * sizeof *whole);
        free(again);
    }
    for (size_t i = 0; i < count; i++) {
        const bool is_rare = whole[i] == KARST_CRYSTAL || whole[i] == KARST_IRON_ORE;
        if (is_rare || random_between(state, 0, (int32_t)count / 20) == 0) {
            const karst_region one = {sample_voxel(&region, i), {1, 1, 1}, region.step};
            uint16_t *alone = layer_of(desc, layer, one, KARST_SIMD_BEST);
            assert_int_equal(*alone, whole[i]);
            free(alone);
        }
    }
    free(whole);
}

TEST(a_voxel_is_the_same_in_any_region_and_instruction_set) {
    uint64_t seed = 2;
    for (int32_t round = 0; round < 180; round++) {
        const karst_biomes_desc desc = random_land(&seed, 1 + (uint32_t)round % 2);
        const uint32_t layer = round % 4 == 1 ? KARST_LAYER_GROUND : KARST_LAYER_BLOCKS;
        assert_same_everywhere(&desc, layer, at_surface(&desc, &seed, round), &seed);
    }
    const karst_biomes_desc desc = bare_land(6, KARST_LAYER_BLOCKS);
    const karst_region deep = {{-70, -50, -40}, {141, 130, 50}, 1};
    assert_same_everywhere(&desc, KARST_LAYER_BLOCKS, deep, &seed);
}

static void assert_all(const karst_biomes_desc *desc, uint32_t layer, karst_region slice,
                       bool is_solid) {
    uint16_t *voxels = layer_of(desc, layer, slice, KARST_SIMD_BEST);
    for (size_t i = 0; i < sample_count(&slice); i++) {
        if (layer == KARST_LAYER_GROUND) {
            assert_int_equal(karst_ground_density(voxels[i]), is_solid ? 0 : KARST_GROUND_AIR);
        } else {
            assert_true(is_solid ? is_land(voxels[i]) : voxels[i] == KARST_AIR);
        }
    }
    free(voxels);
}

TEST(nothing_shows_outside_the_bound) {
    uint64_t seed = 3;
    for (int32_t round = 0; round < 120; round++) {
        const uint32_t layer = 1 + (uint32_t)round % 2;
        const karst_biomes_desc desc = random_land(&seed, layer);
        const karst_generator generator = karst_generator_biomes(&desc);
        karst_region over = random_region(&seed, round), under;
        karst_span span;
        assert_ok(generator.bound(generator.context, &over, KARST_SIMD_BEST, &span, NULL));
        over.size.y = 3;
        under = over;
        over.origin.y = span.top;
        under.origin.y = span.bottom - 1 - 2 * under.step;
        assert_all(&desc, layer, over, false);
        assert_all(&desc, layer, under, true);
        assert_all(&desc, KARST_LAYER_BLOCKS, over, false);
        assert_all(&desc, KARST_LAYER_BLOCKS, under, layer == KARST_LAYER_BLOCKS);
    }
}

TEST(blocks_and_ground_are_one_land_with_the_same_water_and_crystals) {
    const karst_biomes_desc blocky = bare_land(28, KARST_LAYER_BLOCKS);
    const karst_biomes_desc smooth = bare_land(28, KARST_LAYER_GROUND);
    const karst_region region = {{-192, -40, -192}, {256, 110, 256}, 1};
    uint16_t *blocks = layer_of(&blocky, KARST_LAYER_BLOCKS, region, KARST_SIMD_BEST);
    uint16_t *ground = layer_of(&smooth, KARST_LAYER_GROUND, region, KARST_SIMD_BEST);
    uint16_t *others = layer_of(&smooth, KARST_LAYER_BLOCKS, region, KARST_SIMD_BEST);
    const size_t area = (size_t)256 * 256;
    size_t counts[KARST_BLOCK_TYPE_LIMIT] = {0}, faults = 0;
    for (size_t i = area; i < sample_count(&region); i++) {
        counts[blocks[i]]++;
        faults += is_land(blocks[i]) != (karst_ground_density(ground[i]) < 128);
        faults += !is_land(blocks[i]) && others[i] != blocks[i];
        faults += blocks[i] == KARST_WATER && others[i - area] != KARST_WATER;
        faults += blocks[i] == KARST_CRYSTAL && blocks[i - area] == KARST_AIR;
        faults += blocks[i] == KARST_COAL_ORE &&
                  karst_ground_material(ground[i]) == KARST_MATERIAL_ROCK &&
                  karst_ground_density(ground[i]) == 0;
    }
    assert_int_equal(faults, 0);
    static const karst_block wanted[] = {KARST_WATER, KARST_CRYSTAL, KARST_COAL_ORE, KARST_IRON_ORE,
                                         KARST_GOLD_ORE};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_true(counts[wanted[i]] > 20);
    }
    free(blocks);
    free(ground);
    free(others);
}

// Strips of sea between sheer cliffs, which grow taller along Z.
static karst_result sea_cliffs(void *context, const karst_region *region, karst_simd simd,
                               float *heights, karst_error *error) {
    (void)context, (void)simd, (void)error;
    for (int32_t i = 0; i < region->size.x * region->size.z; i++) {
        const int32_t x = region->origin.x + i % region->size.x;
        const int32_t z = region->origin.z + i / region->size.x;
        heights[i] = (float)(x & 8 ? 0 : 30 + z / 3);
    }
    return KARST_OK;
}

// Narrow, tall land has the steepest shores.
TEST(caves_run_under_sea_level_and_never_meet_water) {
    enum { WIDTH = 200, AREA = WIDTH * WIDTH };
    size_t water = 0, dry = 0, leaks = 0;
    for (uint32_t seed = 0; seed < 16; seed++) {
        karst_biomes_desc desc = bare_land(seed, KARST_LAYER_BLOCKS);
        desc.terrain.surface.sample = seed < 8 ? NULL : sea_cliffs;
        desc.terrain.frequency *= (float)(1 + 3 * seed);
        const karst_region region = {{0, -8, 0}, {WIDTH, 32, WIDTH}, 1};
        uint16_t *blocks = layer_of(&desc, KARST_LAYER_BLOCKS, region, KARST_SIMD_BEST);
        for (size_t i = AREA; i < sample_count(&region); i++) {
            const karst_int3 at = sample_voxel(&region, i);
            dry += blocks[i] == KARST_AIR;
            if (blocks[i] == KARST_WATER && at.x % (WIDTH - 1) && at.z % (WIDTH - 1)) {
                water++;
                leaks += !blocks[i - 1] || !blocks[i + 1] || !blocks[i - WIDTH] ||
                         !blocks[i + WIDTH] || !blocks[i - AREA];
            }
        }
        free(blocks);
    }
    assert_true(water > 100000 && dry > 100000);
    assert_int_equal(leaks, 0);
}

TEST(caves_open_only_where_the_land_says_they_may) {
    enum { WIDTH = 320, AREA = WIDTH * WIDTH };
    const karst_biomes_desc desc = bare_land(6, KARST_LAYER_BLOCKS);
    const karst_region region = {{-WIDTH / 2, 0, -WIDTH / 2}, {WIDTH, 100, WIDTH}, 1};
    uint16_t *blocks = layer_of(&desc, KARST_LAYER_BLOCKS, region, KARST_SIMD_BEST);
    karst_land *land = land_about(&desc, (karst_xz){0, 0}, WIDTH, 1);
    int32_t opened = 0;
    for (int32_t i = 0; i < AREA; i++) {
        assert_in_range(first_air(&land[i]), 1, 100);
        if (blocks[(first_air(&land[i]) - 1) * AREA + i] == KARST_AIR) {
            assert_true(land[i].flags & KARST_LAND_CAVE_MOUTH);
            opened++;
        }
    }
    assert_in_range(opened, 100, AREA / 20);
    free(blocks);
    free(land);
}

TEST(the_layers_of_cliffs_are_level) {
    karst_biomes_desc desc = bare_land(1, KARST_LAYER_BLOCKS);
    desc.biomes.biomes[0] = desc.biomes.biomes[KARST_BIOME_MESA];
    desc.biomes.biomes[0].steepest = 0;
    desc.biomes.count = 1;
    const karst_region region = {{0, 0, 0}, {100, 128, 100}, 1};
    uint16_t *blocks = layer_of(&desc, KARST_LAYER_BLOCKS, region, KARST_SIMD_BEST);
    uint32_t found[128] = {0}, all = 0;
    for (size_t i = 0; i < sample_count(&region); i++) {
        found[sample_voxel(&region, i).y] |=
            (blocks[i] == KARST_CLAY) | (blocks[i] == KARST_SANDSTONE ? 2U : 0);
    }
    for (size_t y = 0; y < COUNT_OF(found); y++) {
        assert_int_not_equal(found[y], 3);
        all |= found[y];
    }
    assert_int_equal(all, 3);
    free(blocks);
}

TEST(the_stages_serve_another_generator) {
    karst_biomes_desc desc = bare_land(6, KARST_LAYER_GROUND), hooked = desc;
    hooked.terrain.surface = karst_biomes_heights(&desc);
    hooked.terrain.carving = karst_biomes_caves(&desc);
    const karst_region region = {{-50, -30, -20}, {90, 100, 30}, 1};
    uint16_t *expected = layer_of(&desc, KARST_LAYER_GROUND, region, KARST_SIMD_BEST);
    uint16_t *voxels = layer_of(&hooked, KARST_LAYER_GROUND, region, KARST_SIMD_BEST);
    assert_memory_equal(voxels, expected, sample_count(&region) * sizeof *voxels);

    float *values = test_memory(sample_count(&region) * sizeof *values);
    const karst_terrain_hook hooks[] = {hooked.terrain.surface, hooked.terrain.carving};
    for (size_t k = 0; k < COUNT_OF(hooks); k++) {
        assert_ok(hooks[k].sample(hooks[k].context, &region, KARST_SIMD_BEST, values, NULL));
        for (size_t i = 0; i < (k ? sample_count(&region) : (size_t)90 * 30); i += 37) {
            float one = 0;
            const karst_region alone = {sample_voxel(&region, i), {1, 1, 1}, 1};
            assert_ok(hooks[k].sample(hooks[k].context, &alone, KARST_SIMD_BEST, &one, NULL));
            assert_memory_equal(&one, &values[i], sizeof one);
        }
    }
    const karst_land own = land_in(&desc, region.origin, 1);
    const karst_land asked = land_in(&hooked, region.origin, 1);
    assert_true(own.height == asked.height && own.slope == asked.slope && own.biome == asked.biome);
    free(expected);
    free(voxels);
    free(values);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uncarved_blocks_follow_the_land_of_their_columns),
        cmocka_unit_test(a_voxel_is_the_same_in_any_region_and_instruction_set),
        cmocka_unit_test(nothing_shows_outside_the_bound),
        cmocka_unit_test(blocks_and_ground_are_one_land_with_the_same_water_and_crystals),
        cmocka_unit_test(caves_run_under_sea_level_and_never_meet_water),
        cmocka_unit_test(caves_open_only_where_the_land_says_they_may),
        cmocka_unit_test(the_layers_of_cliffs_are_level),
        cmocka_unit_test(the_stages_serve_another_generator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
