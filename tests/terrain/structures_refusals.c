// Tables and requests that make no sense.
#include "test_land.h"

#include <math.h>

static void assert_refused(karst_structure entry, karst_result code, const char *words) {
    karst_biomes_desc biomes = karst_biomes_defaults();
    strcpy(entry.name, "oddity");
    biomes.structures.entries[3] = entry;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_biomes(&biomes);
    karst_world *world = NULL;
    karst_error error;
    assert_fails(karst_world_create(&desc, &world, &error), code, error, words);
    assert_non_null(strstr(error.message, "structure 3 (oddity)"));
}

#define ASSERT_REFUSED(usual, change, words)                                                       \
    do {                                                                                           \
        karst_structure entry = (usual);                                                           \
        (change);                                                                                  \
        assert_refused(entry, KARST_ERROR_ARGUMENT, (words));                                      \
    } while (0)

TEST(a_bad_entry_is_refused_at_creation_by_name) {
    const karst_structure oak = karst_structure_defaults(KARST_STRUCTURE_OAK);
    assert_refused(karst_structure_defaults(99), KARST_ERROR_ARGUMENT, "kind, 99");
    ASSERT_REFUSED(oak, entry.body = 200, "body has unknown block 200");
    ASSERT_REFUSED(oak, entry.foliage.block = 201, "foliage has unknown block 201");
    ASSERT_REFUSED(oak, entry.soil = 202, "soil has unknown block 202");
    ASSERT_REFUSED(oak, entry.body = KARST_AIR, "body is air");
    ASSERT_REFUSED(oak, entry.foliage.block = KARST_AIR, "foliage is air");
    ASSERT_REFUSED(oak, entry.min_height = entry.max_height + 1, "heights");
    ASSERT_REFUSED(oak, entry.max_height = INT32_MAX, "within 5 to 24");
    ASSERT_REFUSED(oak, entry.spacing = 0, "spacing");
    ASSERT_REFUSED(oak, entry.density = NAN, "density");
    ASSERT_REFUSED(oak, entry.biomes = 0, "no biome");
    ASSERT_REFUSED(oak, entry.max_slope = -1, "max_slope");
    ASSERT_REFUSED(oak, entry.altitude.min = INFINITY, "altitude range");
    ASSERT_REFUSED(oak, entry.temperature.max = NAN, "temperature range");
    ASSERT_REFUSED(oak, entry.patch_size = -4, "patch_size");
    ASSERT_REFUSED(oak, (entry.patch_size = 9, entry.patch = (karst_interval){0.6F, 0.4F}),
                   "empty");
    ASSERT_REFUSED(oak, (entry.patch_size = 9, entry.patch = (karst_interval){2, 3}), "outside");
}

TEST(so_is_a_bad_model) {
    karst_model *largest = marked_box((karst_int3){64, 256, 2});
    const karst_structure usual = entry_of_box(largest);
    assert_ok(karst_structure_table_check(&(karst_structure_table){1, {usual}}, NULL, NULL));
    ASSERT_REFUSED(usual, entry.model = NULL, "model is NULL");
    ASSERT_REFUSED(usual, entry.block_map[2] = 250, "unknown block 250");
    ASSERT_REFUSED(usual, entry.turns = 0, "turns");
    ASSERT_REFUSED(usual, entry.sink = 256, "sink");
    ASSERT_REFUSED(usual, entry.spacing = 8, "spacing must be 21");
    static const karst_int3 sizes[] = {{65, 1, 1}, {1, 257, 1}, {1, 1, 65}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        karst_model *model = marked_box(sizes[i]);
        karst_structure entry = usual;
        karst_error error;
        assert_fails(karst_structure_from_model(model, NULL, &entry, &error), KARST_ERROR_LIMIT,
                     error, "limit is 64x256x64");
        entry.model = model;
        assert_refused(entry, KARST_ERROR_LIMIT, "limit is 64x256x64");
        karst_model_destroy(model);
    }
    karst_model_destroy(largest);
}

TEST(a_full_table_takes_no_more) {
    karst_structure_table table = {0};
    const karst_structure bush = karst_structure_defaults(KARST_STRUCTURE_BUSH);
    for (int i = 0; i < KARST_STRUCTURE_LIMIT; i++) {
        assert_ok(karst_structure_table_add(&table, &bush, NULL));
    }
    karst_error error;
    assert_fails(karst_structure_table_add(&table, &bush, &error), KARST_ERROR_LIMIT, error,
                 "full");
    assert_ok(karst_structure_table_check(&table, NULL, NULL));
    table.count++;
    assert_fails(karst_structure_table_check(&table, NULL, &error), KARST_ERROR_ARGUMENT, error,
                 "at most 32");
}

static karst_result no_land(void *context, const karst_xz *columns, size_t count, int32_t step,
                            karst_simd simd, karst_land *land, karst_error *error) {
    (void)context, (void)columns, (void)count, (void)step, (void)simd, (void)land;
    return karst_fail(error, KARST_ERROR_GENERATOR, "the atlas is lost");
}

TEST(the_stage_passes_on_failures_and_asks_nothing_out_of_reach_of_the_land) {
    const test_land world = level_land(karst_structure_defaults(KARST_STRUCTURE_OAK));
    karst_structure_stage stage = stage_of(&world);
    stage.land_at = no_land;
    karst_block blocks[40 * 40] = {0};
    karst_fill fill = {.region = {{0, 100, 0}, {40, 1, 40}, 1}, .blocks = blocks};
    karst_error error;
    assert_fails(karst_structures_fill(&stage, &fill, &error), KARST_ERROR_GENERATOR, error,
                 "atlas");
    stage.heights = (karst_interval){-10, 10};
    assert_ok(karst_structures_fill(&stage, &fill, NULL));
    fill.region.origin.y = -100;
    assert_ok(karst_structures_fill(&stage, &fill, NULL));

    assert_fails(karst_structures_fill(NULL, &fill, &error), KARST_ERROR_ARGUMENT, error, "NULL");
    assert_fails(karst_structures_fill(&stage, NULL, &error), KARST_ERROR_ARGUMENT, error,
                 "request");
    assert_fails(karst_structures_bound(&stage, &fill.region, 0, NULL, &error),
                 KARST_ERROR_ARGUMENT, error, "NULL");
    stage.table = NULL;
    assert_fails(karst_structures_fill(&stage, &fill, &error), KARST_ERROR_ARGUMENT, error,
                 "table");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_entry_is_refused_at_creation_by_name),
        cmocka_unit_test(so_is_a_bad_model),
        cmocka_unit_test(a_full_table_takes_no_more),
        cmocka_unit_test(the_stage_passes_on_failures_and_asks_nothing_out_of_reach_of_the_land),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
