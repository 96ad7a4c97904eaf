// The kernels that make a digest.
#include "support/test.h"
#include "twins/bearings.h"
#include "twins/digest.h"

static karst_int3 random_voxel(uint64_t *seed) {
    const int32_t x = random_between(seed, 0, 63), y = random_between(seed, 0, 63);
    return (karst_int3){x, y, random_between(seed, 0, 63)};
}

static void scatter(karst_block *blocks, int32_t boxes, uint64_t *seed) {
    const karst_box chunk = box_of_chunk((karst_int3){0});
    for (; boxes > 0; boxes--) {
        const karst_int3 centre = random_voxel(seed);
        const karst_box box =
            box_intersection(box_grown(box_of_voxel(centre), random_between(seed, 0, 20)), chunk);
        const int32_t highest = boxes % 2 ? 2 : KARST_BLOCK_TYPE_LIMIT - 1;
        FOR_EACH_IN_BOX (at, box) {
            blocks[karst_chunk_index(at.x, at.y, at.z)] =
                (karst_block)random_between(seed, KARST_AIR, highest);
        }
    }
}

TEST(changed_blocks_are_found_as_the_twin_finds_them) {
    static karst_block before[KARST_CHUNK_VOLUME], after[KARST_CHUNK_VOLUME];
    static layer_survey plain_survey, survey;
    uint64_t seed = 1;
    for (int32_t round = 0; round < 12; round++) {
        memset(before, KARST_AIR, sizeof before);
        scatter(before, round % 3 * 4, &seed);
        scatter(memcpy(after, before, sizeof after), round % 4, &seed);
        layer_change plain = {.before = before, .after = after, .survey = &plain_survey};
        digest_header expected = {0};
        memset(&plain_survey, 0, sizeof plain_survey);
        twin_compare_blocks(&plain, &expected);
        FOR_EACH_SIMD(simd) {
            layer_change change = {.before = before, .after = after, .survey = &survey};
            digest_header header = {0};
            PICK_KERNEL(compare_blocks, simd)(&change, &header);
            assert_memory_equal(&survey.rows, &plain_survey.rows, sizeof survey.rows);
            assert_memory_equal(&change.changed, &plain.changed, sizeof plain.changed);
            assert_int_equal(change.count, plain.count);
            assert_int_equal(header.blocks_gained, expected.blocks_gained);
            assert_int_equal(header.commonest_gained, expected.commonest_gained);
        }
    }
}

static void fill_boxes(karst_block *blocks, int32_t boxes, uint64_t *seed) {
    for (; boxes > 0; boxes--) {
        const karst_box corner = box_of_voxel(random_voxel(seed));
        const karst_box box = box_union(corner, box_of_voxel(random_voxel(seed)));
        const karst_block block = (karst_block)random_between(seed, KARST_AIR, 3);
        FOR_EACH_IN_BOX (at, box) {
            blocks[karst_chunk_index(at.x, at.y, at.z)] = block;
        }
    }
}

static void assert_level_is_as_the_twins(const layer_change *change, int32_t level,
                                         uint64_t *seed) {
    static uint8_t whole[2][DIGEST_VOLUME], part[2][DIGEST_VOLUME];
    static uint16_t expected[DIGEST_VOLUME], entries[DIGEST_VOLUME];
    const karst_box cells = digest_cells((karst_int3){0}, level, LAYER_BLOCKS);
    const karst_box needed = cells_needed(change, cells, level, LAYER_BLOCKS);
    FOR_EACH_IN_BOX (at, cells) {
        for (int i = 0; i < 2; i++) {
            const uint8_t value = (uint8_t)random_between(seed, 0, i ? KARST_CELL_NOTCHES : 2);
            whole[i][box_index(cells, at)] = value;
            if (box_holds(needed, at)) {
                part[i][box_index(needed, at)] = value;
            }
        }
    }
    twin_digest_blocks(change, &(far_window){cells, level, NULL, whole[0], whole[1]}, expected);
    FOR_EACH_SIMD(simd) {
        PICK_KERNEL(digest_blocks, simd)
        (change, &(far_window){needed, level, NULL, part[0], part[1]}, entries);
        assert_memory_equal(entries, expected, box_volume(cells) * sizeof *entries);
    }
}

