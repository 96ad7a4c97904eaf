// Structures are whole and the same, however they are asked for.
#include "test_land.h"

// Every kind, crowded, so that overlaps and clearings are common.
static test_land crowded_land(const karst_model *model, uint32_t layer) {
    test_land world = level_land(entry_of_box(model));
    world.table.entries[0].spacing = 30;
    world.table.entries[0].max_slope = 1;
    world.table.entries[0].foliage.block = KARST_OAK_LEAVES;
    for (karst_structure_kind kind = KARST_STRUCTURE_OAK; kind < KARST_STRUCTURE_MODEL; kind++) {
        karst_structure entry = karst_structure_defaults(kind);
        entry.spacing = entry.spacing > 40 ? 40 : entry.spacing;
        entry.density = entry.spacing < 10 ? 0.11F : 0.4F;
        entry.max_slope = 1;
        entry.patch_size = kind % 3 * 9;
        entry.patch.min = 0.2F;
        assert_ok(karst_structure_table_add(&world.table, &entry, NULL));
    }
    world.shape = make_ridges;
    world.layer = layer;
    return world;
}

static karst_region part_of(karst_region whole, uint64_t *state, karst_int3 *first) {
    karst_region part = whole;
    int32_t *firsts[] = {&first->x, &first->y, &first->z};
    int32_t *origins[] = {&part.origin.x, &part.origin.y, &part.origin.z};
    int32_t *sizes[] = {&part.size.x, &part.size.y, &part.size.z};
    for (int axis = 0; axis < 3; axis++) {
        *firsts[axis] = random_between(state, 0, *sizes[axis] / (axis == 1 ? 2 : 1) - 1);
        *origins[axis] += *firsts[axis] * whole.step;
        *sizes[axis] = random_between(state, 0, 3)
                           ? random_between(state, 1, *sizes[axis] - *firsts[axis])
                           : 1;
    }
    return part;
}

static void assert_parts_match(const karst_generator *generator, karst_region region,
                               uint64_t *state) {
    sampled whole = sample_blocks(generator, region, KARST_SIMD_BASELINE);
    for (int round = 0; round < 4; round++) {
        FOR_EACH_SIMD(simd) {
            karst_int3 first;
            sampled part = sample_blocks(generator, part_of(region, state, &first), simd);
            const karst_int3 size = part.region.size;
            for (int32_t row = 0; row < size.y * size.z; row++) {
                const int32_t from =
                    ((first.y + row / size.z) * region.size.z + first.z + row % size.z) *
                        region.size.x +
                    first.x;
                const int32_t to = row * size.x;
                assert_memory_equal(part.blocks + to, whole.blocks + from, (size_t)size.x);
                assert_memory_equal(part.tops + to, whole.tops + from, (size_t)size.x);
            }
            release_sampled(&part);
        }
    }
    release_sampled(&whole);
}

static const int32_t steps[] = {1, 1, 1, 2, 3, 4, 8, 16, 64, 16384};

TEST(any_part_of_a_region_matches_the_whole_on_any_instruction_set) {
    karst_model *model = marked_box((karst_int3){19, 21, 6});
    uint64_t seed = 1;
    for (size_t round = 0; round < 3 * COUNT_OF(steps); round++) {
        const test_land world = crowded_land(model, 1 + (uint32_t)round % 3 / 2);
        const karst_generator generator = generator_of(&world);
        const int32_t step = steps[round / 3], x = random_coordinate(&seed),
                      z = random_coordinate(&seed);
        assert_parts_match(&generator,
                           (karst_region){{x, -2 * step, z}, {90, 4 + 56 / step, 70}, step}, &seed);
    }
    karst_model_destroy(model);
}

TEST(so_does_any_part_of_the_biomes) {
    uint64_t seed = 2;
    for (size_t round = 0; round < 2 * COUNT_OF(steps); round++) {
        karst_biomes_desc desc = karst_biomes_defaults();
        desc.terrain.seed = (uint32_t)round;
        desc.terrain.layer = 1 + (uint32_t)round % 2;
        for (uint32_t i = 0; i < desc.structures.count; i++) {
            desc.structures.entries[i].biomes = KARST_ANY_BIOME;
        }
        karst_land land;
        assert_ok(karst_land_at(&desc, &(karst_xz){0, 0}, 1, 1, KARST_SIMD_BEST, &land, NULL));
        const karst_generator generator = karst_generator_biomes(&desc);
        const int32_t step = steps[round / 2];
        const karst_int3 origin = {-50 * step, (int32_t)land.height - 12 * step, -30 * step};
        assert_parts_match(&generator, (karst_region){origin, {100, 40, 60}, step}, &seed);
    }
}

