// Where structures stand, and what they are like.
#include "test_land.h"

#include <math.h>

enum { SIDE = 480, SPACING = 6, SITES = SIDE / SPACING * (SIDE / SPACING) };

static sampled sample_of(const test_land *world, int32_t side, int32_t bottom, int32_t height) {
    const karst_generator generator = generator_of(world);
    return sample_blocks(&generator, (karst_region){{0, bottom, 0}, {side, height, side}, 1},
                         KARST_SIMD_BEST);
}

// Counts a block in the columns of a range of X, in a sample's first slice.
static int32_t count_in(const sampled *all, karst_block block, int32_t from, int32_t to) {
    int32_t count = 0;
    for (int32_t k = 0; k < all->region.size.z; k++) {
        for (int32_t i = from; i < to; i++) {
            count += block_at(all, i, 0, k) == block;
        }
    }
    return count;
}

static void assert_about(double value, double expected, double share) {
    if (fabs(value - expected) > share * expected) {
        fail_msg("%g is not about %g", value, expected);
    }
}

TEST(density_is_the_share_of_sites_and_earlier_entries_are_served_first) {
    test_land world = level_land(karst_structure_defaults(KARST_STRUCTURE_OAK));
    world.table.entries[0].density = 0.3F;
    world.table.entries[world.table.count] = karst_structure_defaults(KARST_STRUCTURE_BIRCH);
    world.table.entries[world.table.count++].density = 1;
    world.table.entries[world.table.count++] = karst_structure_defaults(KARST_STRUCTURE_PLANT);
    sampled all = sample_of(&world, SIDE, 0, 1);
    const int32_t oaks = count_in(&all, KARST_OAK_LOG, 0, SIDE);
    assert_about(oaks, 0.3 * SITES, 0.06);
    assert_int_equal(oaks + count_in(&all, KARST_BIRCH_LOG, 0, SIDE), SITES);
    assert_about(count_in(&all, KARST_TALL_GRASS, 0, SIDE),
                 world.table.entries[2].density * (SIDE * SIDE - SITES), 0.03);
    release_sampled(&all);
}

TEST(trunks_show_no_grid) {
    const test_land world = level_land(karst_structure_defaults(KARST_STRUCTURE_OAK));
    sampled all = sample_of(&world, SIDE, 0, 1);
    int32_t counts[SPACING * SPACING] = {0};
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        counts[i / SIDE % SPACING * SPACING + i % SPACING] += all.blocks[i] == KARST_OAK_LOG;
    }
    const double mean = (double)world.table.entries[0].density * SITES / SPACING / SPACING;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_about(counts[i], mean, 0.35);
    }
    release_sampled(&all);
}

enum {
    STRIPE = 24,
    FIT = 0,
    WET,
    CLIFF,
    MOUTH,
    STEEP,
    FOREIGN,
    SANDY,
    HIGH,
    COLD,
    UNKNOWN,
    CHILLY,
    STRIPES
};

static void make_stripes(karst_xz column, karst_land *land) {
    switch (column.x / STRIPE) {
    case WET: land->flags = KARST_LAND_UNDER_WATER; break;
    case CLIFF: land->flags = KARST_LAND_CLIFF; break;
    case MOUTH: land->flags = KARST_LAND_CAVE_MOUTH; break;
    case STEEP: land->slope = 0.31F; break;
    case FOREIGN: land->biome = 3; break;
    case SANDY: land->surface.block = KARST_SAND; break;
    case HIGH: land->height = 0.3F; break;
    case COLD: land->temperature = -0.5F; break;
    case UNKNOWN: land->height = NAN; break;
    case CHILLY: land->temperature = -0.4F; break;
    default: break;
    }
}

TEST(each_rule_keeps_trees_and_plants_off_its_land) {
    static const karst_structure_kind kinds[] = {KARST_STRUCTURE_PINE, KARST_STRUCTURE_PLANT};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        karst_structure entry = karst_structure_defaults(kinds[i]);
        entry.max_slope = 0.3F;
        entry.biomes = 5;
        entry.soil = KARST_GRASS;
        entry.altitude.max = 0.25F;
        entry.temperature.min = -0.5F;
        test_land world = level_land(entry);
        world.shape = make_stripes;
        sampled all = sample_of(&world, SIDE, 0, 1);
        for (int32_t stripe = WET; stripe < CHILLY; stripe++) {
            assert_int_equal(count_in(&all, entry.body, stripe * STRIPE, (stripe + 1) * STRIPE), 0);
        }
        const double full = (double)entry.density * STRIPE * SIDE / (entry.spacing * entry.spacing);
        assert_about(count_in(&all, entry.body, 0, STRIPE), full, 0.15);
        assert_about(count_in(&all, entry.body, CHILLY * STRIPE, STRIPES * STRIPE), full / 2, 0.2);
        release_sampled(&all);
    }
}

