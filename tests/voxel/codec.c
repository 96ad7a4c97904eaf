#include "twins/codec.h"
#include "support/test.h"

// Of exactly this size, so that the sanitizer sees any byte read past it.
static uint8_t *copy_of(const uint8_t *bytes, size_t size) {
    return memcpy(test_memory(size), bytes, size);
}

// Checks an array against the twin, both ways, and gives its encoded size.
static size_t round_trip(const void *cells, cell_layout layout) {
    const size_t total = twin_layout_bytes(layout);
    uint8_t *expected = test_memory(2 * total + 64);
    const size_t size = twin_encode_cells(cells, layout, expected);
    assert_true(size <= total + total / 64);
    FOR_EACH_SIMD(simd) {
        uint8_t *bytes = test_memory(karst_encoded_bound(layout)), *decoded = test_memory(total);
        assert_int_equal(karst_encode_cells(cells, layout, bytes, simd), size);
        assert_true(!memcmp(bytes, expected, size));
        uint8_t *exact = copy_of(bytes, size);
        memset(decoded, 0xA5, total);
        assert_true(karst_decode_cells(exact, size, layout, decoded, simd));
        assert_true(!memcmp(decoded, cells, total));
        free(exact);
        free(decoded);
        free(bytes);
    }
    free(expected);
    return size;
}

static cell_layout random_layout(uint64_t *seed, int32_t longest) {
    return (cell_layout){{random_between(seed, 1, longest), random_between(seed, 1, longest / 2),
                          random_between(seed, 1, longest / 2)},
                         (uint32_t)random_between(seed, 1, 2)};
}

// Stretches of zeros, repeated rows and repeated slabs, each with its own amount of noise.
static uint8_t *random_cells(cell_layout layout, uint64_t *seed) {
    const size_t total = twin_layout_bytes(layout), row = (size_t)layout.size.x * layout.cell_bytes;
    const size_t distances[] = {total, row, row * (size_t)layout.size.z};
    static const int32_t noises[] = {0, 0, 1, 20, 85, 100};
    uint8_t *cells = test_memory(total);
    for (size_t at = 0; at < total;) {
        const size_t distance = distances[random_between(seed, 0, 2)];
        const int32_t noise = noises[random_between(seed, 0, COUNT_OF(noises) - 1)];
        for (int left = 1 << random_between(seed, 4, 13); left && at < total; left--, at++) {
            cells[at] = random_between(seed, 0, 99) < noise ? (uint8_t)random_bits(seed)
                        : distance <= at                    ? cells[at - distance]
                                                            : 0;
        }
    }
    return cells;
}

TEST(arrays_of_any_size_come_back_and_have_the_twins_bytes) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 600; trial++) {
        const cell_layout layout = random_layout(&seed, trial % 4 ? 12 : KARST_GROUND_SIZE);
        uint8_t *cells = random_cells(layout, &seed);
        round_trip(cells, layout);
        free(cells);
    }
}

TEST(the_bytes_are_those_that_the_format_describes) {
    const cell_layout layout = {{65, 3, 2}, 1};
    uint8_t cells[390] = {
        [64] = 9, [73] = 1, [129] = 9, [138] = 3, [194] = 9, [203] = 1, [389] = 7};
    cells[259] = 9;
    cells[268] = 3;
    const uint8_t expected[] = {0x01, 0x00, 0x03, 0x01, 0x02, 9, 1, 0x40, 0x02, 0x04,
                                2,    0x82, 0x01, 0,    0,    0, 0, 0,    7};
    uint8_t bytes[512];
    assert_int_equal(karst_encode_cells(cells, layout, bytes, KARST_SIMD_BEST), sizeof expected);
    assert_memory_equal(bytes, expected, sizeof expected);
}