TEST(the_bound_holds_every_structure_and_is_tight) {
    karst_model *model = marked_box((karst_int3){5, 40, 9});
    uint64_t seed = 3;
    for (size_t round = 0; round < 6 * COUNT_OF(steps); round++) {
        test_land world = crowded_land(model, 1 + (uint32_t)round % 2);
        world.table.entries[0].sink = 6;
        world.seed = (uint32_t)round;
        const karst_generator generator = generator_of(&world);
        const int32_t step = steps[round / 6], x = random_coordinate(&seed);
        const karst_region region = {{x, -8 * step, 0}, {40, 10 + 80 / step, 40}, step};
        karst_span span;
        assert_ok(generator.bound(generator.context, &region, KARST_SIMD_BEST, &span, NULL));
        sampled all = sample_blocks(&generator, region, KARST_SIMD_BEST);
        const karst_block bedrock = world.layer == KARST_LAYER_GROUND ? KARST_AIR : KARST_GRASS;
        int32_t top = INT32_MIN;
        for (size_t i = 0; i < sample_count(&region); i++) {
            const int32_t y = sample_voxel(&region, i).y;
            top = all.blocks[i] == KARST_AIR ? top : y + 1;
            assert_true(y + step > span.bottom || all.blocks[i] == bedrock);
        }
        assert_true(top <= span.top);
        release_sampled(&all);
    }
    karst_model_destroy(model);

    const test_land oaks = level_land(karst_structure_defaults(KARST_STRUCTURE_OAK));
    test_land bare = oaks;
    bare.table.entries[0].biomes = 2;
    const karst_structure_stage stages[] = {stage_of(&oaks), stage_of(&bare)};
    karst_span spans[] = {{-1, 0, 1}, {-1, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        assert_ok(karst_structures_bound(&stages[i], &(karst_region){.size = {64, 1, 64}, 1},
                                         KARST_SIMD_BEST, &spans[i], NULL));
    }
    assert_int_equal(spans[0].top, oaks.table.entries[0].max_height);
    assert_int_equal(spans[1].top, 0);
}

enum { TOWER_HEIGHT = 3 * KARST_CHUNK_SIZE, LAND_HEIGHT = 56 };

static const karst_box map = {{-64, 0, -64}, {64, 256, 64}};
static const karst_region whole_map = {{-64, 0, -64}, {128, 256, 128}, 1};

// Whether there are leaves in all eight chunks around (0, 64, 0), and a whole tower.
static bool has_hard_cases(const sampled *all) {
    bool has_both = true;
    for (int32_t corner = 0; corner < 8; corner++) {
        has_both &= block_at(all, 63 + corner % 2, 63 + corner / 4, 63 + corner / 2 % 2) ==
                    KARST_OAK_LEAVES;
    }
    size_t bricks = 0;
    for (size_t i = 0; has_both && i < sample_count(&all->region); i++) {
        bricks += all->blocks[i] == KARST_BRICK;
    }
    return has_both && bricks >= 5 * 7 * TOWER_HEIGHT - 1;
}

// A viewer comes in from a corner, so chunks load in its order. Before that a player digs out
// `hole`, and afterwards everything is unloaded and loaded again.
static void assert_world_matches(const karst_generator *generator, int32_t threads, karst_vec3 from,
                                 karst_box hole, const karst_block *expected) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = *generator;
    desc.map = map;
    desc.threads = threads;
    desc.query_distance = desc.view_distance = desc.detail_distance = 400;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    const karst_edit dig = karst_edit_fill(karst_shape_voxels(hole), KARST_AIR);
    assert_true(karst_world_edit(world, &dig, NULL, NULL) >= 0);
    assert_ok(karst_world_finish_edits(world, NULL));
    karst_block *blocks = test_memory(sample_count(&whole_map));
    karst_viewer_id viewer;
    assert_ok(karst_world_add_viewer(world, from, &viewer, NULL));
    for (int visit = 0; visit < 2; visit++) {
        settle_world(world);
        assert_ok(karst_world_read_blocks(world, map, blocks, NULL));
        assert_memory_equal(blocks, expected, sample_count(&whole_map));
        assert_ok(karst_world_move_viewer(world, viewer, (karst_vec3){9000, 0, 0}, NULL));
        settle_world(world);
        assert_false(karst_world_is_ready(world, map));
        assert_ok(karst_world_move_viewer(world, viewer,
                                          (karst_vec3){-from.x, 256 - from.y, -from.z}, NULL));
    }
    free(blocks);
    karst_world_destroy(world);
}

TEST(a_tree_on_a_corner_and_a_tall_tower_load_whole_in_any_order_and_spare_edits) {
    karst_model *tower = marked_box((karst_int3){5, TOWER_HEIGHT, 7});
    test_land land = level_land(entry_of_box(tower));
    land.table.entries[land.table.count++] = karst_structure_defaults(KARST_STRUCTURE_OAK);
    land.everywhere.height = LAND_HEIGHT;
    const karst_generator generator = generator_of(&land);
    sampled all = sample_blocks(&generator, whole_map, KARST_SIMD_BEST);
    while (!has_hard_cases(&all)) {
        assert_in_range(++land.seed, 0, 50);
        release_sampled(&all);
        all = sample_blocks(&generator, whole_map, KARST_SIMD_BEST);
    }
    // The hole takes one chunk's share of the tree.
    const karst_box hole = {{0, 64, 0}, {9, 80, 9}};
    for (size_t i = 0; i < sample_count(&whole_map); i++) {
        const karst_int3 at = sample_voxel(&whole_map, i);
        if (at.x >= 0 && at.x < hole.max.x && at.z >= 0 && at.z < hole.max.z &&
            at.y >= hole.min.y && at.y < hole.max.y) {
            all.blocks[i] = KARST_AIR;
        }
    }
    assert_world_matches(&generator, 1, (karst_vec3){-64, 0, -64}, hole, all.blocks);
    assert_world_matches(&generator, 8, (karst_vec3){64, 255, -64}, hole, all.blocks);
    release_sampled(&all);
    karst_model_destroy(tower);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_part_of_a_region_matches_the_whole_on_any_instruction_set),
        cmocka_unit_test(so_does_any_part_of_the_biomes),
        cmocka_unit_test(the_bound_holds_every_structure_and_is_tight),
        cmocka_unit_test(
            a_tree_on_a_corner_and_a_tall_tower_load_whole_in_any_order_and_spare_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