TEST(patches_leave_clearings) {
    enum { SQUARE = 24 };
    test_land world = level_land(karst_structure_defaults(KARST_STRUCTURE_PINE));
    world.table.entries[0].density = 1;
    world.table.entries[0].patch_size = 50;
    world.table.entries[0].patch.min = 0.5F;
    sampled all = sample_of(&world, SIDE, 0, 1);
    int32_t counts[SIDE / SQUARE * (SIDE / SQUARE)] = {0}, bare = 0, full = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        counts[i / SIDE / SQUARE * (SIDE / SQUARE) + i % SIDE / SQUARE] +=
            all.blocks[i] == KARST_PINE_LOG;
    }
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        bare += counts[i] == 0;
        full += counts[i] == SQUARE * SQUARE / (SPACING * SPACING);
    }
    assert_about(count_in(&all, KARST_PINE_LOG, 0, SIDE), SITES / 2.0, 0.2);
    assert_true(bare > 40 && full > 40);
    release_sampled(&all);
}

// Takes away everything that touches the ground, even by a corner, or touches what does.
static void remove_rooted(sampled *all, const test_land *world) {
    const karst_region *region = &all->region;
    const karst_int3 size = region->size;
    karst_int3 *stack = test_memory(sample_count(region) * sizeof *stack);
    size_t count = 0;
    for (size_t i = 0; i < sample_count(region); i++) {
        const karst_int3 at = sample_voxel(region, i);
        const bool is_edge = at.x == 0 || at.z == 0 || at.x == size.x - 1 || at.z == size.z - 1;
        if (all->blocks[i] &&
            (is_edge || (float)at.y + 1 <= test_land_at(world, at.x, at.z).height - 0.25F)) {
            all->blocks[i] = KARST_AIR;
            stack[count++] = (karst_int3){at.x, at.y - region->origin.y, at.z};
        }
    }
    while (count > 0) {
        const karst_int3 from = stack[--count];
        for (int32_t n = 0; n < 27; n++) {
            const karst_int3 at = {from.x + n % 3 - 1, from.y + n / 9 - 1, from.z + n / 3 % 3 - 1};
            if (block_at(all, at.x, at.y, at.z)) {
                all->blocks[(at.y * size.z + at.z) * size.x + at.x] = KARST_AIR;
                stack[count++] = at;
            }
        }
    }
    free(stack);
}

static size_t count_filled(const sampled *all) {
    size_t count = 0;
    for (size_t i = 0; i < sample_count(&all->region); i++) {
        count += all->blocks[i] != KARST_AIR;
    }
    return count;
}

TEST(every_kind_at_every_height_is_one_piece_rooted_in_a_smooth_slope) {
    static const int32_t heights[][2] = {{5, 24}, {6, 24}, {5, 48}, {14, 48}, {5, 16},
                                         {5, 16}, {2, 6},  {2, 12}, {2, 16},  {6, 64}};
    for (karst_structure_kind kind = KARST_STRUCTURE_OAK; kind < KARST_STRUCTURE_PLANT; kind++) {
        karst_structure entry = karst_structure_defaults(kind);
        entry.min_height = heights[kind - 1][0];
        entry.max_height = heights[kind - 1][1];
        entry.spacing = entry.spacing > SPACING ? 40 : 16;
        entry.density = entry.max_slope = 1;
        test_land world = level_land(entry);
        world.shape = make_ridges;
        world.layer = KARST_LAYER_GROUND;
        sampled all = sample_of(&world, 160, -4, 32 + entry.max_height);
        assert_true(count_filled(&all) > 500);
        remove_rooted(&all, &world);
        if (count_filled(&all)) {
            fail_msg("%zu voxels of %s float", count_filled(&all), entry.name);
        }
        release_sampled(&all);
    }
}

