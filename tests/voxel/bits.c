#include "twins/bits.h"
#include "support/test.h"
#include "voxel/blocks_range.h"

static karst_block blocks[KARST_CHUNK_VOLUME];

// Slabs of air, of one type, and of any types.
static void fill_with_slabs(uint64_t *seed) {
    for (int y = 0; y < KARST_CHUNK_SIZE; y++) {
        const int32_t kind = random_between(seed, 0, 3);
        for (int at = 0; at < KARST_CHUNK_AREA; at++) {
            blocks[y * KARST_CHUNK_AREA + at] =
                (karst_block)(kind < 2 ? kind : random_between(seed, 0, kind == 2 ? 9 : 255));
        }
    }
}

static void assert_bits_equal_the_twin(const karst_block_table *table, uint32_t flags) {
    static karst_bits expected;
    static karst_bits bits;
    twin_bits_from_blocks(&expected, blocks, table ? table : karst_default_blocks(), flags);
    FOR_EACH_SIMD(simd) {
        memset(&bits, 0xA5, sizeof bits);
        karst_bits_from_blocks(&bits, blocks, table, flags, simd);
        assert_memory_equal(&bits, &expected, sizeof bits);
    }
}

TEST(bits_equal_the_twin_for_any_table_and_flags) {
    static karst_block_table table;
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 32; round++) {
        fill_with_slabs(&seed);
        table.count = round < 8 ? 256 : (uint32_t)random_between(&seed, 1, 256);
        for (uint32_t type = 1; type < KARST_BLOCK_TYPE_LIMIT; type++) {
            table.types[type].flags = (uint32_t)random_between(&seed, round % 3 ? 0 : 15, 15);
        }
        assert_bits_equal_the_twin(&table, round % 16);
        assert_bits_equal_the_twin(NULL, round % 16);
    }
}

TEST(ground_bits_are_those_of_blocks_wherever_it_is_solid_or_others_are_set) {
    static karst_ground ground[KARST_GROUND_VOLUME];
    static karst_bits others;
    static karst_bits expected;
    static karst_bits bits;
    const float levels[] = {0, 20.5F, 127, 127.9F, 254.5F};
    uint64_t seed = 3;
    for (size_t round = 0; round < COUNT_OF(levels); round++) {
        for (int at = 0; at < KARST_GROUND_VOLUME; at++) {
            ground[at] = (karst_ground)random_bits(&seed);
        }
        fill_with_slabs(&seed);
        memset(blocks, KARST_AIR, round % 2 ? 0 : sizeof blocks);
        twin_bits_from_blocks(&others, blocks, karst_default_blocks(), 0);
        for (int at = 0; at < KARST_CHUNK_VOLUME; at++) {
            const karst_ground sample =
                ground[karst_ground_index(at % 64, at / 4096, at / 64 % 64)];
            blocks[at] |= karst_ground_density(sample) <= (int)levels[round];
        }
        twin_bits_from_blocks(&expected, blocks, karst_default_blocks(), 0);
        FOR_EACH_SIMD(simd) {
            karst_bits_from_ground(&bits, ground, levels[round], round % 2 ? &others : NULL, simd);
            assert_memory_equal(&bits, &expected, sizeof bits);
        }
    }
}

TEST(full_bits_are_those_of_solid_stone) {
    static karst_bits expected;
    memset(blocks, KARST_STONE, sizeof blocks);
    twin_bits_from_blocks(&expected, blocks, karst_default_blocks(), 0);
    assert_memory_equal(karst_bits_full(), &expected, sizeof expected);
}

TEST(the_range_sees_a_single_block_anywhere) {
    uint64_t seed = 2;
    for (int round = 0; round < 100; round++) {
        const karst_block lowest = (karst_block)random_between(&seed, 0, 130);
        const karst_block highest = (karst_block)random_between(&seed, 130, 255);
        const int32_t at = round ? random_between(&seed, 0, KARST_CHUNK_VOLUME - 1) : 0;
        memset(blocks, 130, sizeof blocks);
        blocks[at] = lowest;
        blocks[KARST_CHUNK_VOLUME - 1 - at] = highest;
        FOR_EACH_SIMD(simd) {
            const chunk_ranges ranges = karst_block_ranges(blocks, simd);
            assert_int_equal(ranges.whole.lowest, lowest);
            assert_int_equal(ranges.whole.highest, highest);
            for (int32_t y = 0; y < KARST_CHUNK_SIZE; y++) {
                assert_int_equal(ranges.slabs[y].lowest, y == at >> 12 ? lowest : 130);
                assert_int_equal(ranges.slabs[y].highest, y == 63 - (at >> 12) ? highest : 130);
            }
        }
    }
}

TEST(bits_that_skip_the_slabs_which_ranges_decide_equal_the_twin) {
    const karst_block_table *table = karst_default_blocks();
    uint64_t seed = 3;
    for (size_t slab = 0; slab < KARST_CHUNK_VOLUME; slab += KARST_CHUNK_AREA) {
        const int32_t low = slab % 3 ? random_between(&seed, 0, KARST_WATER) : KARST_AIR;
        const int32_t high = low + random_between(&seed, 0, 2) * (KARST_WATER - low) / 7;
        for (size_t i = 0; i < KARST_CHUNK_AREA; i++) {
            blocks[slab + i] = (karst_block)random_between(&seed, low, high);
        }
    }
    for (uint32_t flags = 0; flags <= KARST_BLOCK_LIQUID; flags += flags ? flags : 1) {
        karst_bits expected;
        twin_bits_from_blocks(&expected, blocks, table, flags);
        FOR_EACH_SIMD(simd) {
            const chunk_ranges ranges = karst_block_ranges(blocks, simd);
            const slab_guess guess = karst_guess_slabs(&ranges, table, flags);
            assert_int_not_equal(guess.all | ~guess.some, 0);
            karst_bits found;
            karst_bits_from_slabs(&found, blocks, guess, table, flags, simd);
            assert_memory_equal(&found, &expected, sizeof found);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bits_equal_the_twin_for_any_table_and_flags),
        cmocka_unit_test(ground_bits_are_those_of_blocks_wherever_it_is_solid_or_others_are_set),
        cmocka_unit_test(full_bits_are_those_of_solid_stone),
        cmocka_unit_test(the_range_sees_a_single_block_anywhere),
        cmocka_unit_test(bits_that_skip_the_slabs_which_ranges_decide_equal_the_twin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
