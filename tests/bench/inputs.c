#include "bench/measure.h"
#include "bench/suite.h"
#include "support/test.h"
#include "twins/sun.h"

enum { SIZE = KARST_CHUNK_SIZE };

// Figures for a whole input.
typedef struct survey {
    size_t chunks;
    uint64_t filled, flooded; // Cells; the second are lit, but not by direct sun.
    uint64_t lamplit;
    uint32_t types;
} survey;

static void assert_chunks_differ(const bench_input *input) {
    for (size_t i = 0; i < input->count; i++) {
        for (size_t j = 0; j < i; j++) {
            assert_true(memcmp(input->chunks[i].mesh.blocks, input->chunks[j].mesh.blocks,
                               KARST_CHUNK_VOLUME) != 0);
        }
    }
}

static karst_result take_survey(void *context, const bench_row *row, const bench_input *input,
                                karst_error *error) {
    (void)row, (void)error;
    assert_chunks_differ(input);
    survey *totals = context;
    totals->chunks = input->count;
    bool seen[KARST_BLOCK_TYPE_LIMIT] = {[KARST_AIR] = true};
    for (size_t i = 0; i < input->count; i++) {
        const karst_block_input *chunk = &input->chunks[i].mesh;
        for (size_t cell = 0; cell < KARST_CHUNK_VOLUME; cell++) {
            totals->filled += chunk->blocks[cell] != KARST_AIR;
            totals->types += !seen[chunk->blocks[cell]];
            seen[chunk->blocks[cell]] = true;
        }
        for (size_t cell = 0; chunk->light->sun && cell < KARST_LIGHT_VOLUME; cell++) {
            totals->flooded +=
                chunk->light->sun[cell] > 0 && chunk->light->sun[cell] < KARST_FULL_SUN;
        }
        for (size_t cell = 0; chunk->light->lamps && cell < KARST_LIGHT_VOLUME; cell++) {
            totals->lamplit += chunk->light->lamps[cell] != 0;
        }
    }
    return KARST_OK;
}

static survey survey_of(const char *name) {
    survey totals = {0};
    const bench_options options = {.filter = "mesh.blocks.packed", .input_filter = name};
    assert_ok(bench_for_each(&options, take_survey, &totals, NULL));
    assert_in_range(totals.chunks, 32, BENCH_CHUNK_LIMIT);
    assert_in_range(totals.filled / totals.chunks, KARST_CHUNK_VOLUME / 20,
                    KARST_CHUNK_VOLUME * 3 / 4);
    return totals;
}

TEST(hills_are_many_different_chunks_in_the_open) {
    const survey hills = survey_of("hills");
    assert_int_equal(hills.flooded, 0);
}

TEST(light_floods_into_the_caves) {
    const survey caves = survey_of("caves");
    assert_true(caves.flooded / caves.chunks > 5000);
}

TEST(few_lamps_light_a_little_of_each_chunk_and_many_light_much) {
    const survey few = survey_of("few-lamps"), many = survey_of("many-lamps");
    assert_in_range(few.lamplit / few.chunks, 1000, KARST_CHUNK_VOLUME / 10);
    assert_true(many.lamplit / many.chunks > KARST_CHUNK_VOLUME / 4);
}

TEST(the_town_has_every_block_type) {
    assert_int_equal(survey_of("town").types, KARST_BLOCK_TYPE_LIMIT - 1);
}

// Blobs of stone that go on past any map.
static bool is_stone(int32_t x, int32_t y, int32_t z) {
    uint64_t seed = (uint64_t)(((x >> 2) * 1000 + (y >> 2)) * 1000 + (int64_t)(z >> 2));
    return random_between(&seed, 0, 9) == 0;
}