TEST(plants_stand_in_smooth_ground) {
    test_land world = level_land(karst_structure_defaults(KARST_STRUCTURE_PLANT));
    world.layer = KARST_LAYER_GROUND;
    world.shape = make_ridges;
    world.everywhere.height = 0.3F;
    sampled all = sample_of(&world, 100, -2, 30);
    assert_true(count_filled(&all) > 300);
    for (size_t i = 0; i < sample_count(&all.region); i++) {
        const karst_int3 at = sample_voxel(&all.region, i);
        const float buried = test_land_at(&world, at.x, at.z).height - (float)at.y;
        assert_true(!all.blocks[i] || (buried >= 0 && buried < 0.7F));
    }
    release_sampled(&all);
}

TEST(a_model_takes_only_its_turns_and_is_never_mirrored) {
    enum { LONG = 7, SHORT = 3, TALL = 4 };
    // Where the far corner of the top lies from the mark, after each turn.
    static const karst_xz far[] = {
        {LONG - 1, SHORT - 1}, {SHORT - 1, 1 - LONG}, {1 - LONG, 1 - SHORT}, {1 - SHORT, LONG - 1}};
    karst_model *model = marked_box((karst_int3){LONG, TALL, SHORT});
    for (uint32_t turns = 1; turns <= 15; turns += turns < 4 ? 1 : 11) {
        test_land world = level_land(entry_of_box(model));
        world.table.entries[0].spacing = 24;
        world.table.entries[0].turns = turns;
        world.table.entries[0].sink = 1;
        sampled all = sample_of(&world, SIDE, TALL - 2, 2);
        uint32_t seen = 0;
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            assert_int_equal(all.blocks[SIDE * SIDE + i], KARST_AIR);
            for (uint32_t turn = 0; turn < 4 && all.blocks[i] == KARST_PLANKS; turn++) {
                const int32_t x = i % SIDE, z = i / SIDE;
                seen |= (uint32_t)(block_at(&all, x + far[turn].x, 0, z + far[turn].z) &&
                                   block_at(&all, x + far[turn].x / 2, 0, z + far[turn].z / 2))
                        << turn;
            }
        }
        assert_int_equal(seen, turns);
        release_sampled(&all);
    }
    karst_model_destroy(model);
}

static void make_ditches(karst_xz column, karst_land *land) {
    make_ridges(column, land);
    land->flags = column.z % 60 < 8 ? KARST_LAND_UNDER_WATER : 0;
}

TEST(a_model_rests_on_the_lowest_land_under_it_clear_of_water_and_of_trees) {
    karst_model *model = marked_box((karst_int3){15, 12, 15});
    test_land world = level_land(entry_of_box(model));
    world.table.entries[0].spacing = 30;
    world.table.entries[0].max_slope = 0.6F;
    world.table.entries[world.table.count++] = karst_structure_defaults(KARST_STRUCTURE_PINE);
    world.shape = make_ditches;
    world.layer = KARST_LAYER_GROUND;
    sampled all = sample_of(&world, 300, -4, 56);
    int32_t columns = 0;
    for (int32_t i = 0; i < 300 * 300; i++) {
        const karst_land land = test_land_at(&world, i % 300, i / 300);
        int32_t bricks = 0, logs = 0, lowest = 0;
        for (int32_t j = 55; j >= 0; j--) {
            const karst_block block = block_at(&all, i % 300, j, i / 300);
            lowest = block == KARST_BRICK ? j - 4 : lowest;
            bricks += block == KARST_BRICK || block == KARST_PLANKS;
            logs += block == KARST_PINE_LOG;
        }
        columns += bricks > 0;
        assert_true(bricks == 0 ||
                    (bricks == 12 && !logs && !land.flags && (float)lowest <= land.height + 1));
    }
    assert_true(columns > 10 * 15 * 15);
    release_sampled(&all);
    karst_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(density_is_the_share_of_sites_and_earlier_entries_are_served_first),
        cmocka_unit_test(trunks_show_no_grid),
        cmocka_unit_test(each_rule_keeps_trees_and_plants_off_its_land),
        cmocka_unit_test(patches_leave_clearings),
        cmocka_unit_test(every_kind_at_every_height_is_one_piece_rooted_in_a_smooth_slope),
        cmocka_unit_test(plants_stand_in_smooth_ground),
        cmocka_unit_test(a_model_takes_only_its_turns_and_is_never_mirrored),
        cmocka_unit_test(a_model_rests_on_the_lowest_land_under_it_clear_of_water_and_of_trees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