static size_t size_of_chunk(karst_terrain_desc terrain, uint32_t layer) {
    const bool ground = layer == KARST_LAYER_GROUND;
    const int32_t side = ground ? KARST_GROUND_SIZE : KARST_CHUNK_SIZE;
    const cell_layout layout = {{side, side, side}, ground ? 2 : 1};
    void *cells = test_memory(twin_layout_bytes(layout));
    const karst_fill fill = {.region = {.size = layout.size, .step = 1},
                             .blocks = ground ? NULL : cells,
                             .ground = ground ? cells : NULL};
    for (int32_t i = 0; ground && i < KARST_GROUND_VOLUME; i++) {
        fill.ground[i] = KARST_GROUND_AIR;
    }
    terrain.layer = layer;
    const karst_generator generator = karst_generator_hills(&terrain);
    assert_ok(generator.fill(generator.context, &fill, NULL));
    const size_t size = round_trip(cells, layout);
    free(cells);
    return size;
}

TEST(terrain_is_compact) {
    assert_in_range(size_of_chunk(karst_hills_defaults(), KARST_LAYER_BLOCKS), 1000, 16000);
    assert_in_range(size_of_chunk(karst_hills_defaults(), KARST_LAYER_GROUND), 1000, 75000);
    karst_terrain_desc buried = karst_hills_defaults();
    buried.base_height = 1000;
    assert_in_range(size_of_chunk(buried, KARST_LAYER_BLOCKS), 1, 140);
    assert_int_equal(round_trip(&(uint8_t){5}, (cell_layout){{1, 1, 1}, 1}), 1);
}

// Gives the verdict, which every instruction set must share with the twin.
static bool decodes(const uint8_t *bytes, size_t size, cell_layout layout) {
    const size_t total = twin_layout_bytes(layout);
    uint8_t *exact = copy_of(bytes, size), *expected = test_memory(total);
    uint8_t *cells = test_memory(total);
    const bool valid = twin_decode_cells(exact, size, layout, expected);
    FOR_EACH_SIMD(simd) {
        assert_int_equal(karst_decode_cells(exact, size, layout, cells, simd), valid);
        assert_true(!valid || !memcmp(cells, expected, total));
    }
    free(cells);
    free(expected);
    free(exact);
    return valid;
}

TEST(every_truncation_and_an_extra_byte_are_refused) {
    uint64_t seed = 2;
    for (int trial = 0; trial < 60; trial++) {
        const cell_layout layout = random_layout(&seed, 20);
        uint8_t *cells = random_cells(layout, &seed);
        uint8_t *bytes = test_memory(karst_encoded_bound(layout) + 1);
        const size_t size = karst_encode_cells(cells, layout, bytes, KARST_SIMD_BEST);
        for (size_t length = 0; length <= size + 1; length++) {
            assert_int_equal(decodes(bytes, length, layout), length == size);
        }
        free(bytes);
        free(cells);
    }
}

TEST(damaged_and_random_bytes_are_read_as_the_twin_reads_them) {
    uint64_t seed = 3;
    int accepted = 0;
    for (int trial = 0; trial < 10000; trial++) {
        const cell_layout layout = random_layout(&seed, 14);
        uint8_t *cells = random_cells(layout, &seed);
        uint8_t *bytes = test_memory(karst_encoded_bound(layout));
        const size_t size = karst_encode_cells(cells, layout, bytes, KARST_SIMD_BEST);
        for (size_t left = trial % 4 ? 1 : 3 * size; left; left--) {
            bytes[random_bits(&seed) % size] = (uint8_t)random_bits(&seed);
        }
        accepted += decodes(bytes, size, layout);
        free(bytes);
        free(cells);
    }
    assert_in_range(accepted, 1000, 9000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_of_any_size_come_back_and_have_the_twins_bytes),
        cmocka_unit_test(the_bytes_are_those_that_the_format_describes),
        cmocka_unit_test(terrain_is_compact),
        cmocka_unit_test(every_truncation_and_an_extra_byte_are_refused),
        cmocka_unit_test(damaged_and_random_bytes_are_read_as_the_twin_reads_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
