// Forests from afar, against the same forests near.
#include "test_land.h"

#include <math.h>

typedef struct outline {
    double coverage; // The share of columns with leaves on top.
    double height;   // The mean of those.
} outline;

// The height of a column's highest block over that of the region, and the block.
static double summit(const sampled *all, int32_t column, karst_block *block) {
    const karst_int3 size = all->region.size;
    for (int32_t j = size.y - 1; j >= 0; j--) {
        const int32_t index = j * size.x * size.z + column;
        *block = all->blocks[index];
        if (*block != KARST_AIR) {
            return (j + (all->tops[index] ? all->tops[index] / (double)KARST_CELL_NOTCHES : 1)) *
                   all->region.step;
        }
    }
    return 0;
}

static sampled sample_at(const test_land *world, int32_t side, int32_t step) {
    const karst_generator generator = generator_of(world);
    const karst_region region = {{step / 2, -step, step / 2}, {side, 2 + 32 / step, side}, step};
    return sample_blocks(&generator, region, KARST_SIMD_BEST);
}

static outline outline_of_blocks(const test_land *world, int32_t side, int32_t step) {
    sampled all = sample_at(world, side, step);
    double count = 0, heights = 0;
    for (int32_t column = 0; column < side * side; column++) {
        karst_block block = KARST_AIR;
        const double height = summit(&all, column, &block) - step;
        if (block == world->table.entries[0].foliage.block) {
            count++;
            heights += height;
        }
    }
    release_sampled(&all);
    return (outline){count / side / side, heights / count};
}

static outline outline_of_ground(const test_land *world, int32_t side, int32_t step) {
    const karst_generator generator = generator_of(world);
    const karst_region region = {{0, 0, 0}, {side, 1, side}, step};
    karst_ground *ground = test_memory(sample_count(&region) * sizeof *ground);
    assert_ok(
        generator.fill(generator.context, &(karst_fill){.region = region, .ground = ground}, NULL));
    const int32_t bare = 128 + KARST_DENSITY_PER_STEP / 2 / step;
    double count = 0, heights = 0;
    for (int32_t column = 0; column < side * side; column++) {
        if (karst_ground_material(ground[column]) == world->table.entries[0].foliage.material) {
            count++;
            heights += (bare - karst_ground_density(ground[column])) * (double)step /
                       KARST_DENSITY_PER_STEP;
        }
    }
    free(ground);
    return (outline){count / side / side, heights / count};
}

static void assert_alike(const test_land *world, int32_t step, outline near, outline far) {
    const double slack = 0.15 * near.height + 0.5 + (double)step / KARST_CELL_NOTCHES;
    if (!(fabs(far.coverage - near.coverage) <= 0.15 * near.coverage &&
          fabs(far.height - near.height) <= slack)) {
        fail_msg("%s covers %.3f at height %.1f, but %.3f at %.1f at step %d",
                 world->table.entries[0].name, near.coverage, near.height, far.coverage, far.height,
                 step);
    }
}

TEST(forests_keep_their_colour_coverage_and_height_at_every_step) {
    for (karst_structure_kind kind = KARST_STRUCTURE_OAK; kind <= KARST_STRUCTURE_BUSH; kind++) {
        test_land world = level_land(karst_structure_defaults(kind));
        const outline near =
            outline_of_blocks(&world, kind == KARST_STRUCTURE_OLD_TREE ? 900 : 450, 1);
        for (int32_t step = 2; step <= 16384; step *= step < 64 ? 2 : 16) {
            const int32_t side =
                step < 8 ? (kind == KARST_STRUCTURE_OLD_TREE ? 900 : 450) / step : 128;
            world.layer = KARST_LAYER_BLOCKS;
            const outline blocks = outline_of_blocks(&world, side, step);
            assert_alike(&world, step, near, blocks);
            world.layer = KARST_LAYER_GROUND;
            const outline singly = outline_of_blocks(&world, side, step),
                          canopy = outline_of_ground(&world, side, step);
            assert_true((singly.coverage == 0) != (canopy.coverage == 0));
            assert_alike(&world, step, near, singly.coverage > 0 ? singly : canopy);
        }
    }
}

