#include "bench/bench.h"
#include "support/test.h"

#include <jansson.h>

static karst_world_desc small_hills(void) {
    return (karst_world_desc){.generator = karst_generator_hills(NULL),
                              .map = {{0, -60, 0}, {70, 100, 30}}};
}

// Returns what was written, for the caller to free.
static char *run(bench_options options, karst_result *result, karst_error *error) {
    char *text = NULL;
    size_t size;
    FILE *output = open_memstream(&text, &size);
    assert_non_null(output);
    *result = bench_run(&options, output, error);
    fclose(output);
    return text;
}

static json_t *run_json(bench_options options) {
    karst_result result;
    options.json = true;
    char *text = run(options, &result, NULL);
    assert_ok(result);
    json_t *rows = json_loads(text, 0, NULL);
    free(text);
    assert_true(json_is_array(rows));
    return rows;
}

static void assert_refused(bench_options options, karst_result expected, const char *words) {
    karst_result result;
    karst_error error;
    char *text = run(options, &result, &error);
    assert_fails(result, expected, error, words);
    assert_string_equal(text, "");
    free(text);
}

TEST(json_has_an_object_for_each_row_and_input) {
    json_t *rows = run_json((bench_options){
        .filter = "noise.2d", .input_filter = "64x64", .simd = KARST_SIMD_BASELINE});
    const char *const inputs[] = {"64x64@0.02", "64x64@0.05"};
    assert_int_equal(json_array_size(rows), COUNT_OF(inputs));
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        const char *name, *input, *simd;
        json_int_t ns, items, samples;
        assert_int_equal(json_unpack(json_array_get(rows, i), "{ss ss sI ss sI sI !}", "name",
                                     &name, "input", &input, "ns", &ns, "simd", &simd, "items",
                                     &items, "samples", &samples),
                         0);
        assert_string_equal(name, "noise.2d");
        assert_string_equal(input, inputs[i]);
        assert_string_equal(simd, "baseline");
        assert_true(ns > 0);
        assert_int_equal(samples, items * KARST_CHUNK_AREA);
    }
    json_decref(rows);
}

TEST(every_edit_of_the_visible_row_brings_a_mesh) {
    json_t *rows = run_json((bench_options){.filter = "edit.visible", .input_filter = "roofs"});
    assert_int_equal(json_array_size(rows), 1);
    json_int_t items, meshes;
    assert_int_equal(
        json_unpack(json_array_get(rows, 0), "{sI sI}", "items", &items, "meshes", &meshes), 0);
    assert_true(items > 0 && meshes >= items);
    json_decref(rows);
}

TEST(a_source_takes_the_place_of_the_built_in_inputs) {
    const karst_world_desc source = small_hills();
    const bench_options options = {
        .filter = "chunk.bits", .source = &source, .source_name = "castle.vox"};
    karst_result result;
    char *table = run(options, &result, NULL);
    assert_ok(result);
    assert_non_null(strstr(table, "castle.vox"));
    assert_null(strstr(table, "hills"));
    free(table);
}

static karst_world_desc small_ground(karst_terrain_desc *terrain) {
    *terrain = karst_hills_defaults();
    terrain->layer = KARST_LAYER_GROUND;
    return (karst_world_desc){.generator = karst_generator_hills(terrain),
                              .iso = KARST_DEFAULT_ISO,
                              .map = {{0, 0, 0}, {64, 64, 64}}};
}

TEST(a_saved_box_of_biomes_takes_at_most_1100_kilobytes) {
    json_t *rows = run_json((bench_options){.filter = "save.write", .input_filter = "biomes"});
    json_int_t items = 0, bytes = 0;
    assert_int_equal(json_unpack(rows, "[{sI sI}!]", "items", &items, "bytes", &bytes), 0);
    assert_int_equal(items, 125);
    assert_in_range(bytes, 100000, 1100000);
    json_decref(rows);
}

TEST(the_gpus_rows_name_their_device_and_are_left_out_without_one) {
    karst_terrain_desc terrain;
    const karst_world_desc source = small_ground(&terrain);
    json_t *rows = run_json((bench_options){.filter = "mesh.smooth", .source = &source});
    assert_int_equal(json_array_size(rows), 4);
    const json_t *cpu = json_array_get(rows, 0), *gpu = json_array_get(rows, 2);
    assert_null(json_object_get(cpu, "device"));
    assert_true(json_is_string(json_object_get(gpu, "device")));
    assert_int_equal(json_integer_value(json_object_get(gpu, "triangles")),
                     json_integer_value(json_object_get(cpu, "triangles")) *
                         json_integer_value(json_object_get(gpu, "items")));
    json_decref(rows);

    assert_int_equal(setenv("VK_ICD_FILENAMES", "no-such-driver.json", 1), 0);
    rows = run_json((bench_options){.filter = "mesh.smooth", .source = &source});
    assert_int_equal(json_array_size(rows), 2);
    json_decref(rows);
    assert_refused((bench_options){.filter = "mesh.smooth.gpu", .source = &source},
                   KARST_ERROR_DEVICE, "Vulkan");
}

TEST(a_filter_that_matches_nothing_is_refused) {
    const karst_world_desc source = small_hills();
    assert_refused((bench_options){.filter = "blocks", .json = true}, KARST_ERROR_ARGUMENT,
                   "\"blocks\"");
    assert_refused((bench_options){.filter = "noise", .source = &source}, KARST_ERROR_ARGUMENT,
                   "on a file");
}

TEST(an_endless_or_empty_source_is_refused) {
    karst_world_desc source = small_hills();
    const bench_options options = {.source = &source, .source_name = "odd", .json = true};
    source.map.max.x = KARST_COORDINATE_LIMIT;
    assert_refused(options, KARST_ERROR_LIMIT, "odd: a benchmark needs a map");
    source.map = (karst_box){{0, 1000, 0}, {10, 1010, 10}};
    assert_refused(options, KARST_ERROR_FORMAT, "odd: there are no blocks");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_an_object_for_each_row_and_input),
        cmocka_unit_test(every_edit_of_the_visible_row_brings_a_mesh),
        cmocka_unit_test(a_source_takes_the_place_of_the_built_in_inputs),
        cmocka_unit_test(a_saved_box_of_biomes_takes_at_most_1100_kilobytes),
        cmocka_unit_test(the_gpus_rows_name_their_device_and_are_left_out_without_one),
        cmocka_unit_test(a_filter_that_matches_nothing_is_refused),
        cmocka_unit_test(an_endless_or_empty_source_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
