// karst info and karst bench.
#include "harness/inputs.h"

static void assert_json_has(const outcome *result, const char *key, const char *expected) {
    json_t *object = json_of(result);
    char *text = json_dumps(json_object_get(object, key), JSON_ENCODE_ANY);
    assert_non_null(text);
    assert_string_equal(text, expected);
    free(text);
    json_decref(object);
}

TEST(info_describes_a_model_as_json_or_text) {
    const outcome json = run_ok("karst info model.vox --json");
    assert_json_has(&json, "format", "\"vox\"");
    assert_json_has(&json, "voxels", "4");
    assert_json_has(&json, "size", "[2, 2, 2]");
    assert_json_has(&json, "origin", "[-1, -1, -1]");
    assert_json_has(&json, "colours", "1");
    const outcome text = run_ok("karst info model.vox");
    assert_contains(text.out, "voxels       4\n");
}

TEST(info_describes_a_model_with_no_voxels) {
    write_vox("bare.vox", (karst_int3){1, 1, 1}, NULL, 0);
    const outcome result = run_ok("karst info bare.vox --json");
    assert_json_has(&result, "voxels", "0");
}

TEST(info_describes_a_heightmap_and_a_volume) {
    write_inputs();
    const outcome heightmap = run_ok("karst info ramp.png --json --height-scale 0.1");
    assert_json_has(&heightmap, "format", "\"png\"");
    assert_json_has(&heightmap, "size", "[100, 199, 60]");
    assert_json_has(&heightmap, "bit_depth", "16");
    assert_json_has(&heightmap, "lowest", "1000");
    assert_json_has(&heightmap, "highest", "1990");
    const outcome volume = run_ok("karst info " BALL " --json --iso 200");
    assert_json_has(&volume, "format", "\"raw\"");
    assert_json_has(&volume, "size", "[80, 30, 40]");
    assert_json_has(&volume, "iso", "200.5");
    assert_json_has(&volume, "voxels", "0");
}

TEST(any_name_gives_valid_json) {
    static const char *const names[][2] = {
        {"Château d’été.VOX", "\"Château d’été.VOX\""},
        {"a\"b\\c\n.vox", "\"a\\\"b\\\\c\\n.vox\""},
        {"latin-\xe9.vox", "\"latin-?.vox\""},
        {"-dash.vox", "\"-dash.vox\""},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *name = names[i][0];
        const outcome result =
            run_ok("cp -- model.vox '%s'; karst info --json -- '%s'", name, name);
        assert_json_has(&result, "file", names[i][1]);
    }
}

// Checks that there are rows, and that each is timed and is named as asked.
static void assert_rows(const outcome *result, const char *filter, const char *input_words) {
    json_t *rows = json_of(result);
    assert_true(json_array_size(rows) > 0);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *name = "", *input = "";
        double ns = 0;
        json_unpack(json_array_get(rows, i), "{ss ss sF}", "name", &name, "input", &input, "ns",
                    &ns);
        assert_int_equal(strncmp(name, filter, strlen(filter)), 0);
        assert_contains(input, input_words);
        assert_true(ns > 0);
    }
    json_decref(rows);
}

TEST(bench_runs_the_rows_asked_for) {
    const outcome result = run_ok("karst bench --filter noise.2d --json");
    assert_rows(&result, "noise.2d", "");
}

TEST(bench_runs_on_a_file) {
    const outcome result = run_ok("karst bench model.vox --filter mesh.blocks.plain --json");
    assert_rows(&result, "mesh.blocks.plain", "model.vox");
}

TEST(bench_runs_on_a_heightmap_and_a_volume) {
    write_inputs();
    const outcome blocks = run_ok("karst bench ramp.png --filter mesh.blocks.plain --json");
    assert_rows(&blocks, "mesh.blocks.plain", "ramp.png");
    const outcome smooth = run_ok("karst bench " BALL " --filter mesh.smooth.cpu --json");
    assert_rows(&smooth, "mesh.smooth.cpu", BALL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(info_describes_a_model_as_json_or_text),
        FOLDER_TEST(info_describes_a_model_with_no_voxels),
        FOLDER_TEST(info_describes_a_heightmap_and_a_volume),
        FOLDER_TEST(any_name_gives_valid_json),
        FOLDER_TEST(bench_runs_the_rows_asked_for),
        FOLDER_TEST(bench_runs_on_a_file),
        FOLDER_TEST(bench_runs_on_a_heightmap_and_a_volume),
    };
    return cmocka_run_group_tests(tests, without_gpu, NULL);
}
