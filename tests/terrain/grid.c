#include "regions.h"
#include "support/allocator.h"

static const karst_region region = {{-3, 5, 7}, {30, 20, 10}, 2};

static karst_result fill_first(void *context, const karst_fill *fill, karst_error *error) {
    assert_null(fill->blocks);
    assert_memory_equal(&fill->region, &region, sizeof region);
    assert_int_equal(fill->simd, KARST_SIMD_BASELINE);
    fill->ground[0] = karst_ground_of(9, 200);
    return context ? karst_fail(error, KARST_ERROR_GENERATOR, "no more ground") : KARST_OK;
}

static const karst_generator one_sample = {.fill = fill_first, .layers = KARST_LAYER_GROUND};

static void assert_air_from(const karst_grid *grid, size_t first) {
    for (size_t i = first; i < sample_count(&grid->region); i++) {
        assert_int_equal(grid->samples[i], KARST_GROUND_AIR);
    }
}

TEST(a_grid_starts_as_air_and_gives_its_memory_back) {
    allocation_log log = {0};
    const karst_allocator allocator = logging_allocator(&log);
    karst_grid grid;
    assert_ok(karst_grid_create(&region, &allocator, &grid, NULL));
    assert_memory_equal(&grid.region, &region, sizeof region);
    assert_air_from(&grid, 0);
    assert_true(log.bytes >= sample_count(&region) * sizeof(karst_ground));
    karst_grid_destroy(&grid, &allocator);
    assert_int_equal(log.bytes, 0);
    assert_null(grid.samples);
    karst_grid_destroy(&grid, &allocator);
    karst_grid_destroy(NULL, NULL);
}

TEST(filling_replaces_every_sample) {
    karst_grid grid;
    assert_ok(karst_grid_create(&region, NULL, &grid, NULL));
    memset(grid.samples, 0, sample_count(&region) * sizeof(karst_ground));
    assert_ok(karst_grid_fill(&grid, &one_sample, KARST_SIMD_BASELINE, NULL));
    assert_int_equal(grid.samples[0], karst_ground_of(9, 200));
    assert_air_from(&grid, 1);
    karst_grid_destroy(&grid, NULL);
}

TEST(a_grid_may_be_empty) {
    karst_terrain_desc desc = karst_caves_defaults();
    desc.layer = KARST_LAYER_GROUND;
    const karst_generator caves = karst_generator_caves(&desc);
    karst_grid grid;
    assert_ok(karst_grid_create(&(karst_region){.size = {5, 0, 5}, .step = 1}, NULL, &grid, NULL));
    assert_ok(karst_grid_fill(&grid, &caves, KARST_SIMD_BEST, NULL));
    karst_grid_destroy(&grid, NULL);
}

static void assert_not_created(const karst_region *wanted, const karst_allocator *allocator,
                               karst_result expected, const char *words) {
    karst_ground stale;
    karst_grid grid = {.samples = &stale};
    karst_error error;
    assert_fails(karst_grid_create(wanted, allocator, &grid, &error), expected, error, words);
    assert_null(grid.samples);
}

TEST(a_grid_that_cannot_be_made_has_no_samples) {
    allocation_log log = {.failing_call = 1};
    const karst_allocator failing = logging_allocator(&log), half = {.allocate = failing.allocate};
    assert_not_created(NULL, NULL, KARST_ERROR_ARGUMENT, "region is NULL");
    assert_not_created(&(karst_region){.size = {1, 1, 1}}, NULL, KARST_ERROR_ARGUMENT, "step");
    assert_not_created(&(karst_region){.size = {1, -1, 1}, .step = 1}, NULL, KARST_ERROR_ARGUMENT,
                       "size.y");
    assert_not_created(&(karst_region){.size = {1024, 1025, 1024}, .step = 1}, &failing,
                       KARST_ERROR_LIMIT, "2^30");
    assert_not_created(&region, &half, KARST_ERROR_ARGUMENT, "allocator");
    assert_not_created(&region, &failing, KARST_ERROR_MEMORY, "out of memory");
    assert_int_equal(karst_grid_create(&region, NULL, NULL, NULL), KARST_ERROR_ARGUMENT);
}

static void assert_not_filled(const karst_grid *grid, const karst_generator *generator,
                              karst_simd simd, const char *words) {
    karst_error error;
    assert_fails(karst_grid_fill(grid, generator, simd, &error), KARST_ERROR_ARGUMENT, error,
                 words);
}

TEST(a_refused_fill_leaves_the_samples_alone) {
    karst_ground sample = 7;
    const karst_grid grid = {{.size = {1, 1, 1}, .step = 1}, &sample};
    karst_terrain_desc desc = karst_hills_defaults();
    const karst_generator blocks = karst_generator_hills(&desc);
    desc.layer = KARST_LAYER_GROUND;
    desc.octaves = 0;
    const karst_generator unsound = karst_generator_hills(&desc);

    assert_not_filled(NULL, &one_sample, KARST_SIMD_BEST, "grid");
    assert_not_filled(&(karst_grid){.region = region}, &one_sample, KARST_SIMD_BEST, "samples");
    assert_not_filled(&(karst_grid){.samples = &sample}, &one_sample, KARST_SIMD_BEST, "step");
    assert_not_filled(&grid, NULL, KARST_SIMD_BEST, "generator");
    assert_not_filled(&grid, &(karst_generator){.layers = KARST_LAYER_GROUND}, KARST_SIMD_BEST,
                      "fill callback");
    assert_not_filled(&grid, &blocks, KARST_SIMD_BEST, "KARST_LAYER_GROUND");
    assert_not_filled(&grid, &unsound, KARST_SIMD_BEST, "octaves");
    assert_not_filled(&grid, &one_sample, 99, "instruction set");
    assert_int_equal(sample, 7);
}

TEST(a_failure_of_the_generator_reaches_the_caller) {
    karst_grid grid;
    assert_ok(karst_grid_create(&region, NULL, &grid, NULL));
    karst_generator failing = one_sample;
    failing.context = &failing;
    karst_error error;
    assert_fails(karst_grid_fill(&grid, &failing, KARST_SIMD_BASELINE, &error),
                 KARST_ERROR_GENERATOR, error, "no more ground");
    karst_grid_destroy(&grid, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_starts_as_air_and_gives_its_memory_back),
        cmocka_unit_test(filling_replaces_every_sample),
        cmocka_unit_test(a_grid_may_be_empty),
        cmocka_unit_test(a_grid_that_cannot_be_made_has_no_samples),
        cmocka_unit_test(a_refused_fill_leaves_the_samples_alone),
        cmocka_unit_test(a_failure_of_the_generator_reaches_the_caller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