TEST(changed_cells_of_blocks_become_what_the_twin_makes_of_them) {
    static karst_block before[KARST_CHUNK_VOLUME], after[KARST_CHUNK_VOLUME];
    static layer_survey survey;
    uint64_t seed = 2;
    for (int32_t round = 0; round < 12; round++) {
        memset(before, KARST_AIR, sizeof before);
        fill_boxes(before, 12, &seed);
        scatter(before, round % 3, &seed);
        fill_boxes(memcpy(after, before, sizeof after), round, &seed);
        scatter(after, 1 + round % 2, &seed);
        layer_change change = {.before = before, .after = after, .survey = &survey};
        PICK_KERNEL(compare_blocks, KARST_SIMD_BEST)(&change, &(digest_header){0});
        for (int32_t level = 1; level <= CHUNK_LEVEL; level++) {
            assert_level_is_as_the_twins(&change, level, &seed);
        }
    }
}

// From no surface at all, through a few lumps, to noise everywhere.
TEST(bearings_are_found_as_the_twin_finds_them) {
    static karst_ground ground[KARST_GROUND_VOLUME];
    static bearing expected[DIGEST_VOLUME], bearings[DIGEST_VOLUME];
    static surface_points scratch;
    const karst_box all = with_ground_border(box_of_chunk((karst_int3){0}));
    uint64_t seed = 3;
    for (int32_t round = 0; round < 6; round++) {
        for (size_t i = 0; i < KARST_GROUND_VOLUME; i++) {
            ground[i] = karst_ground_of(round % 2 ? KARST_GROUND_AIR : 0, (uint8_t)i);
        }
        for (int32_t lump = 0; lump < round; lump++) {
            const int32_t reach = round == 5 ? 70 : 3 * round;
            const karst_box box =
                box_intersection(box_grown(box_of_voxel(random_voxel(&seed)), reach), all);
            FOR_EACH_IN_BOX (at, box) {
                ground[box_index(all, at)] = (karst_ground)random_bits(&seed);
            }
        }
        const uint8_t solid = (uint8_t)random_between(&seed, 60, 200);
        twin_find_bearings(ground, solid, expected);
        FOR_EACH_SIMD(simd) {
            PICK_KERNEL(find_bearings, simd)(ground, solid, &scratch, bearings);
            assert_memory_equal(bearings, expected, sizeof bearings);
        }
    }
}

static bearing random_bearing(uint64_t *seed) {
    const int32_t distance = random_between(seed, 0, OUT_OF_SIGHT);
    const uint64_t bits = random_bits(seed);
    return (bearing){(int16_t)(distance >> bits % 8), bits >> 8 & 1, bits >> 16 & 1};
}

TEST(changed_samples_of_ground_become_what_the_twin_makes_of_them) {
    static karst_ground whole[DIGEST_VOLUME], part[DIGEST_VOLUME];
    static uint16_t expected[DIGEST_VOLUME], entries[DIGEST_VOLUME];
    static layer_survey survey;
    const karst_box nodes = digest_cells((karst_int3){0}, 1, LAYER_GROUND);
    uint64_t seed = 4;
    for (int32_t round = 0; round < 5 * KARST_LEVEL_LIMIT; round++) {
        const int32_t level = 1 + round % KARST_LEVEL_LIMIT;
        const karst_world_desc desc = {.iso = (float)random_between(&seed, 60, 200) + 0.5F};
        const layer_change change = {
            .desc = &desc,
            .survey = &survey,
            .changed = {level > 4 ? (karst_int3){0} : coarser(random_voxel(&seed), 1),
                        {65, 65, round % 2 ? 65 : 49}}};
        FOR_EACH_IN_BOX (at, nodes) {
            const size_t i = box_index(nodes, at);
            survey.bearings[0][i] = survey.bearings[1][i] = random_bearing(&seed);
            if (box_holds(change.changed, int3_add(at, at))) {
                survey.bearings[1][i] = random_bearing(&seed);
            }
            whole[i] = (karst_ground)(random_bits(&seed) % 512);
        }
        const karst_box cells = digest_cells((karst_int3){0}, level, LAYER_GROUND);
        const karst_box needed = cells_needed(&change, cells, level, LAYER_GROUND);
        karst_cells_copy(&(cell_array){part, needed, LAYER_GROUND, 0},
                         &(cell_array){whole, cells, LAYER_GROUND, 0}, needed);
        twin_digest_ground(&change, &(far_window){cells, level, whole, NULL, NULL}, expected);
        FOR_EACH_SIMD(simd) {
            PICK_KERNEL(digest_ground, simd)
            (&change, &(far_window){needed, level, part, NULL, NULL}, cells, entries);
            assert_memory_equal(entries, expected, box_volume(cells) * sizeof *entries);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changed_blocks_are_found_as_the_twin_finds_them),
        cmocka_unit_test(changed_cells_of_blocks_become_what_the_twin_makes_of_them),
        cmocka_unit_test(bearings_are_found_as_the_twin_finds_them),
        cmocka_unit_test(changed_samples_of_ground_become_what_the_twin_makes_of_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
