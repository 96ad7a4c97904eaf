// The biomes generator as worlds use it, with a memo, against the same without one.
#include "lands.h"

#include "terrain/shortcuts.h"

#include <pthread.h>

enum { N = KARST_CHUNK_SIZE, WOODED_SEED = 28, THREADS = 3 };

typedef struct pair {
    karst_biomes_desc desc;
    karst_generator plain, remembering;
} pair;

// The memo starts as rubbish. Release its generator's context with free.
static void start_pair(pair *both) {
    both->plain = both->remembering = karst_generator_biomes(&both->desc);
    const size_t size = karst_memo_size(&both->plain);
    karst_lend_memo(&both->remembering, memset(test_memory(size), 0xA5, size));
}

static karst_biomes_desc wooded_land(uint32_t layer) {
    karst_biomes_desc desc = karst_biomes_defaults();
    desc.terrain.seed = WOODED_SEED;
    desc.terrain.layer = layer;
    return desc;
}

// A hash of a region's voxels, or 0 for a failure.
static uint64_t hash_fill(const karst_generator *generator, karst_region region, uint32_t layer) {
    const size_t count = sample_count(&region);
    karst_ground *cells = test_memory(count * sizeof *cells);
    karst_fill fill = {.region = region, .ground = cells};
    if (layer == KARST_LAYER_BLOCKS) {
        fill = (karst_fill){region, (karst_block *)cells,
                            .tops = region.step > 1 ? (uint8_t *)cells + count : NULL};
    }
    const karst_result result = generator->fill(generator->context, &fill, NULL);
    const uint64_t hash = hash_bytes(1, cells, count * sizeof *cells);
    free(cells);
    return result == KARST_OK ? hash : 0;
}

static karst_span span_over(karst_generator generator, karst_region region) {
    karst_span span = {0};
    return generator.bound(generator.context, &region, KARST_SIMD_BEST, &span, NULL) == KARST_OK
               ? span
               : (karst_span){0};
}

// Mostly one of a few columns of chunks, with or without a border, and at times one of many others,
// a part of one, or one between its samples.
static karst_region random_request(uint64_t *random) {
    static const int32_t steps[] = {1, 1, 1, 1, 2, 4, 16}, borders[] = {0, 0, 1, 1, -9, 2};
    const int32_t step = ONE_OF(random, steps), border = ONE_OF(random, borders);
    const int32_t column = random_between(random, 0, 2) ? -1 : random_between(random, -40, 40);
    const int32_t shift = random_between(random, 0, 1) * step / 2;
    const int32_t width = N + border * 2 + (border == 1);
    return (karst_region){{(column * N - border) * step + shift, random_between(random, -30, 70),
                           (-N - border) * step},
                          {width, random_between(random, 1, 9), width},
                          step};
}

typedef struct caller {
    const pair *both;
    uint64_t random;
    int32_t rounds, faults;
} caller;

static void *compare_requests(void *context) {
    caller *self = context;
    const pair *both = self->both;
    for (int32_t round = 0; round < self->rounds; round++) {
        const karst_region region = random_request(&self->random);
        if (round % 3 == 0) {
            const karst_span got = span_over(both->remembering, region);
            const karst_span expected = span_over(both->plain, region);
            self->faults += !got.solid_below || memcmp(&got, &expected, sizeof got) != 0;
            continue;
        }
        const uint32_t layer = round % 3 == 1 ? both->desc.terrain.layer : KARST_LAYER_BLOCKS;
        const uint64_t got = hash_fill(&both->remembering, region, layer);
        self->faults += !got || got != hash_fill(&both->plain, region, layer);
    }
    return NULL;
}

TEST(a_memo_changes_no_voxel_or_span_in_any_order_on_any_number_of_threads) {
    for (uint32_t layer = KARST_LAYER_BLOCKS; layer <= KARST_LAYER_GROUND; layer++) {
        pair both = {.desc = wooded_land(layer)};
        start_pair(&both);
        caller callers[THREADS];
        pthread_t threads[THREADS];
        for (uint32_t i = 0; i < THREADS; i++) {
            callers[i] = (caller){&both, layer * THREADS + i, 60, 0};
            assert_int_equal(pthread_create(&threads[i], NULL, compare_requests, &callers[i]), 0);
        }
        for (uint32_t i = 0; i < THREADS; i++) {
            assert_int_equal(pthread_join(threads[i], NULL), 0);
        }
        for (uint32_t i = 0; i < THREADS; i++) {
            assert_int_equal(callers[i].faults, 0);
        }
        free(both.remembering.context);
    }
}

TEST(a_forest_too_thick_to_list_is_drawn_whole) {
    pair both = {.desc = wooded_land(KARST_LAYER_BLOCKS)};
    karst_structure *oak = both.desc.structures.entries;
    *oak = karst_structure_defaults(KARST_STRUCTURE_OAK);
    oak->density = 1;
    oak->spacing = 4;
    both.desc.structures.count = 1;
    start_pair(&both);
    const karst_region region = {{-4 * N, 20, -4 * N}, {N, 20, N}, 4};
    const uint64_t expected = hash_fill(&both.plain, region, KARST_LAYER_BLOCKS);
    assert_int_not_equal(expected, 0);
    for (int32_t round = 0; round < 2; round++) {
        assert_int_equal(hash_fill(&both.remembering, region, KARST_LAYER_BLOCKS), expected);
    }
    free(both.remembering.context);
}