TEST(the_same_trees_show_while_they_are_a_cell_across) {
    enum { SIDE = 256 };
    test_land world = level_land(karst_structure_defaults(KARST_STRUCTURE_OAK));
    world.table.entries[0].density = 0.15F;
    sampled near = sample_at(&world, SIDE, 1);
    for (int32_t step = 2; step <= 4; step *= 2) {
        const int32_t side = SIDE / step;
        sampled far = sample_at(&world, side, step);
        int32_t agreed = 0;
        for (int32_t column = 0; column < side * side; column++) {
            karst_block coarse = KARST_AIR, fine = KARST_AIR;
            summit(&far, column, &coarse);
            summit(&near, (column / side * SIDE + column % side) * step + (SIDE + 1) * (step / 2),
                   &fine);
            agreed += coarse == fine;
        }
        assert_true(agreed > 0.96 * side * side);
        release_sampled(&far);
    }
    release_sampled(&near);
}

TEST(a_thin_tower_keeps_its_height_from_afar) {
    karst_model *model = marked_box((karst_int3){3, 30, 1});
    const test_land world = level_land(entry_of_box(model));
    sampled near = sample_at(&world, 640, 1);
    int32_t marks = 0;
    for (size_t i = 0; i < sample_count(&near.region); i++) {
        marks += near.blocks[i] == KARST_PLANKS;
    }
    release_sampled(&near);
    assert_true(marks > 20);
    for (int32_t step = 2; step <= 16; step *= 2) {
        const int32_t side = 640 / step;
        sampled far = sample_at(&world, side, step);
        int32_t towers = 0;
        for (int32_t column = 0; column < side * side; column++) {
            karst_block block = KARST_AIR;
            const double height = summit(&far, column, &block) - step;
            assert_true(height == (block == KARST_GRASS ? 0 : 30));
            towers += block != KARST_GRASS;
        }
        assert_in_range(towers, marks - 2, 3 * marks);
        release_sampled(&far);
    }
    karst_model_destroy(model);
}

static double wooded_share(const karst_biomes_desc *desc, karst_int3 corner, int32_t side,
                           int32_t step) {
    const karst_generator generator = karst_generator_biomes(desc);
    sampled all = sample_blocks(
        &generator, (karst_region){corner, {side / step, 2 + 96 / step, side / step}, step},
        KARST_SIMD_BEST);
    const int32_t columns = side / step * (side / step);
    double count = 0;
    for (int32_t column = 0; column < columns; column++) {
        karst_block block = KARST_AIR;
        summit(&all, column, &block);
        count += block >= KARST_OAK_LEAVES && block <= KARST_PINE_LEAVES;
    }
    release_sampled(&all);
    return count / columns;
}

TEST(the_default_forest_is_as_thick_at_each_step) {
    karst_biomes_desc desc = karst_biomes_defaults();
    desc.terrain.amplitude = 60;
    for (uint32_t i = KARST_BIOME_BEACH; i < KARST_BIOME_FOREST; i++) {
        desc.biomes.biomes[i].temperature = (karst_interval){50, 51};
    }
    desc.biomes.biomes[KARST_BIOME_FOREST].moisture.min = -INFINITY;
    const karst_int3 corner = {-256, 16, -256};
    const double near = wooded_share(&desc, corner, 512, 1);
    assert_true(near > 0.25);
    for (int32_t step = 2; step <= 16; step *= 2) {
        assert_float_equal(wooded_share(&desc, corner, 512, step), near, 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forests_keep_their_colour_coverage_and_height_at_every_step),
        cmocka_unit_test(the_same_trees_show_while_they_are_a_cell_across),
        cmocka_unit_test(a_thin_tower_keeps_its_height_from_afar),
        cmocka_unit_test(the_default_forest_is_as_thick_at_each_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