static karst_result fill_blobs(void *context, const karst_fill *fill, karst_error *error) {
    (void)context, (void)error;
    const karst_int3 origin = fill->region.origin;
    for (int32_t i = 0; i < KARST_CHUNK_VOLUME; i++) {
        fill->blocks[i] =
            is_stone(origin.x + i % SIZE, origin.y + i / SIZE / SIZE, origin.z + i / SIZE % SIZE);
    }
    return KARST_OK;
}

static karst_result measure(void *context, const bench_row *row, const bench_input *input,
                            karst_error *error) {
    bench_trial trial = {
        .method = row->method, .input = input, .simd = karst_simd_resolve(KARST_SIMD_BEST)};
    const karst_result result = bench_measure(&trial, 1, 0, error);
    *(uint64_t *)context = trial.check;
    return result;
}

// A map that reaches a little way into each of eight chunks.
static const karst_int3 MAP_SIZE = {40, 50, 30};
static const karst_world_desc blobs = {.generator.fill = fill_blobs,
                                       .map = {{-15, 30, -21}, {25, 80, 9}}};

static uint64_t check_of(const char *row) {
    uint64_t check = 0;
    assert_ok(
        bench_for_each(&(bench_options){.filter = row, .source = &blobs}, measure, &check, NULL));
    return check;
}

// Coordinates count from the map's corner.
static bool map_has_stone(int32_t x, int32_t y, int32_t z) {
    const karst_int3 min = blobs.map.min;
    return x >= 0 && x < MAP_SIZE.x && y >= 0 && y < MAP_SIZE.y && z >= 0 && z < MAP_SIZE.z &&
           is_stone(min.x + x, min.y + y, min.z + z);
}

TEST(a_sources_chunks_have_the_faces_of_the_whole_map) {
    uint64_t faces = 0;
    for (int32_t y = 0; y <= MAP_SIZE.y; y++) {
        for (int32_t z = 0; z <= MAP_SIZE.z; z++) {
            for (int32_t x = 0; x <= MAP_SIZE.x; x++) {
                faces += map_has_stone(x, y, z) != map_has_stone(x - 1, y, z);
                faces += map_has_stone(x, y, z) != map_has_stone(x, y - 1, z);
                faces += map_has_stone(x, y, z) != map_has_stone(x, y, z - 1);
            }
        }
    }
    assert_true(faces > 1000);
    assert_int_equal(check_of("mesh.blocks.plain"), faces);
    assert_int_equal(check_of("mesh.blocks.packed"), faces);
}

TEST(a_sources_chunks_have_the_light_of_the_whole_map) {
    const size_t volume = bench_volume(MAP_SIZE), area = volume / (size_t)MAP_SIZE.y;
    uint8_t *stone = test_memory(volume), *levels = test_memory(volume);
    int32_t *heights = test_memory(area * sizeof *heights);
    for (int32_t i = 0; i < (int32_t)volume; i++) {
        const int32_t y = i / (int32_t)area, column = i % (int32_t)area;
        stone[i] = map_has_stone(column % MAP_SIZE.x, y, column / MAP_SIZE.x);
        heights[column] = stone[i] ? y + 1 : heights[column];
    }
    twin_lighter *lighter = twin_lighter_create(MAP_SIZE);
    assert_non_null(lighter);
    twin_flood_box(lighter, MAP_SIZE, stone, heights, levels);
    uint64_t sum = 0;
    for (size_t i = 0; i < volume; i++) {
        sum += levels[i];
    }
    assert_int_equal(check_of("light.sun"), sum);
    twin_lighter_destroy(lighter);
    free(heights);
    free(levels);
    free(stone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hills_are_many_different_chunks_in_the_open),
        cmocka_unit_test(light_floods_into_the_caves),
        cmocka_unit_test(few_lamps_light_a_little_of_each_chunk_and_many_light_much),
        cmocka_unit_test(the_town_has_every_block_type),
        cmocka_unit_test(a_sources_chunks_have_the_faces_of_the_whole_map),
        cmocka_unit_test(a_sources_chunks_have_the_light_of_the_whole_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
