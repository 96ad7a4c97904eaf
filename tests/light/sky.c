#include "light/scene.h"
#include "support/test.h"

enum { SIZE = KARST_CHUNK_SIZE, CHUNKS = 4 };

static karst_bits column[CHUNKS];

// Sparse cells in a random range of slabs, some of which may be full.
static void scatter_shadows(karst_bits *bits, uint64_t *seed) {
    memset(bits, 0, sizeof *bits);
    const int32_t bottom = random_between(seed, -20, SIZE);
    const int32_t top = random_between(seed, bottom, SIZE + 20);
    const int32_t rarity = random_between(seed, 1, 8);
    for (int32_t y = bottom < 0 ? 0 : bottom; y < top && y < SIZE; y++) {
        const bool full = random_between(seed, 0, 99) == 0;
        for (int32_t z = 0; z < SIZE; z++) {
            bits->rows[y][z] = UINT64_MAX;
            for (int32_t i = 0; !full && i < rarity; i++) {
                bits->rows[y][z] &= random_bits(seed);
            }
        }
    }
    summarise_bits(bits);
}

static void scan_column(karst_sky *sky, int32_t base_y) {
    sky->lowest = INT32_MAX;
    sky->highest = INT32_MIN;
    for (int32_t z = 0; z < SIZE; z++) {
        for (int32_t x = 0; x < SIZE; x++) {
            int32_t y = CHUNKS * SIZE - 1;
            while (y >= 0 && !(column[y / SIZE].rows[y % SIZE][z] >> x & 1)) {
                y--;
            }
            const int32_t height = y < 0 ? INT32_MIN : base_y + y + 1;
            sky->heights[z][x] = height;
            sky->lowest = height < sky->lowest ? height : sky->lowest;
            sky->highest = height > sky->highest ? height : sky->highest;
        }
    }
}

static void shuffle(int32_t order[CHUNKS], uint64_t *seed) {
    for (int32_t i = 0; i < CHUNKS; i++) {
        const int32_t other = random_between(seed, 0, i);
        order[i] = order[other];
        order[other] = i;
    }
}

TEST(heights_equal_a_plain_scan_in_any_order) {
    const int32_t bases[] = {-2 * SIZE, -KARST_COORDINATE_LIMIT,
                             KARST_COORDINATE_LIMIT - CHUNKS * SIZE};
    uint64_t seed = 1;
    for (int round = 0; round < 150; round++) {
        const int32_t base_y = bases[round % 3];
        for (int i = 0; i < CHUNKS; i++) {
            scatter_shadows(&column[i], &seed);
        }
        karst_sky expected;
        scan_column(&expected, base_y);
        FOR_EACH_SIMD(simd) {
            int32_t order[CHUNKS] = {0};
            shuffle(order, &seed);
            karst_sky sky;
            karst_sky_clear(&sky);
            for (int i = 0; i < CHUNKS; i++) {
                karst_sky_add(&sky, &column[order[i]], base_y + order[i] * SIZE, simd);
            }
            assert_memory_equal(&sky, &expected, sizeof sky);
        }
    }
}

TEST(a_full_chunk_covers_the_column) {
    FOR_EACH_SIMD(simd) {
        karst_sky sky;
        karst_sky_clear(&sky);
        karst_sky_add(&sky, karst_bits_full(), -3 * SIZE, simd);
        assert_int_equal(sky.heights[9][63], -2 * SIZE);
        assert_int_equal(sky.lowest, -2 * SIZE);
        assert_int_equal(sky.highest, -2 * SIZE);
    }
}

TEST(no_bits_or_a_chunk_beyond_the_world_changes_nothing) {
    karst_sky sky;
    karst_sky_clear(&sky);
    karst_sky_add(&sky, NULL, 0, KARST_SIMD_BEST);
    karst_sky_add(&sky, karst_bits_full(), INT32_MAX, KARST_SIMD_BEST);
    karst_sky_add(&sky, karst_bits_full(), INT32_MIN, KARST_SIMD_BEST);
    assert_int_equal(sky.heights[0][0], INT32_MIN);
    assert_int_equal(sky.highest, INT32_MIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_equal_a_plain_scan_in_any_order),
        cmocka_unit_test(a_full_chunk_covers_the_column),
        cmocka_unit_test(no_bits_or_a_chunk_beyond_the_world_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