typedef struct counted_slope {
    int32_t columns;
    int32_t failing_call, calls;
} counted_slope;

static karst_result sample_slope(void *context, const karst_region *region, karst_simd simd,
                                 float *heights, karst_error *error) {
    (void)simd;
    counted_slope *slope = context;
    if (++slope->calls == slope->failing_call) {
        return karst_fail(error, KARST_ERROR_SYSTEM, "not now");
    }
    slope->columns += region->size.x * region->size.z;
    for (int32_t i = 0; i < region->size.x * region->size.z; i++) {
        const int32_t z = region->origin.z + i / region->size.x * region->step;
        heights[i] = 40 + (float)z / 4;
    }
    return KARST_OK;
}

TEST(a_world_works_out_the_heights_of_a_column_once_for_all_its_chunks) {
    counted_slope slope = {0};
    karst_biomes_desc land = bare_land(0, KARST_LAYER_GROUND);
    land.terrain.surface = (karst_terrain_hook){sample_slope, &slope};
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_biomes(&land);
    desc.map = (karst_box){{0, -N, 0}, {N, 2 * N, N}};
    desc.threads = 0;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    assert_ok(karst_world_add_viewer(world, (karst_vec3){0}, NULL, NULL));
    settle_world(world);
    karst_world_destroy(world);
    // The slivers that border the map come on top.
    assert_in_range(slope.columns, N * N, 2 * N * N);
}

TEST(a_request_that_fails_leaves_nothing_half_remembered) {
    counted_slope slope = {0};
    pair both = {.desc = bare_land(0, KARST_LAYER_BLOCKS)};
    both.desc.terrain.surface = (karst_terrain_hook){sample_slope, &slope};
    start_pair(&both);
    const karst_region first = {{0, 36, 0}, {N, 24, N}, 1}, shifted = {{0, 36, 8}, {N, 24, N}, 1};
    const uint64_t expected = hash_fill(&both.remembering, first, KARST_LAYER_BLOCKS);
    slope.failing_call = slope.calls + 2;
    assert_int_equal(hash_fill(&both.remembering, shifted, KARST_LAYER_BLOCKS), 0);
    assert_int_equal(hash_fill(&both.remembering, first, KARST_LAYER_BLOCKS), expected);
    assert_int_not_equal(expected, 0);
    free(both.remembering.context);
}

TEST(a_generator_with_a_callback_of_the_hosts_is_lent_no_memo) {
    karst_generator other_fill = karst_generator_biomes(NULL), other_bound = other_fill;
    other_fill.fill = karst_generator_hills(NULL).fill;
    other_bound.bound = NULL;
    assert_int_equal(karst_memo_size(&other_fill), 0);
    assert_int_equal(karst_memo_size(&other_bound), 0);
}

static karst_region between(karst_region region, int32_t bottom, int32_t top) {
    region.origin.y = bottom;
    region.size.y = (top - bottom) / region.step;
    return region;
}

// The hashes start from zeroed cells, which is air for blocks and untouched for ground.
static bool is_left_alone(const pair *both, karst_region region, uint32_t layer) {
    const size_t size = sample_count(&region) * sizeof(karst_ground);
    void *zeros = test_memory(size);
    const bool is_same = hash_fill(&both->plain, region, layer) == hash_bytes(1, zeros, size);
    free(zeros);
    return is_same;
}

TEST(the_far_bound_of_each_layer_holds_all_of_it) {
    pair both = {.desc = wooded_land(KARST_LAYER_GROUND)};
    start_pair(&both);
    for (int32_t step = 2; step <= 64; step *= 2) {
        const karst_region region = {{-N * step, 0, -N * step}, {N, 1, N}, step};
        const karst_span whole = span_over(both.plain, region);
        const karst_span blocks =
            span_over(karst_generator_of_layer(&both.remembering, KARST_LAYER_BLOCKS), region);
        const karst_span ground =
            span_over(karst_generator_of_layer(&both.remembering, KARST_LAYER_GROUND), region);
        const int32_t margin = 4 * step;
        assert_true(is_left_alone(&both, between(region, blocks.top, whole.top + margin),
                                  KARST_LAYER_BLOCKS));
        assert_true(is_left_alone(&both,
                                  between(region, whole.bottom - margin, blocks.bottom - step),
                                  KARST_LAYER_BLOCKS));
        assert_int_equal(blocks.bottom < blocks.top,
                         !is_left_alone(&both, between(region, whole.bottom, whole.top + margin),
                                        KARST_LAYER_BLOCKS));
        karst_biomes_desc bare = bare_land(WOODED_SEED, KARST_LAYER_GROUND);
        const karst_span expected = span_over(karst_generator_biomes(&bare), region);
        assert_memory_equal(&ground, &expected, sizeof ground);
    }
    free(both.remembering.context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_memo_changes_no_voxel_or_span_in_any_order_on_any_number_of_threads),
        cmocka_unit_test(a_forest_too_thick_to_list_is_drawn_whole),
        cmocka_unit_test(a_world_works_out_the_heights_of_a_column_once_for_all_its_chunks),
        cmocka_unit_test(a_request_that_fails_leaves_nothing_half_remembered),
        cmocka_unit_test(a_generator_with_a_callback_of_the_hosts_is_lent_no_memo),
        cmocka_unit_test(the_far_bound_of_each_layer_holds_all_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
